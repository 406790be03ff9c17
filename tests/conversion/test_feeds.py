import json

import pytest

from quoth.conversion import convert
from quoth.errors import Unreadable

URL = "https://garden.example/feed"
RSS = """<?xml version="1.0"?><rss version="2.0"><channel><title>News</title>
<item><title>Seals &amp; hoses</title><link>/seals</link><pubDate>Tue, 04 Mar 2025 10:00:00 GMT</pubDate>
<description><![CDATA[<p>Check <b>both</b>.</p>]]></description></item></channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>News</title>
<entry><title>Seals &amp; hoses</title><link href="/seals"/><updated>2025-03-04T10:00:00Z</updated>
<content type="html">&lt;p>Check &lt;b>both&lt;/b>.&lt;/p></content></entry></feed>"""
RDF = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"
xmlns:dc="http://purl.org/dc/elements/1.1/"><channel><title>News</title></channel>
<item><title>Seals &amp; hoses</title><link>/seals</link><dc:date>2025-03-04</dc:date>
<description>Check &lt;b>both&lt;/b>.</description></item></rdf:RDF>"""
ITEM = {"title": "Seals & hoses", "url": "/seals", "date_published": "2025-03-04T10:00:00Z"}
JSON_FEED = json.dumps(
    {
        "version": "https://jsonfeed.org/version/1.1",
        "title": "News",
        "items": [{**ITEM, "content_html": "Check <b>both</b>."}],
    }
)
EXPECTED = "# News\n\n## [Seals & hoses](https://garden.example/seals)\n\n2025-03-04\n\nCheck **both**."


@pytest.mark.parametrize(
    "text",
    [
        RSS,
        ATOM,
        RDF,
        JSON_FEED,
        ATOM.replace("&lt;", "<")
        .replace('"html">', '"xhtml"><div xmlns="http://www.w3.org/1999/xhtml">')
        .replace("</content>", "</div></content>"),
        "\n" + RSS.replace("&amp;", "&") + "<br>A warning",
        RSS.replace("Seals &amp;", "Seals&nbsp;&amp;"),
        RSS.replace('version="2.0"', 'version="0.91"'),
        RSS.replace("<title>News", "<undeclared:prefix/><title>News"),
    ],
)
def test_every_feed_gives_dated_linked_entries(text):
    document = convert(text.encode(), None, URL)
    assert (document.markdown, document.title, document.format) == (EXPECTED, "News", "feed")


def test_the_oldest_rss_is_a_feed_too():
    oldest = RDF.replace("http://purl.org/rss/1.0/", "http://my.netscape.com/rdf/simple/0.9/")
    assert convert(oldest.encode()).markdown == convert(RDF.encode()).markdown


def test_a_feed_is_read_in_the_encoding_that_it_declares():
    text = RSS.replace("?>", ' encoding="windows-1251"?>').replace("News", "Сад")
    assert convert(text.encode("cp1251")).title == "Сад"


def test_a_podcast_links_to_its_audio():
    text = RSS.replace("</item>", '<enclosure length="1" url="/1.mp3?a=1&amp;b=2"/></item>')
    assert "[Attachment](https://garden.example/1.mp3?a=1&b=2)" in convert(text.encode(), None, URL).markdown


def test_a_cut_feed_keeps_its_whole_entries():
    document = convert(RSS.replace("</channel></rss>", "<item><title>Hal").encode(), None, URL)
    assert document.markdown == EXPECTED
    assert "cut short" in document.notes[0]


def test_entities_are_neither_expanded_nor_fetched(tmp_path):
    for entities in (f'<!ENTITY b SYSTEM "{tmp_path.as_uri()}/a">', '<!ENTITY a "ha"><!ENTITY b "&a;&a;">'):
        text = RSS.replace("<rss", f"<!DOCTYPE rss [{entities}]><rss").replace("News", "&b;")
        with pytest.raises(Unreadable, match="entities"):
            convert(text.encode(), "application/rss+xml")


MEDIA = 'xmlns:m="http://search.yahoo.com/mrss/" xmlns:i="http://www.itunes.com/DTDs/Podcast-1.0.dtd"'


@pytest.mark.parametrize(
    "fields",
    [
        "<m:group><m:description>Use Vec&lt;T&gt; here.</m:description></m:group>",
        "<i:subtitle>Short.</i:subtitle><i:summary>Use Vec&lt;T&gt; here.</i:summary>",
        '<summary type="text">Use Vec&lt;T&gt; here.</summary>',
        "<content>Use Vec&lt;T&gt; here.</content>",
    ],
)
def test_a_plain_description_is_kept_wherever_it_is(fields):
    entry = f'<entry><title>One</title><link rel="enclosure" href="/1.mp3"/>{fields}</entry>'
    text = convert(f'<feed xmlns="http://www.w3.org/2005/Atom" {MEDIA}>{entry}</feed>'.encode(), None, URL).markdown
    assert text.replace("\\", "") == "## One\n\n[Attachment](https://garden.example/1.mp3)\n\nUse Vec<T> here."


def test_an_entry_is_a_post_under_its_title_and_date():
    document = convert(RSS.encode(), None, URL)
    assert [(unit.start, unit.body, unit.end) for unit in document.units if unit.kind == "post"] == [(1, 3, 4)]
