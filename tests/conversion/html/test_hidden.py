"""Hidden means hidden, but closed is not hidden."""

import json

import pytest

STORY = (
    "The new wood kiln was lit on Sunday, and burned for three days "
    "before the potters sealed it with wet clay and sand, and went home."
)


@pytest.mark.parametrize(
    "unseen",
    [
        "<div hidden>secret</div>",
        '<p style="color: red; DISPLAY : none !important">secret</p>',
        '<p style="visibility:hidden">secret</p>',
        '<p style="opacity: 0">secret</p>',
        '<p style="font-size:0px">secret</p>',
        '<p style="position:absolute; left:-9999px">secret</p>',
        '<p style="height:0; overflow:hidden">secret</p>',
        "<template><p>secret</p></template><!-- secret --><script>secret</script><dialog>secret</dialog>",
        "<noscript><p hidden>secret</p></noscript>",
        "<div hidden><h1>secret</h1>" + "<p>secret secret</p>" * 20 + "</div>",
        "".join(chr(0xE0000 + ord(letter)) for letter in "secret") + "\x1b[31m\x1b]0;secret\x07",
    ],
)
def test_unseen_text_is_in_no_view(markdown, unseen):
    assert markdown(f"<h1>Kilns</h1><div>Seen.{unseen}</div>") == "# Kilns\n\nSeen."


@pytest.mark.parametrize(
    "markup",
    [
        "<h3><button>More</button></h3><div hidden>secret</div>",
        '<button aria-expanded="false" aria-haspopup="true">Menu</button><div hidden>secret</div>',
        '<button aria-expanded="false">More</button><p>Seen.</p><div hidden>secret</div>',
        "<main><h1>Kilns</h1>" + "<p>Seen.</p>" * 500 + "<div hidden>" + "<p>secret</p>" * 600 + "</div></main>",
    ],
    ids=["plain button", "pop-up", "not next to its switch", "large"],
)
def test_what_only_resembles_an_accordion_or_a_veil_stays_hidden(markdown, markup):
    assert "secret" not in markdown(markup)


def test_unseen_characters_leave_code_cells_and_links(markdown):
    bad = "\U000e0041\x1b[2J"
    text = markdown(f'<pre>a{bad}</pre><code>b{bad}</code><table><tr><th>c{bad}<th><a href="/{bad}">d{bad}</a></table>')
    assert text.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    "closed",
    [
        "<details><summary>More</summary>shown</details>",
        '<div hidden="until-found">shown</div>',
        '<button aria-expanded="false" aria-controls="a">More</button><div id="a" hidden>shown</div>',
        '<div class="accordion-body" style="display:none">shown</div>',
        '<div class="tab-pane" aria-hidden="true">shown</div>',
        '<h3><button aria-expanded="false">More</button></h3> <div hidden>shown</div>',
        '<details><summary>More</summary><div aria-hidden="true">shown</div></details>',
        '<div class="slick-slide" aria-hidden="true">shown</div>',
        '<main><div style="display:none">' + "<p>shown</p>" * 201 + "</div></main>" + "<p>Small print.</p>" * 300,
        '<div hidden><div style="display:none"><h1>The page, under two veils</h1><p>shown</p></div></div>',
        '<div hidden id="S:1">shown</div>',
        '<div style="opacity:0;transform:translateY(9px)">shown</div>',
        '<div style="font-size:0"><span class="cell">shown</span></div>',
        '<div><template shadowrootmode="open"><p>shown</p></template></div>',
        "<noscript><p>shown</p></noscript>",
        '<noscript><iframe src="/count"/></noscript><p>shown</p>',
        '<div style="visibility:hidden"><h1>The page, veiled until its script runs</h1><p>shown</p></div>',
        '<div aria-hidden="true"><main>shown</main></div><div role="dialog">Sign up</div>',
    ],
)
def test_what_a_click_or_a_script_would_show_is_there(markdown, closed):
    assert "shown" in markdown(f"<p>Seen.</p>{closed}")


@pytest.mark.parametrize(
    "tabs",
    [
        '<ul><li role="tab">Gas<li role="tab">Wood</ul><div role="tabpanel">a</div><div role="tabpanel" hidden>b</div>',
        '<div class="tabbed-labels"><label>Gas</label><label>Wood</label></div><div><div>a</div><div>b</div></div>',
    ],
)
def test_each_tab_stands_above_its_panel(markdown, tabs):
    assert markdown(tabs) == "**Gas**\n\na\n\n**Wood**\n\nb"


def script(template, value, kind="module"):
    return f'<script type="{kind}">{template.format(json.dumps(value))}</script>'


@pytest.mark.parametrize(
    "head",
    [
        script("{}", {"@graph": [{"@type": "BlogPosting", "articleBody": STORY}]}, "application/ld+json"),
        script("{}", {"props": {"post": {"content": f"<p>{STORY}</p>"}}}, "application/json"),
        script("window.__STATE__ = {};", {"body": STORY}),
        script("self.__next_f.push({})", [1, f"1:[]\n2:T{len(STORY):x},{STORY}"]),
    ],
    ids=["JSON-LD", "JSON", "state", "server components"],
)
def test_a_body_that_is_only_in_data_is_recovered(site, head):
    document = site('<div id="app"></div>', head)
    assert document.markdown.count(STORY) == 1
    assert "Terms of sale" not in document.markdown
    assert document.notes


def test_a_body_in_both_markup_and_data_is_given_once(site):
    data = json.dumps({"@type": "Article", "articleBody": STORY})
    document = site(f"<main><p>{STORY}</p></main>", head=f'<script type="application/ld+json">{data}</script>')
    assert document.markdown == STORY
    assert not document.notes


def test_a_shell_has_no_blocks(convert):
    assert convert('<div id="app"></div><script>window.__STATE__ = {"text": "Loading"}</script>').blocks == ()


@pytest.mark.parametrize(
    ("css", "names", "is_shown"),
    [
        (".a { display: none }", "a", False),
        ("div > .b, .z { visibility:hidden }", "b", False),
        ("@media (min-width: 768px) { .a { display:none } }", "a", False),
        ("@layer x { .a { font-size:0; } }", "a", False),
        (".b { display:flex } .a { display:none }", "a b", False),
        ("/* .a { display:none } */", "a", True),
        ("@media print { .a { display:none } }", "a", True),
        ("@media (max-width: 600px) { .a { display:none } }", "a", True),
        (".a { display:none } .open .a { display:block }", "a", True),
        (".a { display:none } .b { display:block }", "a b", True),
        (".a::before { display:none }", "a", True),
        (".tab-pane { display:none }", "tab-pane", True),
        ("", "hidden", False),
        ("", "md:hidden", False),
        ("", "hidden md:block", True),
        ("", "d-none d-lg-flex", True),
    ],
)
def test_the_pages_own_styles_and_common_classes_hide_as_on_a_wide_screen(markdown, css, names, is_shown):
    assert ("words" in markdown(f'<style>{css}</style><div>Seen.<div class="{names}">words</div></div>')) == is_shown


def test_an_answer_that_a_class_hides_beside_its_button_is_there(markdown):
    assert STORY in markdown(f'<div><button>When was it lit?</button><div class="hidden">{STORY}</div></div>')
