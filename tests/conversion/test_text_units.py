"""The units of files that are shown unchanged."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quoth import convert, read
from quoth.document import join

LONG = "word " * 100


def units(name, text):
    """The text of each unit, by its path."""
    document = convert(text.encode(), "text/plain; charset=utf-8", f"https://a.example/{name}")
    assert document.markdown == text
    paths = []
    for unit in document.units:
        label = unit.name or join(document.blocks[unit.start : unit.body]).strip()
        paths.append(label if unit.parent is None else f"{paths[unit.parent]}/{label}")
    return {path: join(document.blocks[u.start : u.end]).strip() for path, u in zip(paths, document.units, strict=True)}


@pytest.mark.parametrize(
    ("name", "definition"),
    [
        ("a.py", '# Why.\n@cached\ndef weigh(\n    hive,\n) -> int:\n    """Text\nat the margin."""\n\n    return 1'),
        ("a.js", "/**\n * The class of hive.\n */\nexport async function weigh(hive) {\n  if (hive) {\n  }\n}"),
        ("a.ts", "export const weigh = async (hive: Hive) => {\n  return `a\nb`;\n};"),
        ("a.ts", "export interface weigh {\n  grams: number;\n}"),
        (
            "a.c",
            "/* Why. */\nstatic int\nweigh(struct hive *h,\n  int n)\n{\n#if X\n  f();\n#endif\nout:\n  g();\n}",
        ),
        ("a.go", "// Why.\nfunc (s *Scale) weigh(h Hive) (int, error) {\n\treturn `\n]]>`, nil\n}"),
        ("a.rs", "#[inline]\npub(crate) fn weigh<T>(hive: T) -> u8 {\n    1\n}"),
        ("a.rb", "def weigh(hive)\n  1\nend"),
        ("a.py", "def weigh():\n    quotes = '\"\"\"'\n    return (\n'''Text\n''')"),
        ("a.R", "weigh <- function(hive) {\n  1\n}"),
        ("a.sh", "weigh() {\n  echo 1\n}"),
    ],
)
def test_a_definition_runs_from_its_comment_to_its_end(name, definition):
    assert units(name, f"x = 1;\n\n{definition}\n\ny = 2;\n") == {"weigh": definition}


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "text"),
    [("a.py", "def a():\n  1\n"), ("a.yml", "a: 1\nb: 2\n"), ("a.txt", "A\n===\nb"), ("a.md", "# A\n\nb\n# C\nd")],
)
def test_other_line_ends_give_the_same_units(name, text, line_end):
    assert list(units(name, text.replace("\n", line_end))) == list(units(name, text)) != []


def test_a_method_is_whole_however_its_lines_are_wrapped():
    weigh = "def weigh(self, hive,\n              day):\n        return ('%d g'\n                % hive)"
    found = units("a.py", f"class Scale:\n    {weigh}\n    # Why.\n    def tare(self):\n        pass\n")
    assert found["Scale/weigh"] == weigh
    assert found["Scale/tare"].startswith("# Why.")


def test_a_namespace_does_not_end_at_its_first_member():
    assert list(units("a.h", "namespace yard {\nint a;\nstruct Hive {\n  int b;\n};\n}\n")) == ["Hive"]


def test_a_tab_indents_further_than_a_few_spaces():
    weigh = "int weigh()\n    {\n\tif (a) {\n\t}\n\treturn 1;\n    }"
    assert units("a.cc", f"    {weigh}\n") == {"weigh": weigh}


def test_methods_lie_in_their_class():
    text = "class Scale {\n  int weigh(Hive h) throws Jam {\n    while (x) {\n    }\n  }\n  void tare() {\n  }\n}\n"
    assert list(units("A.java", text)) == ["Scale", "Scale/weigh", "Scale/tare"]


def test_json_values_lie_under_their_keys():
    found = units("a.json", json.dumps({"v": 1, "hives": [{"né": LONG, "b": LONG}, 2]}))
    assert list(found) == ["v", "hives", "hives/0", "hives/0/né", "hives/0/b"]


def test_yaml_values_lie_under_their_keys():
    text = f"v: 1\n# Why.\nhives:\n- a: |\n    not: {LONG}\n  'b c': {LONG}\n- 2\nlast: 3\n"
    found = units("a.yaml", text)
    assert list(found) == ["v", "hives", "hives/0", "hives/0/a", "hives/0/b c", "last"]
    assert found["hives"].startswith("# Why.")


def test_xml_elements_are_named_by_tag_and_identifying_attribute():
    text = f'<yard><hive id="h1"><a>{LONG}</a><b x="1"/><c>{LONG}</c></hive></yard>'
    assert list(units("a.xml", text)) == ["yard", "yard/hive h1", "yard/hive h1/a", "yard/hive h1/c"]


RFC = """\
   1.  Introduction . . . . . . . 2

1.  Introduction

   A scale reports a weight.

Keeper                       Informational                      [Page 1]

1.1.  Terms

   tare
      The weight of an empty hive.

   1.  An item of a list, with
       a second line.

