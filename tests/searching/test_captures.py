"""The scores on captured replies that docs/benchmarks.md publishes. The captures are not in the repository."""

import pytest
from searching.pages import scrambled

from benchmarks import score
from benchmarks.search import compared, read
from quoth.searching.outcome import State

ENGINE_CAPTURES = {
    "duckduckgo.html": "duckduckgo",
    "duckduckgo-ad.html": "duckduckgo",
    "duckduckgo-captcha.html": "duckduckgo",
    "brave-api-web.json": "brave-api",
    "serpapi-coffee.json": "serpapi",
    "tavily.json": "tavily",
}


def load(name):
    if not (score.DATA / name).exists():
        pytest.skip(f"the {name} data set is not here")
    return score.load(name)


def test_every_result_page_is_classed_and_read_right_whatever_its_class_names():
    labels = load("serp")
    attempts = [read(label, label["body"].decode()) for label in labels]
    assert [attempt.outcome.state for attempt in attempts] == [State(label["kind"]) for label in labels]
    assert sum(bool(attempt.suspects) for attempt in attempts) <= 1  # "JS" found pages on JavaScript
    _, found, others = map(sum, zip(*map(compared, labels, attempts), strict=True))
    assert (found >= 102, others) == (True, 0)
    linked = [compared(label, read(label, scrambled(label["body"].decode()))) for label in labels if "urls" in label]
    assert tuple(map(sum, zip(*linked, strict=True))) == (56, 56, 0)


@pytest.mark.parametrize(("name", "engine"), ENGINE_CAPTURES.items())
def test_each_captured_reply_is_classed_right(name, engine):
    (label,) = (label for label in load("captures") if label["id"] == name)
    attempt = read(label | {"engine": engine}, label["body"].decode())
    assert (attempt.outcome.state, attempt.suspects) == (State(label["expected"]), frozenset())
