"""Units that show in the Markdown of any format."""

from hypothesis import given
from hypothesis import strategies as st

import quoth
from quoth.conversion.units import Extent, with_units
from quoth.document import Block, Document


def units(text):
    document = quoth.convert(text.encode(), "text/markdown")

    def words(start, end):
        return " ".join(" ".join(block.text.split()) for block in document.blocks[start:end]).strip()

    return [(unit.kind, words(unit.start, unit.body), words(unit.body, unit.end)) for unit in document.units]


def test_sections_nest_by_level():
    assert units("# A\n\na\n\n## B\n\nb\n\n# C\n\nc") == [
        ("section", "# A", "a ## B b"),
        ("section", "## B", "b"),
        ("section", "# C", "c"),
    ]


def test_a_list_lies_under_its_lead_in_and_an_item_over_what_is_indented():
    assert units("Bring:\n\n- clay\n  - red\n- water\n\nThen go.") == [
        ("list", "Bring:", "- clay - red - water"),
        ("entry", "- clay", "- red"),
    ]


def test_code_and_tables_lie_under_their_lead_in():
    assert units("Run:\n\n```\nfire\n```\n\nCones:\n\n|a|\n|-|\n\nNo lead-in.\n\n```\nx\n```") == [
        ("listing", "Run:", "``` fire ```"),
        ("table", "Cones:", "|a| |-|"),
    ]


def test_a_bold_line_labels_all_up_to_the_next_one_or_a_heading():
    assert units("**Gas**\n\na\n\nb\n\n**Wood**\n\nc\n\n# End")[:2] == [
        ("entry", "**Gas**", "a b"),
        ("entry", "**Wood**", "c"),
    ]


LINES = st.sampled_from(["- a", "  - b", "  c", "d:", "**e**", "f"])
EXTENTS = st.tuples(st.integers(0, 11), st.integers(0, 2), st.integers(0, 9))


@given(st.lists(LINES, min_size=12, max_size=12), st.lists(EXTENTS, max_size=5))
def test_units_nest_whatever_a_format_says(lines, extents):
    known = [Extent("card", start, start + label, start + label + body) for start, label, body in extents]
    blocks = with_units([Block("text", line) for line in lines], known)
    found = Document(tuple(blocks)).units
    for unit in found:
        assert unit.start <= unit.body <= unit.end <= len(lines)
        assert unit.parent is None or found[unit.parent].start <= unit.start < unit.end <= found[unit.parent].end
    assert [block.text for block in blocks] == lines
