"""Pages that only point to their content: by a redirect, by frames, or to their Markdown."""

import pytest
from rig.site import PROSE, Reply, page

from quoth.errors import NeedsJavaScript, NotFound, PrivateAddress

SHELL = '<title>Hives</title>{}<div id="root"></div><script src="/app.js"></script>'
NOSCRIPT = '<noscript><META http-equiv="refresh" content="0;URL=/new"></noscript>'
MARKDOWN = Reply("# Hives\n\nKeep them dry.", content_type="text/markdown")


@pytest.fixture
def web(new_web, internet):
    return new_web(render=False)


@pytest.fixture
def a(internet):
    return internet.site("a.example")


@pytest.mark.parametrize(
    "body",
    [
        f"<head>{NOSCRIPT}</head>",
        r'<script>window.opener = null; location.replace("https:\/\/a.example\/new")</script>',
        "<p>Moved.</p><script>// off we go\nwindow.location.href = 'new' + location.hash;</script>",
    ],
)
async def test_a_page_that_only_redirects_is_followed(web, a, body):
    new = a.serve("/new")
    assert (await web.fetch(a.serve("/", body))).document.url == new


async def test_a_redirect_under_a_condition_is_not_followed(web, a):
    await web.fetch(a.serve("/", page(head="<script>if (isPhone) location.replace('/m')</script>")))
    assert len(a.requests) == 1


async def test_a_page_that_asks_for_scripts_does_not_stand_for_the_app(web, a):
    a.serve("/new", page("Ota JavaScript käyttöön selaimessasi, jotta voit jatkaa."))
    with pytest.raises(NeedsJavaScript):
        await web.fetch(a.serve("/", SHELL.format(NOSCRIPT)))


async def test_a_frameset_is_read_frame_by_frame_and_names_a_missing_one(web, a):
    a.serve("/menu", page("Spring, summer and winter.", "Menu"))
    a.serve("/inner", f'<frameset><frame src="text"><noframes>{"Get a newer browser. " * 99}</noframes></frameset>')
    a.serve("/text")
    result = await web.fetch(a.serve("/", '<frameset><frame src="menu"><frame src="inner"><frame src="x"></frameset>'))
    assert result.text.index("Spring, summer") < result.text.index(PROSE)
    assert "The frame https://a.example/x is missing" in str(result)


@pytest.mark.parametrize("tag", ['<iframe src="/a.csv"></iframe>', '<embed src="/a.csv">', '<object data="/a.csv">'])
async def test_a_page_that_only_embeds_a_document_gives_that_document(web, a, tag):
    a.serve("/a.csv", "hive,kg\nnorth,41\n", content_type="text/csv")
    result = await web.fetch(a.serve("/", f'<title>Weights</title><iframe src="/ad" height="1"></iframe>{tag}'))
    assert "north" in result.text
    assert "that https://a.example/ embeds" in str(result)


async def test_an_embed_that_fails_is_an_error_unless_the_page_has_words_of_its_own(web, a):
    with pytest.raises(NotFound, match="embeds could not be read"):
        await web.fetch(a.serve("/", '<h1>Map</h1><iframe src="/map"></iframe>'.join(("<body>", "</body>"))))
    result = await web.fetch(a.serve("/b", '<p>We are at 4 Hive Lane.</p><iframe src="/map"></iframe>'))
    assert "4 Hive Lane" in result.text
    assert "embeds could not be read" in str(result)


async def test_a_public_pages_frame_or_markdown_cannot_be_private(new_web, a, site):
    web, private = new_web(allow_private=True, render=False), site.serve("/")
    with pytest.raises(PrivateAddress):
        await web.fetch(a.serve("/", f'<iframe src="{private}"></iframe>'))
    with pytest.raises(NeedsJavaScript):
        await web.fetch(a.serve("/b", SHELL.format(f'<link rel="alternate" type="text/markdown" href="{private}">')))
    assert site.connections == 0


@pytest.mark.parametrize(
    ("path", "head", "markdown", "requests"),
    [
        ("/guide", '<link rel="alternate" type="text/markdown" href="/md/1">', "/md/1", 2),
        ("/guide", "", "/guide", 2),
        ("/guide", "", "/guide.md", 3),
        ("/guide/", "", "/guide/index.html.md", 3),
    ],
)
async def test_a_shell_gives_way_to_the_markdown_that_the_site_offers(web, a, path, head, markdown, requests):
    shell = Reply(SHELL.format(head))
    a.on("*", lambda request: MARKDOWN if request.path == markdown and not request.is_browser else shell)
    result = await web.fetch(a.url + path)
    assert "Keep them dry." in result.text
    assert "site's own Markdown" in str(result)
    assert len(a.requests) == requests


async def test_a_shell_at_every_path_is_not_markdown(web, a):
    a.serve("*", SHELL.format(""))
    with pytest.raises(NeedsJavaScript):
        await web.fetch("a.example/guide")
