import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import quoth
from quoth.errors import UsageError

KINDS = ("heading", "prose", "code", "table", "list", "unbroken")


@st.composite
def documents(draw):
    """Markdown in which every word that matters is unique: w1, w2 and so on."""
    count = 0

    def words(number):
        nonlocal count
        count += number
        return " ".join(f"w{index}" for index in range(count - number, count))

    parts = []
    for kind, size in draw(st.lists(st.tuples(st.sampled_from(KINDS), st.integers(1, 60)), min_size=1, max_size=14)):
        parts.append(
            {
                "heading": lambda size=size: f"{'#' * (size % 3 + 1)} {words(2)}",
                "prose": lambda size=size: ". ".join(words(6) for _ in range(size)),
                "code": lambda size=size: "```py\n" + "".join(f"  {words(2)}\n" for _ in range(size)) + "```",
                "table": lambda size=size: (
                    "| A | B |\n| - | - |" + "".join(f"\n| {words(1)} | x |" for _ in range(size))
                ),
                "list": lambda size=size: "\n".join(f"- {words(3)}" for _ in range(size)),
                "unbroken": lambda size=size: "字" * size * 9,
            }[kind]()
        )
    url = "https://a.example/" + "long/" * draw(st.integers(0, 60))
    return quoth.convert("\n\n".join(parts).encode(), "text/markdown; charset=utf-8", url)


def pages_of(document, max_chars, **options):
    pages = [quoth.read(document, max_chars=max_chars, **options)]
    while pages[-1].next_start is not None:
        pages.append(quoth.read(document, start=pages[-1].next_start, max_chars=max_chars, **options))
    return pages


def is_well_formed(text):
    lines = text.splitlines()
    tables = re.findall(r"(?:^\|.*\n?)+", text, re.MULTILINE)
    return sum(line.startswith("```") for line in lines) % 2 == 0 and all(
        table.startswith("| A | B |\n| - | - |\n") and table.rstrip().endswith("x |") for table in tables
    )


@given(documents(), st.integers(200, 3000))
def test_following_next_start_gives_everything_once_within_the_budget(document, max_chars):
    pages = pages_of(document, max_chars)
    assert max(len(str(page)) for page in pages) <= max_chars
    texts = [page.text for page in pages]
    assert [word for text in texts for word in re.findall(r"w\d+", text)] == re.findall(r"w\d+", document.markdown)
    assert sum(text.count("字") for text in texts) == document.markdown.count("字")
    assert all(map(is_well_formed, texts))


@given(documents(), st.integers(200, 3000), st.lists(st.integers(0, 400), min_size=1, max_size=6), st.booleans())
def test_passages_keep_the_budget_and_the_order(document, max_chars, numbers, raw):
    page = quoth.read(document, " ".join(f"w{number}" for number in numbers), max_chars=max_chars, raw=raw)
    assert len(str(page)) <= max_chars
    shown = [int(word) for word in re.findall(r"\bw(\d+) ", re.sub(r"(?m)^\[… .*|^…\S*", "", page.text))]
    assert shown == sorted(set(shown))
    assert page.text.count("```") % 2 == 0


@given(documents(), st.integers(200, 1000), st.floats(0, 0.999))
def test_any_start_keeps_the_budget(document, max_chars, share):
    start = int(len(document.markdown) * share)
    page = quoth.read(document, start=start, max_chars=max_chars)
    assert len(str(page)) <= max_chars
    assert page.next_start is None or page.next_start > start


def test_pages_are_cut_between_blocks_and_name_what_is_to_come():
    text = "\n\n".join(f"## Part {number}\n\n{'Bees hum. ' * 30}End." for number in range(9))
    document = quoth.convert(text.encode(), "text/markdown")
    first, *rest = pages_of(document, 1200)
    assert "".join(page.text for page in (first, *rest)) == text
    assert all(page.text.startswith("## Part") for page in rest)
    assert first.notice.startswith(f"[Showing 0–{first.next_start:,} of {len(text):,} characters. Continue with start=")
    assert first.notice.endswith("#part-7, #part-8]")


def test_a_header_wider_than_the_page_still_lets_paging_end():
    table = f"| {'wide ' * 60} |\n| - |" + "".join(f"\n| row {number} |" for number in range(40))
    for max_chars in range(200, 300, 7):
        assert (
            "".join(page.text for page in pages_of(quoth.convert(table.encode(), "text/markdown"), max_chars)) == table
        )


def test_the_default_budget_and_no_budget():
    document = quoth.convert(b"Bees hum.\n\n" * 9000, "text/plain")
    assert 19_000 < len(str(quoth.read(document))) <= 20_000
    assert len(str(quoth.read(document, "bees"))) <= 6000
    assert quoth.read(document, max_chars=0).text == document.markdown


def test_each_page_of_a_csv_file_has_its_header():
    rows = "".join(f"{number},hive {number}\n" for number in range(500))
    pages = pages_of(quoth.convert(f"id,name\n{rows}".encode(), "text/csv"), 2000)
    assert len(pages) > 2
    assert "".join(page.text.removeprefix("id,name\n") for page in pages) == rows
    assert all(page.text.startswith("id,name\n") for page in pages)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"start": 99}, "past the end"),
        ({"start": -1}, "start"),
        ({"max_chars": -5}, "max_chars"),
        ({"max_chars": 9}, "200"),
    ],
)
def test_wrong_numbers_get_a_clear_message(options, words):
    with pytest.raises(UsageError, match=words):
        quoth.read(quoth.convert(b"Bees hum.", "text/plain"), **options)