Appendix A.  Examples

   None.
"""


def test_an_rfc_has_sections_with_the_usual_anchors():
    terms = "1.  Introduction/1.1.  Terms"
    assert list(units("rfc1.txt", RFC)) == ["1.  Introduction", terms, f"{terms}/tare", "Appendix A.  Examples"]
    assert read(convert(RFC.encode(), "text/plain"), section="section-1.1").text.startswith("1.1.  Terms")


def test_a_manual_page_as_text_has_sections_and_options():
    text = "NAME\n       scale - weigh\n\nOPTIONS\n       -a, --all\n              All.\n\n       -q     Be quiet.\n"
    assert list(units("scale.1", text)) == ["NAME", "OPTIONS", "OPTIONS/-a, --all", "OPTIONS/-q"]


@pytest.mark.parametrize("heading", ["{}\n=======", "=======\n {}\n=======", "{}\n'''''''", "{}"])
def test_the_steps_of_a_list_do_not_end_their_section(heading):
    install = f"{heading.format('INSTALL')}\n\n1. Unpack it\n\n2. Run make\n\nThat is all."
    found = units("a.txt", f"{install}\n\n{heading.format('USAGE')}\n\nWeigh.\n")
    assert found["INSTALL"].strip("=\n ") == install.strip("=\n ")


@pytest.mark.parametrize(
    ("name", "heading"),
    [
        ("changelog.Debian", "scale (1.0-2) unstable; urgency=low"),
        ("ChangeLog", "ver. 1.0.2 (2022/11/09) - the one with the long name\n-----------"),
        ("a.Rmd", "## Scale"),
    ],
)
def test_prose_under_any_name_has_its_sections(name, heading):
    assert list(units(name, f"{heading}\n\n  Tares.\n")) == [heading.partition("\n")[0]]


def test_a_heading_that_is_commented_out_does_not_end_a_section():
    text = "# Care\n\n<!--\n# Old\n-->\n\nOil it."
    assert units("a.md", text) == {"# Care": text}


@pytest.mark.parametrize("name", ["a.toml", "a.ini", "jail.conf", "config"])
def test_a_setting_lies_under_its_table(name):
    tables = {"scale": '[scale]\nnote = """\n[not]\n"""\nsizes = [\n[1, 2]\n]', "hive.a": "# Why.\n[[hive.a]]\nid = 1"}
    assert units(name, "\n\n".join(tables.values())) == tables


@pytest.mark.parametrize("opening", ["diff --git a/{0} b/{0}\n", ""])
def test_a_change_lies_under_its_file(opening):
    change = opening + "--- a/{0}\n+++ b/{0}\n@@ -1 +1 @@\n-a\n+b"
    changes = {path: change.format(path) for path in ("scale.c", "hive.c")}
    assert units("a.patch", "\n".join([*changes.values(), f"From {'0' * 40} Mon\nSubject: Next"])) == changes


@pytest.mark.parametrize(
    ("typed", "seen"),
    [("N\bNA\bAM\bME\bE _\bl_\bs", "NAME ls"), ("38=100\x0144=25\x1f7", "38=100 44=25 7"), ("12\b\b34", "12  34")],
)
def test_control_characters_neither_double_letters_nor_fuse_values(typed, seen):
    assert convert(f"{LONG}{typed}".encode(), "text/plain").markdown == LONG + seen


@pytest.mark.parametrize(
    ("above", "header"),
    [
        ("Account,1234\nOwner,Bee club\n\n", "day,kind,grams"),
        ("Weights,,\n", ",In,Out\nday,grams,grams"),
        ("", "day,kind,weight\n,name,g"),
        ("Yields\n", "hive,2023,2024"),
    ],
)
def test_a_row_is_shown_under_all_that_names_its_columns(above, header):
    rows = "".join(f"{day},{day * 3},{day * 7}\n" for day in range(900))
    page = read(convert(f"{above}{header}\n{rows}".encode(), "text/csv"), '"5999"')
    assert page.text.split("]\n")[1].startswith(f"{header}\n8")


SCRAPS = ["\n", "\r\n", "  ", "\t", "- ", "a: ", "|", "def f(", "class A", ")", "{", "}", "[", "]", '"k":', '"""', ","]
SCRAPS += ["/*", "*/", "# ", "<a>", "</a>", "1.  Title", "====", "-x  y", "NAME", "[t]\n", "<!--", "-->", LONG]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from(SCRAPS), max_size=40).map("".join).filter(str.strip),
    st.sampled_from(["a.c", "a.yml", "a.json", "a.xml", "a.txt", "a.csv", "a.toml", "a.patch", "a.md"]),
    st.sampled_from([None, "word", "f", '"word word"', "title"]),
    st.integers(200, 900),
)
def test_any_text_stays_unchanged_and_can_be_read(text, name, query, max_chars):
    document = convert(text.encode(), "text/plain; charset=utf-8", f"https://a.example/{name}")
    assert document.markdown == text
    assert 0 < len(str(read(document, query, max_chars=max_chars))) <= max_chars
