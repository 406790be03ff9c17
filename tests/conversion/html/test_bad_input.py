"""No crash, no recursion limit, and output in proportion to the input."""

import pytest

from quoth.conversion.html.nesting_limit import MAX_NESTING
from quoth.conversion.html.page import MAX_TAGS, parse_tree
from quoth.document import join


@pytest.mark.parametrize(
    "opening",
    [
        "<div>",
        "<span>",
        "<b><i>",
        "<ul><li>",
        "<blockquote>",
        "<table><tr><td>",
        "<sup>",
        "<dl><dd>",
        "<math><mrow>",
        "<x-y>",
    ],
)
def test_deep_nesting_keeps_its_text(convert, opening):
    assert "bottom" in convert(opening * 20_000 + "bottom").markdown


@pytest.mark.parametrize(
    "markup",
    [
        "<ul><li>item" * 3000,
        "<blockquote>line" * 3000,
        "<table><tr><th>A<th>B" + '<tr><td colspan="1000000" rowspan="65000">x<td colspan="99">y' * 2000,
        '<table><tr><th rowspan="0">' + "long " * 2000 + "<th>B" + "<tr><td>x" * 2000,
        "<table><tr>" + "<th>h" * 2000 + "<tr><td>x" * 2000,
        '<a href="/' + "x" * 1900 + '">' + "<h2>part</h2>" * 2000,
    ],
    ids=["lists", "quotes", "spans", "long span", "wide header", "link around blocks"],
)
def test_output_stays_in_proportion(convert, markup):
    assert 1000 < len(join(convert(markup).blocks)) < 20 * len(markup)


def test_a_page_too_large_for_the_model_is_kept_but_for_its_navigation(site):
    text = site("<p>pot</p>" * 41_000).markdown
    assert text.split() == ["pot"] * 41_000


def test_tags_past_the_limit_are_left_out_with_a_note(convert):
    document = convert("<p>first</p>" + "<wbr>" * MAX_TAGS + "<p>last</p>")
    assert (document.markdown, document.notes) == ("first", ("Only the first 720,000 tags of this page were read.",))


def test_the_parser_is_never_given_the_depth_at_which_it_turns_quadratic():
    tree = parse_tree(b"<div></x>" * 520 + b"<i>pot</i> " * 5000)
    assert max(len(list(element.ancestors)) for element in tree.select("i:last-child")) <= MAX_NESTING + 3
    assert tree.text.split() == ["pot"] * 5000


def test_a_long_table_keeps_every_row(convert):
    rows = "".join(f"<tr><td>{number}<td>pot" for number in range(5000))
    lines = convert(f"<table><tr><th>Number<th>Ware{rows}</table>").markdown.splitlines()
    assert (len(lines), lines[-1]) == (5002, "| 4999 | pot |")


@pytest.mark.parametrize(
    "markup",
    ['<ol start="²"><li value="-3">a', '<base href="http://["><a href="http://[">a</a>', "<frameset><noframes>a"],
)
def test_odd_attributes_and_frames_are_survived(convert, markup):
    assert "a" in convert(markup).markdown
