"""A query is answered in units: under their labels, whole where it names one, and with what is lacking said."""

import json
import re

import pytest

import quoth
from quoth.reading.across import answers_across

FILLER = "Clover, lime and heather each yield in different weather, and the keeper moves the hives to follow them. "


def markdown(text):
    return quoth.convert(text.encode(), "text/markdown; charset=utf-8", "https://a.example/page")


def html(body, head=""):
    page = f"<meta charset=utf-8>{head}<title>Hives</title><main><h1>Hives</h1>{body}</main>"
    return quoth.convert(page.encode(), "text/html", "https://a.example/page")


def file(name, text):
    return quoth.convert(text.encode(), "text/plain; charset=utf-8", f"https://a.example/{name}")


def options(special):
    entries = (f"<dt>--opt{n}x<dd><p>{FILLER * 2}<p>{FILLER * 2}{special.get(n, '')}" for n in range(40))
    return html(f"<h2>Options</h2><dl>{''.join(entries)}</dl>")


def changelog(title, changes=12):
    releases = (
        title.format(f"2.{minor}.0") + "".join(f"\n- Fixed fault {minor}x{n} in the scale." for n in range(changes))
        for minor in range(40, 0, -1)
    )
    return "\n\n".join(releases)


def test_the_same_notice_comes_under_each_of_its_labels():
    notice = "This option is deprecated and will be removed."
    text = quoth.read(options({3: notice, 17: notice, 30: notice}), "deprecated").text
    assert [re.findall(r"opt\d+x", part)[-1] for part in text.split(notice)[:-1]] == ["opt3x", "opt17x", "opt30x"]


@pytest.mark.parametrize(
    "document",
    [
        markdown(changelog("## [{}] - 2024-01-05\n")),
        markdown(changelog("## v{}\n")),
        file("NEWS", changelog("Version {}\n=============\n")),
        html("".join(f"<p>{line}" for line in changelog("Release {} (May)").split("\n"))),
    ],
)
def test_a_version_comes_whole_with_little_else(document):
    page = quoth.read(document, "what changed in 2.3.0")
    assert re.findall(r"fault 3x(\d+)", page.text) == [str(n) for n in range(12)]
    assert len(str(page)) < 1500


def test_a_named_unit_that_does_not_fit_says_how_much_is_left_and_where():
    document = markdown(changelog("## {}\n", changes=100))
    page = quoth.read(document, "2.3.0", max_chars=1500)
    left, start = re.search(r'"2.3.0" has ([\d,]+) more characters, from start=(\d+)', page.notice).groups()
    rest = document.markdown[int(start) :][: int(left.replace(",", ""))]
    assert re.findall(r"fault 3x(\d+)", page.text + rest) == [str(n) for n in range(100)]


def test_a_part_of_a_list_says_so():
    items = "".join(f"\n- {'Oxalic acid. ' * (n == 7)}{FILLER * 2}" for n in range(30))
    assert re.search(r"· \d of 30 items\]", quoth.read(markdown(f"# Hives\n{items}"), "oxalic", max_chars=900).text)


def test_a_part_of_a_table_says_how_many_rows_follow():
    rows = "".join(f"\n| hive{n}x | {FILLER} |" for n in range(90))
    text = quoth.read(markdown(f"| A | B |\n| - | - |{rows}"), "hive40x").text
    last, more = re.search(r"hive(\d+)x.*\n\[… (\d+) more rows\]$", text).groups()
    assert int(last) + int(more) == 89


def test_a_line_of_code_comes_with_its_function_and_line_number():
    source = "".join(f"def step_{n}(hive):\n    hive.open()\n    return weigh({n}001)\n\n\n" for n in range(300))
    assert re.search(r"line 75[12] · step_150\]", quoth.read(file("a.py", source), "150001").text)


def test_an_endpoint_comes_whole_under_its_keys():
    paths = {
        f"/hives/h{n}": {verb: {"about": FILLER * 6, "end": f"{verb}-{n}"} for verb in ("get", "post")}
        for n in range(30)
    }
    text = quoth.read(file("api.json", json.dumps({"paths": paths}, indent=1)), "POST /hives/h7").text
    assert re.search(r'paths › /hives/h7 › post\]\n *"post": \{\n.*\n.*"post-7"', text)


@pytest.mark.parametrize("max_chars", [200, 300, 700, 3000])
def test_rows_stay_rows_under_their_true_header(max_chars):
    rows = "".join(f"north,hive{n},{n},{n + 1}\n" for n in range(2000))
    text = quoth.read(
        quoth.convert(f"Yields,,,\n,,2023,2024\n{rows}".encode(), "text/csv"), "hive777", max_chars=max_chars
    ).text
    assert re.search(r"\]\n,,2023,2024\n(north,.*\n)*north,hive777,777,778(\n|$)", text)


