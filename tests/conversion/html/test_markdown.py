"""What HTML means, the Markdown means."""

import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from turbohtml import parse

import quoth
from quoth.conversion.html import fragment
from quoth.document import join

RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])

INLINE = [
    ("<b>hot </b>clay <i>and</i> <s>wet</s>", "**hot** clay *and* ~~wet~~"),
    ("<b>a<strong>b</strong></b><b>c</b><i> </i>d", "**abc** d"),
    ("10<sup>6</sup>, 2<sup>n+1</sup>, e<sup>2</sup>x, 3<sup>rd</sup>", "10⁶, 2^(n+1), e²x, 3rd"),
    ("CO<sub>2</sub> and x<sub>max</sub>", "CO₂ and x_max"),
    ('Fired.<sup><a href="#note">[4]</a></sup>', "Fired.[4]"),
    ("<code>a`b</code> <code>x</code><code>*y*</code> <kbd>Esc</kbd>", "`` a`b `` `x*y*` `Esc`"),
    ("cone_six is 2 * 3, or 5* for a_b", "cone_six is 2 * 3, or 5\\* for a_b"),
    ("*a* __b__ [c](d) &lt;e&gt; 1 &lt; 2", "\\*a\\* \\_\\_b\\_\\_ [c\\](d) \\<e> 1 < 2"),
    ("one<br>two<br> <br>three", "one\ntwo\n\nthree"),
    ("<span>Price</span><span>$12</span> <span>W</span><span>ord</span><span> </span>s", "Price $12 Word s"),
    ('<img alt="A tall vase" src="data:image/png;base64,AAAA"><img src="x.png">', "A tall vase"),
    ("<ruby>窯<rp>(</rp><rt>かま</rt><rp>)</rp></ruby> <q>hot</q>", "窯(かま) “hot”"),
]
LINKS = [
    ('<a href="http://[">a</a> <a href="b"><img alt="Bowl">Bowl</a>', "a [Bowl](https://kiln.example/guide/b)"),
    ('<a href="../cones (large)">cones</a>', "[cones](https://kiln.example/cones%20%28large%29)"),
    ('<base href="/v2/"><a href="a#b">a</a>', "[a](https://kiln.example/v2/a#b)"),
    ('<a href="#top">up</a> <a href="/x"></a><a href=" JaVa\tScript:go()">go</a> <a href="data:,x">d</a>', "up go d"),
    ('Wow!<a href="/x">a ] b</a>', "Wow\\![a \\] b](https://kiln.example/x)"),
    (
        '<a href="/x"><p>New</p><h3>Wheels</h3><p>Quiet.</p></a>',
        "New\n\n### [Wheels](https://kiln.example/x)\n\nQuiet.",
    ),
    (
        '<ul><li><a href="/a">A</a><li><a href="/b"><span>*B*</span></a><li><a href="#c">C</a><li>D</ul>',
        "- [A](https://kiln.example/a)\n- [\\*B\\*](https://kiln.example/b)\n- C\n- D",
    ),
]
BLOCKS = [
    (
        "<table><tr><th>Kiln<th>Vent<th>Cone<tr><td>A<td><input type=checkbox name=a checked>"
        "<td><input value=6><tr><td>B<td><input type=checkbox disabled><td><input value=x type=hidden>10</table>",
        "| Kiln | Vent | Cone |\n| --- | --- | --- |\n| A | [x] | 6 |\n| B | [ ] | 10 |",
    ),
    (
        "<table><tr><th>Size<th>Load<th>Done<tr><td><input value=12> x <input type=Number value=30>"
        "<td><input value=5> kg<td><progress value=0 max=8></progress></table><progress value=0></progress>",
        "| Size | Load | Done |\n| --- | --- | --- |\n| 12 x 30 | 5 kg | 0 of 8 |",
    ),
    ("<p>Full: <progress value=70 max=100></progress> at <input value=1240 disabled>", "Full: 70 of 100 at 1240"),
    ("<p>Brenn&shy;ofen, 1&shy;12", "Brennofen, 1\xad12"),
    ('<ul><li><input type="checkbox" disabled checked>a<li><input type="checkbox" disabled>b</ul>', "- [x] a\n- [ ] b"),
    ('<ol start="9"><li>a<ul><li>b</ul><li>c<li value="20">d</ol>', "9. a\n   - b\n10. c\n20. d"),
    ("<ol reversed><li>a<li>b</ol>", "2. a\n1. b"),
    ('<ul><li>a<ol start="3"><li>b</ol></ul>', "- a\n\n  3. b"),
    ("<ul><li><p>a<p>b<pre>x\n\n y</pre><li>c</ul>", "- a\n\n  b\n\n  ```\n  x\n\n   y\n  ```\n- c"),
    ("<ol><li><h3>Dry</h3><p>Slowly.</ol>", "### 1. Dry\n\nSlowly."),
    ("<blockquote><p>a<blockquote>b</blockquote></blockquote><blockquote>c</blockquote>", "> a\n>\n> > b\n\n> c"),
    ("<dl><dt>Bisque<dd><p>First firing.<p>Porous.</dl>", "Bisque\n: First firing.\n\nPorous."),
    ('<div class="warning"><h3>Danger</h3><p>Hot.</div>', "> **Danger**\n>\n> Hot."),
    ("<p># a<p>1. b<p>- c<p>&gt; d<p>e<br>===<p>#tag", "\\# a\n\n1\\. b\n\n\\- c\n\n\\> d\n\ne\n\\===\n\n#tag"),
    ("<h2><b>Cone</b><br>six #</h2>", "## Cone six \\#"),
]
CODE = [
    ('<div class="highlight-toml"><pre>\n\n  a = 1\n\tb&nbsp;= 2\n</pre></div>', "```toml\n  a = 1\n\tb = 2\n```"),
    ('<pre data-lang="sh"><div>a</div><div></div><div> b</div><button>Copy</button></pre>', "```sh\na\n\n b\n```"),
    (
        '<pre><span class="line">a</span>\n<span class="line"></span>\n<span class="line">b</span></pre>',
        "```\na\n\nb\n```",
    ),
    ('<pre><span class="token-line">a<br></span><span class="token-line"> b<br></span></pre>', "```\na\n b\n```"),
    ('<pre><span class="linenos">1</span>a\n<span class="linenos">2</span>b</pre>', "```\na\nb\n```"),
    ("<table><tr><td><pre>1\n2</pre><td><pre>a\nb</pre></table>", "```\na\nb\n```"),
    ("<pre>````\n</pre>", "`````\n````\n`````"),
    (
        '<dl><dt class="sig sig-object"><em>def</em> fire(<em>*, cone</em>)<a class="headerlink" href="#f">¶</a></dl>',
        "`def fire(*, cone)`",
    ),
]
MATHS = [
    (
        "<math><msup><mi>x</mi><mn>2</mn></msup><mo>+</mo><mfrac><mn>1</mn><mi>y</mi></mfrac></math>",
        "$x^2+\\frac{1}{y}$",
    ),
    ('<span class="MathJax">ab</span><script type="math/tex; mode=display">a_b</script>', "$$a_b$$"),
    ('<p>So <span class="math">\\(a_1 * b_1\\)</span>.', "So $a_1 * b_1$."),
    (
        '<span class="mwe-math-element"><span style="display:none">'
        '<math alttext="{\\displaystyle n!}"><mi>n</mi></math>'
        '</span><img alt="{\\displaystyle n!}" aria-hidden="true"></span>',
        "$n!$",
    ),
]
TABLES = [
    (
        "<tr><th>A<th>B<tr><td>x|y<td><tr><td><p>a<p>b<td><ol><li>c<li>d</ol>",
        "| A | B |\n| --- | --- |\n| x\\|y | |\n| a<br>b | 1. c<br>2. d |",
    ),
    (
        "<tr><th>A<th colspan=2>B<tr><td>1<td>2<td rowspan=2>3<tr><td>4<td>5",
        "| A | B | B |\n| --- | --- | --- |\n| 1 | 2 | 3 |\n| 4 | 5 | 3 |",
    ),
    (
        "<caption>Clay</caption><tr><th>Cone<td>6<tr><th>Colour<td>red",
        "Clay\n\n| | |\n| --- | --- |\n| Cone | 6 |\n| Colour | red |",
    ),
    ("<tr><th>A<th>B<tr><td colspan=1000000>x", "| A | B |\n| --- | --- |\n| x | |"),
    ("<tr><td><h1>Kilns</h1><p>a<td><p>b<tr><td>c<td>d", "# Kilns\n\na\n\nb\n\nc\n\nd"),
    ("<tr><th>Task<th>Code<tr><td>Fire<td><pre>a\n b</pre>", "Task\n\nCode\n\nFire\n\n```\na\n b\n```"),
]


