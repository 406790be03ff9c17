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
        ('<meta http-equiv="refresh" content="0; url=http://[host]/x">', None),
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


@pytest.mark.parametrize(
    ("byline", "expected"),
    [
        ("<p>By The Editors | March 9th, 2025</p>", ("The Editors", "2025-03-09", None)),
        ("<p>Author:</p><p>The Editors</p><p>9. März 2025</p>", ("The Editors", "2025-03-09", None)),
        (
            '<p><a href="/author/e">editors</a> 25/03/2024, updated 2025年1月2日</p>',
            ("editors", "2024-03-25", "2025-01-02"),
        ),
        (
            '<p class="author"><span class="firstname">Kiln</span> <span class="surname">Club</span></p>',
            ("Kiln Club", None, None),
        ),
        ("<p>Author</p><p>Originally written by The Editors</p>", ("The Editors", None, None)),
        ("<p>Author</p><p>https://kiln.example/club</p>", (None, None, None)),
        ("<p>01/02/2024</p>", (None, None, None)),
        ("<p>Offer valid until 9 March 2025</p>", (None, None, None)),
    ],
)
def test_the_visible_byline_is_read(site, byline, expected):
    page = site(f"<article><h1>Firing</h1>{byline}PROSE PROSE</article>")
    assert (page.author, page.date, page.updated) == expected


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<link rel="next" href="?page=2">', "https://kiln.example/guide/firing?page=2"),
        ('<div class="pager"><a href="?p=1">1</a><a href="?p=2">2</a></div>', "https://kiln.example/guide/firing?p=2"),
        ('<link rel="next" href="cooling.html">', None),
        ('<a class="next" href="/news/page/2">Next</a>', None),
        ('<a rel="next" href="https://other.example/page/2">Next</a>', None),
    ],
)
def test_only_more_of_the_same_is_a_next_page(convert, markup, expected):
    assert convert(f"{markup}<p>Text.</p>").next_page == expected


def test_links_has_the_menus_too(site):
    links = site(
        '<main>PROSE<p>See <a href="cones">the <b>cones</b></a> and <a href="#top">above</a>.</p></main>'
    ).links
    found = [(link.text, link.url) for link in links]
    assert found[0] == ("Clay department", "https://kiln.example/clay")
    assert found[4:] == [
        ("the cones", "https://kiln.example/guide/cones"),
        ("Terms of sale", "https://kiln.example/terms"),
    ]


@pytest.mark.parametrize(
    "body",
    [
        "<h1>NAME</h1><p>kilnctl - fires a kiln</p><h1>DESCRIPTION</h1><p>It follows a schedule.</p>",
        "<h1>Search needs scripts</h1><p>Turn them on.</p><p>Or browse.</p><p>Or ask.</p><h1>kilnctl</h1><p>Fires.</p>",
    ],
)
def test_the_first_of_several_top_headings_is_no_title_unless_the_page_says_so(convert, body):
    assert convert(f"<title>kilnctl</title>{body}").title == "kilnctl"


def test_a_title_keeps_its_code_and_loses_its_anchor(convert):
    assert convert("<title>kiln — Firing</title><h1><code>kiln</code> — Firing</h1><p>Text.").title == "kiln — Firing"
    document = quoth.convert(b'# Firing<a name="f"></a>\n\nText.', "text/markdown")
    assert (document.title, document.outline[0].anchor) == ("Firing", "f")