def test_words_that_are_not_on_the_page_are_named_and_little_is_spent():
    page = quoth.read(options({}), "do the hives support Kafka in this weather")
    assert page.notice.startswith("[Not on this page: support, Kafka.")
    assert len(str(page)) < 2000


def test_a_word_that_was_respelled_is_named():
    assert "heathher (read as heather)" in quoth.read(options({}), "heathher").notice


def test_a_page_in_another_language_is_said_to_be():
    german = markdown("Die Bienen sind im Winter nicht auf der Wiese, und das ist für den Imker eine Pause.\n\n" * 200)
    assert "seems to be in German" in quoth.read(german, "when do bees swarm").notice
    assert "seems" not in quoth.read(german, "wann ist der Schwarm auf dem Dach").notice


@pytest.mark.parametrize("query", ["summarize this", "What is this page about?", "tl;dr", "main points"])
def test_a_query_with_no_subject_gets_the_opening_and_the_outline(query):
    page = quoth.read(markdown(changelog("## Release {}\n")), query)
    assert page.text.startswith("## Release 2.40.0")
    assert "no subject" in page.notice
    assert "#release-2100" in page.notice


def test_it_stops_after_a_clear_answer():
    page = quoth.read(options({9: "Oxalic acid is dribbled in cold weather."}), "oxalic acid weather")
    assert "Oxalic" in page.text
    assert len(str(page)) < 1500


def test_a_table_of_contents_is_not_an_answer_beside_its_section():
    contents = "".join(f"- Topic{n}x care\n" for n in range(30))
    sections = "".join(f"\n## Topic{n}x care\n\n{FILLER * 3}\n" for n in range(30))
    assert "- Topic" not in quoth.read(markdown(contents + sections), "who does topic7x care").text


def test_a_quoted_query_gives_every_place_once_over_its_calls():
    special = {n: f"It fails with <b>too many</b> files ({n})." for n in range(0, 40, 2)} | {1: "Too many filesystems."}
    document, start, seen = options(special), 0, []
    assert 'Found 20 places with "too many files"' in quoth.read(document, '"too many files"').notice
    while start is not None:
        page = quoth.read(document, '"too many files"', start=start, max_chars=800)
        seen += re.findall(r"opt(\d+)x(?:(?!opt).)*files \(\1\)", page.text, re.DOTALL)
        start = int(more[1]) if (more := re.search(r"start=(\d+)", page.notice)) else None
    assert seen == [str(n) for n in range(0, 40, 2)]


def test_a_quoted_query_that_is_nowhere_says_so():
    assert quoth.read(options({}), '"heather lime"').notice.startswith('[Found 0 places with "heather lime".')


def test_every_marker_names_the_section_of_its_text_and_reads_on_from_it():
    document = markdown("".join(f"## Part{n}x\n\nWax w{n}x melts.\n\n{FILLER * (n % 3)}\n\n" for n in range(60)))
    stretches = re.findall(
        r"\[… start=(\d+) · Part(\d+)x\]\n((?:(?!\[…).)*)", quoth.read(document, "wax melts").text, re.DOTALL
    )
    assert len(stretches) > 5
    for start, number, text in stretches:
        assert re.findall(r"w(\d+)x", text) == [number]
        assert quoth.read(document, start=int(start)).text.startswith(text.strip())


def test_documents_are_ranked_together_with_how_sure_each_is():
    answering, other = options({9: "Oxalic acid is dribbled in December."}), options({2: "Formic acid evaporates."})
    unsure, sure = answers_across([other, answering], "when is oxalic acid dribbled", 1000)
    assert "December" in sure.text
    assert len(sure.text + unsure.text) <= 1000
    assert (sure.chance > 0.9, sure.confidence > 0.9, unsure.confidence < 0.4) == (True, True, True)
    (alone,) = answers_across([other], "when is oxalic acid dribbled", 0)
    assert (alone.text, alone.chance, alone.confidence < 0.4) == ("", pytest.approx(1), True)


def test_a_bold_line_above_an_entry_does_not_cut_it_short():
    entry = f"<dt>hive_{{0}}()<dd><p>{FILLER}<p><b>Legacy use</b><p>{FILLER * 3} End{{0}}x."
    document = html(f"<p><b>Members</b><p>{FILLER}<dl>{''.join(map(entry.format, range(20)))}</dl>")
    assert "End0x" in quoth.read(document, section="hive_0").text