@pytest.mark.parametrize(("markup", "expected"), INLINE + LINKS + BLOCKS + CODE + MATHS)
def test_markup_becomes_its_markdown(markdown, markup, expected):
    assert markdown(markup) == expected


@pytest.mark.parametrize(("rows", "expected"), TABLES)
def test_a_table_keeps_its_columns_or_is_unwrapped(markdown, rows, expected):
    assert markdown(f"<table>{rows}</table>") == expected


def test_code_and_tables_are_blocks_of_their_own(convert):
    document = convert("<ul><li>a<pre>b</pre>c<table><tr><th>d<th>e</table></ul>")
    assert [block.kind for block in document.blocks] == ["text", "code", "text", "table"]


@pytest.mark.parametrize(
    ("markup", "anchor"),
    [
        ('<section id="outer"><h2 id="own">Cool down</h2></section>', "own"),
        ('<section id="cooling"><span id="label"></span><h2>Cool down</h2></section>', "cooling"),
        ('<h2>Cool down<a class="headerlink" href="#link">¶</a></h2>', "link"),
        ('<h2><a name="inner"></a>Cool down</h2>', "inner"),
        ('<div class="sect1" id="COOL"><div><h2>Cool down</h2></div></div>', "COOL"),
        ('<div id="content"><h2>Cool down</h2></div>', "cool-down"),
        (
            '<div class="markdown-heading"><h2>Cool down</h2>'
            '<a class="anchor" id="user-content-c" href="#c"></a></div>',
            "c",
        ),
    ],
)
def test_a_heading_has_its_own_anchor_first(convert, markup, anchor):
    document = convert(markup + "<p>Wait a day.</p>")
    assert document.markdown == "## Cool down\n\nWait a day."
    assert document.outline[0].anchor == anchor


