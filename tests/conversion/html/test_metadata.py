import codecs
import json

import pytest

import quoth


def json_ld(value):
    return f'<script type="application/ld+json">{json.dumps(value)}</script>'


@pytest.mark.parametrize(
    "head",
    [
        '<meta property="og:title" content="Salt glaze | Kiln News"><meta property="og:site_name" content="Kiln News">'
        '<meta name="author" content="The editors">'
        '<meta property="article:published_time" content="2025-03-09T10:00Z">',
        '<meta name="DC.title" content="Salt glaze"><meta name="DC.creator" content="The editors">'
        '<meta name="DC.date" content="2025/03/09"><meta name="DC.publisher" content="Kiln News">',
        json_ld(
            {
                "@graph": [
                    {"@type": "Organization", "@id": "#e", "name": "The editors"},
                    {"@type": "WebSite", "name": "Kiln News"},
                    {
                        "@type": ["Article"],
                        "headline": "Salt glaze",
                        "author": [{"@id": "#e"}],
                        "datePublished": "2025-03-09",
                    },
                ]
            }
        ),
    ],
)
def test_each_vocabulary_is_read(convert, head):
    page = convert(f"{head}<p>Text.</p>")
    assert (page.title, page.author, page.date, page.site) == ("Salt glaze", "The editors", "2025-03-09", "Kiln News")


def test_a_page_cannot_forge_a_header(convert):
    page = convert('<title>A\nURL: x\x1b[2J</title><meta name="author" content="B&#10;Note: y"><p>Text.</p>')
    assert (page.title, page.author) == ("A URL: x", "B Note: y")


@pytest.mark.parametrize("odd", [7, None, [[]], {"name": {}}, [{"@id": []}], "\ud800"])
def test_json_ld_of_any_shape_is_survived(convert, odd):
    item = dict.fromkeys(("@id", "author", "headline", "datePublished", "articleBody", "description", "@graph"), odd)
    assert convert(json_ld({"@type": "Article", **item}) + "<p>Text.</p>").markdown == "Text."


@pytest.mark.parametrize(
    ("head", "destination"),
    [
        ('<meta http-equiv="Refresh" content="0; URL=\'../new\'">', "https://kiln.example/new"),
        ('<meta http-equiv="refresh" content="300; url=/new">', None),
        ('<meta http-equiv="refresh" content="5">', None),
        ('<meta http-equiv="refresh" content="0; url=javascript:go()">', None),
        ('<noscript><meta http-equiv="refresh" content="0; url=/plain"></noscript>', None),
    ],
)
def test_only_a_prompt_refresh_is_a_move(convert, head, destination):
    assert convert(head).moved_to == destination


@pytest.mark.parametrize(
    ("data", "label"),
    [
        ("<p>Обжиг глины</p>".encode("koi8-r"), "koi8-r"),
        ('<meta charset="windows-1251"><p>Обжиг глины</p>'.encode("cp1251"), "no-such-charset"),
        ("<p>Обжиг глины</p>".encode("utf-16"), "latin-1"),
        (codecs.BOM_UTF32_LE + "<p>Обжиг глины</p>".encode("utf-32-le"), "utf-8"),
    ],
)
def test_the_encoding_is_found_as_a_browser_finds_it(data, label):
    assert quoth.convert(data, f"text/html; charset={label}").markdown == "Обжиг глины"
