import json
import re

import pytest

import quoth
from quoth.document import Block, Document

FILLER = [
    Block("text", f"Note {number} tells of clover, lime and heather, and of the weather in which each of them yields.")
    for number in range(120)
]


def among_filler(*blocks, **fields):
    return Document((*FILLER[:60], *blocks, *FILLER[60:]), **fields)


def heading(level, text):
    return Block("heading", f"{'#' * level} {text}", level=level)


@pytest.mark.parametrize(
    ("query", "answer", "decoy"),
    [
        ("requeening colonies", "A colony is requeened in May.", "A colon is a mark."),
        ("who wrote it", "It was written by a monk.", "It was wrought in iron."),
        ("max_retries", r"Set max\_retries to 3.", "The max is 3, with no retries."),
        ("max retries", "Set `maxRetries` to 3.", "The climax is near."),
        ("task group", "Use a `TaskGroup` here.", "Multitasking is hard."),
        ("--no-verify", "Pass `--no-verify` to skip hooks.", "No need to verify hooks."),
        ("3.1", "Added in 3.1 only.", "Added in 3.11 and 13.1 only."),
        ("reservoir cafe", "Le Réservoir du CAFÉ.", "La réservation."),
        ("résumé", "Send a re\u0301sume\u0301 first.", "Send a result first."),
        ("蜂蜜的价格", "今年蜂蜜价格上涨了。", "今年天气很好。"),
        ("น้ำผึ้ง", "ราคาน้ำผึ้งสูงขึ้น", "อากาศดี"),
        ("propollis", "Scrape off the propolis.", "Scrape off the property."),
        ("C++", "Bindings exist for C++ too.", "Bindings exist for C too."),
    ],
)
def test_the_answer_is_found_however_it_is_spelled(query, answer, decoy):
    document = Document((Block("text", decoy), *FILLER[:5], *among_filler(Block("text", answer)).blocks[5:]))
    assert answer in quoth.read(document, query, max_chars=200).text


def test_another_language_is_stemmed_as_itself():
    filler = [Block("text", f"Заметка {n} о том, что в саду и на лугу не по дням растёт трава.") for n in range(99)]
    document = Document((*filler, Block("text", "Пчёлы живут в ульях.")))
    assert "ульях" in quoth.read(document, "пчелами", max_chars=300).text


def test_a_passage_stands_under_its_path_with_a_start_that_reads_on():
    menu = Block("text", "Home · Shop", dropped=True)
    found = Block("text", "Oxalic acid is dribbled in December.")
    blocks = (menu, heading(1, "Hives"), *FILLER, heading(2, "Pests"), heading(3, "Varroa"), found, *FILLER)
    document = Document(blocks, title="Hives")
    marker = re.search(
        r"\[… start=(\d+) · Pests › Varroa\]\nOxalic", quoth.read(document, "oxalic", max_chars=600).text
    )
    assert quoth.read(document, start=int(marker[1])).text.startswith(found.text)


def test_a_row_of_a_large_table_comes_with_its_header():
    rows = "".join(f"\n| hive {number} | {number * 7} kg |" for number in range(50_000))
    page = quoth.read(
        Document((Block("table", "| Name | Weight |\n| --- | --- |" + rows),)), "hive 45678", max_chars=900
    )
    assert re.search(r"\| Name \| Weight \|\n\| --- \| --- \|\n(\|.*\|\n)*\| hive 45678 \| 319746 kg \|", page.text)


def test_code_stays_whole_and_follows_the_line_that_introduces_it():
    code = Block("code", "```python\n" + "".join(f"step_{number}()\n" for number in range(200)) + "```")
    document = among_filler(Block("text", "To calibrate the scale:"), code)
    for query in ("calibrate", "step_150"):
        assert code.text in quoth.read(document, query).text


def test_one_record_is_found_in_a_file_of_one_line():
    records = json.dumps([{"id": number, "name": f"hive-{number}"} for number in range(20_000)])
    assert '"name": "hive-17345"' in quoth.read(quoth.convert(records.encode()), "hive-17345", max_chars=1500).text


def test_a_word_is_found_behind_the_escapes_of_json():
    records = json.dumps([{"town": "Zürich" if number == 777 else "Bern"} for number in range(2000)])
    assert json.dumps("Zürich") in quoth.read(quoth.convert(records.encode()), "zurich", max_chars=1500).text


@pytest.mark.parametrize("size", [3, 120])
def test_dropped_blocks_are_searched_too(size):
    document = Document((*FILLER[:size], Block("text", "Our telephone is manned on Mondays.", dropped=True)))
    text = quoth.read(document, "telephone", max_chars=2000).text
    start = re.search(r"start=(\d+) raw=true · outside the main content\]\nOur telephone", text)[1]
    assert quoth.read(document, start=int(start), raw=True).text.startswith("Our telephone")


def test_only_a_link_that_was_asked_about_keeps_its_target():
    links = Block("text", "See the [smoker guide](https://a.example/smoker) or [our shop](https://a.example/shop).")
    assert (
        "See the [smoker guide](https://a.example/smoker) or our shop."
        in quoth.read(among_filler(links), "smoker").text
    )


def test_an_entry_of_an_index_keeps_its_link_and_is_not_padded_with_the_lead():
    entry = Block("text", "- [`smoker` — Calm the bees before opening a hive](https://a.example/smoker)")
    text = quoth.read(among_filler(entry), "smoker").text
    assert (entry.text in text, "Note 0" in text) == (True, False)


@pytest.mark.parametrize("query", ["submarine", "?!…", "\\b(("])
def test_no_match_is_said_with_the_opening_and_the_outline(query):
    page = quoth.read(among_filler(heading(2, "Pests"), heading(2, "Honey")), query)
    assert page.text.startswith("Note 0")
    assert re.match(r"\[Nothing matches.*#pests, #honey\]", page.notice)


def test_a_document_that_fits_comes_whole():
    document = Document(tuple(FILLER[:9]))
    assert str(quoth.read(document, "heather")) == document.markdown


def test_a_very_long_query_is_ranked_by_its_rare_words():
    query = " ".join(f"word{number} clover" for number in range(900)) + " oxalic"
    assert "Oxalic" in quoth.read(among_filler(Block("text", "Oxalic acid works.")), query, max_chars=500).text


def test_a_query_stays_inside_its_section():
    document = among_filler(heading(2, "A"), Block("text", "Wax one."), heading(2, "B"), Block("text", "Wax two."))
    assert re.findall(r"Wax \w+", quoth.read(document, "wax", max_chars=900, section="b").text) == ["Wax two"]