def test_other_targets_lead_to_their_block(convert):
    blocks = convert(
        '<dl><dt id="k.fire">fire</dl><a name="n"></a><p>a<ul><li><a href="/a">b</a><li id="i"><a href="/b">c</a></ul>'
    ).blocks
    assert [block.anchors for block in blocks] == [("k.fire",), ("n",), (), ("i",)]


def test_a_fragment_keeps_everything():
    blocks = fragment('<nav><a href="/a">Next</a></nav><footer>Thanks</footer>', "https://kiln.example/")
    assert [(block.text, block.dropped) for block in blocks] == [
        ("[Next](https://kiln.example/a)", False),
        ("Thanks", False),
    ]


MARKS = [*"#>-+*_`~[]()<>!|\\&=:.1a ", "```", "---", "&amp;", "<b>", "\u200b", "\x1e", "1. "]


@settings(derandomize=True, max_examples=600, deadline=None)
@given(st.lists(st.lists(st.sampled_from(MARKS), max_size=7).map("".join), min_size=1, max_size=3))
def test_text_cannot_forge_structure(lines):
    markup = "<p>" + "<br>".join(map(html.escape, lines)) + "</p>"
    rendered = parse(RENDERER.render(join(fragment(markup, None))))
    assert {element.tag for element in rendered.iter_elements()} <= {"html", "head", "body", "p"}
    assert rendered.text.split() == " ".join(lines).replace("\u200b", "").split()


TAGS = [
    "p",
    "div",
    "ul",
    "ol",
    "li",
    "dl",
    "dt",
    "dd",
    "table",
    "tr",
    "td",
    "th",
    "h2",
    "blockquote",
    "pre",
    "code",
    "b",
    "i",
    "sup",
    "span",
    "br",
    "button",
    "details",
]
SOUP = st.sampled_from(
    [*(f"<{tag}>" for tag in TAGS), *(f"</{tag}>" for tag in TAGS), '<a href="/x">', "</a>", *["WORD"] * 20]
)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(SOUP, max_size=40))
def test_broken_markup_loses_no_word_and_repeats_none(pieces):
    markup = "".join(f" w{index}w " if piece == "WORD" else piece for index, piece in enumerate(pieces))
    document = quoth.convert(f"<!doctype html>{markup}".encode(), "text/html", "https://kiln.example/")
    whole = join(document.blocks)
    assert all(whole.count(f"w{index}w") == 1 for index, piece in enumerate(pieces) if piece == "WORD")
    assert "\0" not in whole
    assert bool(document.markdown) == bool(whole)


