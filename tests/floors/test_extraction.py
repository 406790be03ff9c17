"""Scores on real pages may rise, but not fall.

The shipped model was trained on these pages, so these floors are a little above the published, cross-validated figures.
"""

import pytest

import quoth
from benchmarks import score
from quoth.document import join

pytestmark = pytest.mark.skipif(not (score.DATA / "mixed").exists(), reason="needs the data sets")

KIND_FLOORS = {
    "article": 0.963,
    "documentation": 0.935,
    "service": 0.86,
    "forum": 0.8,
    "listing": 0.805,
    "collection": 0.75,
    "product": 0.672,
}


def converted(name):
    pages = score.load(name)
    return pages, [quoth.convert(page["body"], page["content_type"], page["url"]) for page in pages]


def scored(name, pages, documents, kind=None):
    chosen = [(page, d.markdown) for page, d in zip(pages, documents, strict=True) if kind in (None, page.get("kind"))]
    return score.score(name, *map(list, zip(*chosen, strict=True)))


def test_mixed_pages_and_their_title_author_and_date():
    pages, documents = converted("mixed")
    found = scored("mixed", pages, documents)
    assert found["f1"] >= 0.895
    assert found["lost"] <= 0.017
    by_kind = {kind: scored("mixed", pages, documents, kind)["f1"] for kind in KIND_FLOORS}
    assert {kind: f1 for kind, f1 in by_kind.items() if f1 < KIND_FLOORS[kind]} == {}
    facts = score.metadata(pages, [{"title": d.title, "author": d.author, "date": d.date} for d in documents])
    assert min(facts["title"] - 0.775, facts["author"] - 0.84, facts["date"] - 0.853) >= 0
    assert min(0.08 - facts["wrong author"], 0.11 - facts["wrong date"]) >= 0


@pytest.mark.parametrize(("name", "floor"), [("articles", 0.97), ("multilingual", 0.941)])
def test_articles(name, floor):
    assert scored(name, *converted(name))["f1"] >= floor


@pytest.mark.parametrize("kind", ["plain", "scrambled"])
def test_manuals_are_whole(kind):
    found = scored("manuals", *converted("manuals"), kind)
    assert found["holed"] <= 0.03
    assert found["precision"] >= 0.98


def test_no_man_page_loses_a_fiftieth():
    _, documents = converted("man-pages")
    assert min(len(document.markdown) / len(join(document.blocks)) for document in documents) >= 0.98