VALUES = [
    ("$84<sup>50</sup>, <span>€9</span><span class=c>99</span>, $5<sup>.25</sup>", "$84.50, €9.99, $5.25"),
    ('in 1931<sup><a href="#n">2</a></sup> or 1932<span class="mark">3</span>', "in 1931[2] or 1932 3"),
    ("<span>20</span><span>19</span> <b class=d>1</b><b class=d>2</b>", "2019 **12**"),
    ("<style>.b{display:block}</style><span class=b>fast</span><span class=b>cheap</span>", "fast cheap"),
    ("<style>.w{text-decoration: line-through}</style><span class=w>9</span> 7", "~~9~~ 7"),
    ("<p><span class=regular-price>$9</span></p>", "$9"),
    ("<p><span class=regular-price>$9</span> <span>$7</span></p>", "~~$9~~ $7"),
    ('<ol type="I" start="4"><li>a</ol><ol style="list-style:lower-alpha" start=27><li>b</ol>', "IV. a\n\naa. b"),
    ('<ul><li><i class="fa fa-times"></i>Support</ul>', "- ✗ Support"),
    (
        '<table><tr><th>A<th>B<th>C<tr><td><i class="fa-check"></i><td hidden>x<td><svg class=cross></svg></table>',
        "| A | B | C |\n| --- | --- | --- |\n| ✓ | | ✗ |",
    ),
    ('<img alt="\\frac{V}{t_1}">', "$\\frac{V}{t_1}$"),
    ("<p>Hot<small class=marginnote>Wear thick gloves</small> clay", "Hot (Wear thick gloves) clay"),
    ("<p>Hot.<span popover>Wear thick gloves</span>", "Hot. (Wear thick gloves)"),
    ('<p>1940<span class=n style="vertical-align:super">3</span>', "1940³"),
    ('<div style="display:flex"><span>Cone 1</span><span>30 minutes</span></div>', "Cone 1 30 minutes"),
    (
        "<table><tr><th>A<th>B<tr><td>x<td><i class=material-icons>close</i></table>",
        "| A | B |\n| --- | --- |\n| x | ✗ |",
    ),
    ("<pre><span>run.sh</span><code>fire</code></pre>", "run.sh\n\n```\nfire\n```"),
    (
        '<h2 id=a>Cool <a href="#a">Permalink</a></h2><h2 id=b><a href="#b">Permalinks</a></h2>',
        "## Cool\n\n## Permalinks",
    ),
    ("<pre>a\fb</pre>", "```\na b\n```"),
    ("<pre><span class=n>0</span> a\n<span class=n>1</span> b</pre>", "```\n0 a\n1 b\n```"),
    ('<p style="white-space:pre-wrap">a\nb</p>', "a\nb"),
    ("<p>So \\(a_{1} * b_{2}\\) costs $5 or $6_a_.", "So $a_{1} * b_{2}$ costs $5 or $6_a\\_."),
    (
        "<math><mover><mi>x</mi><mo>¯</mo></mover><mfenced open=[ close=]><mi>a</mi><mi>b</mi></mfenced></math>",
        "$\\bar{x}[a,b]$",
    ),
    ('<a href="https://k.example/a_b_?utm_source=x">k.example/a_b_</a>', "<https://k.example/a_b_>"),
    ('<time datetime="2024-05-06T10:00Z">3 days ago</time>', "3 days ago (2024-05-06)"),
]
SEEN = [
    ('<p aria-hidden="true">Seen</p><i class="material-icons" aria-hidden="true">home</i>', "Seen"),
    ('<p><span class="sr-only">$4.50</span><span aria-hidden="true">$4<sup>50</sup></span></p>', "$4.50"),
    ("<textarea>a\n b</textarea><select><option>S<option>M</select>", "```\na\n b\n```\n\nS / M"),
    ("<svg><title>t</title><text>Inlet</text><text>Flue</text></svg>", "Inlet Flue"),
    ('<video><source src="/v.mp4"></video><iframe src="/t" width="0"></iframe>', "[Video](https://kiln.example/v.mp4)"),
]


@pytest.mark.parametrize(("markup", "expected"), VALUES + SEEN)
def test_what_a_person_sees_keeps_its_value(markdown, markup, expected):
    assert markdown(markup) == expected


def test_an_empty_script_in_xhtml_swallows_nothing():
    page = (
        b'<html xmlns="http://www.w3.org/1999/xhtml"><head><script src="a.js"/></head><body><p>Fired.</p></body></html>'
    )
    assert quoth.convert(page, "application/xhtml+xml").markdown == "Fired."
