"""What the shipped model and its rules keep, and what they drop."""

import random
import re
from concurrent.futures import ThreadPoolExecutor
from math import exp

import pytest

from quoth.conversion.html.content.forest import MAX_FEATURE
from quoth.conversion.html.content.model import shipped_model
from quoth.document import join

RELATED = (
    '<aside class="related-posts"><h3>Related posts</h3><ul>'
    + "".join(f'<li><a href="/{n}">Other story {n}</a>' for n in range(6))
    + "</ul></aside>"
)
COMMENTS = (
    '<div id="comments" class="comments-area"><h3>2 comments</h3><ol class="comment-list"><li class="comment">'
    '<div class="comment-content"><p>Lovely piece, thank you for writing it.</p></div></ol></div>'
)
BANNER = (
    '<div class="cookie-banner" role="dialog"><p>This site and its partners use cookies to measure visits. '
    + "You may refuse. " * 20
    + "</p></div>"
)
SPHINX = '<meta name="generator" content="Docutils 0.19">'


@pytest.mark.parametrize("body", ["PROSE", "PROSE PROSE PROSE PROSE"])
def test_an_article_loses_its_surroundings(site, body):
    article = f'<article><h1>Firing</h1><div class="entry-content">{body}</div></article>'
    document = site(f"{BANNER}<main>{article}{RELATED}{COMMENTS}</main>")
    assert document.markdown.count("Step") == 2 * body.count("PROSE")
    for furniture in "department", "Terms of sale", "Other story", "Lovely piece", "cookies":
        assert furniture not in document.markdown
        assert furniture in join(document.blocks)


def test_dropped_links_are_absolute_and_still_a_list(site):
    menu = "- [Clay department](https://kiln.example/clay)\n- [Glaze department](https://kiln.example/glaze)\n"
    assert join(site("<main>PROSE</main>").blocks).startswith(menu)


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        ("<h2>Cookies</h2>", "## Cookies"),
        ("<pre>fire -n</pre>", "fire -n"),
        ("<table><tr><th>Cone<th>Heat<tr><td>6<td>1222</table>", "| 6 | 1222 |"),
        ("<p>Or not.</p>", "Or not."),
        ('<aside class="admonition"><p>Wear gloves.</p></aside>', "Wear gloves."),
    ],
)
def test_short_things_inside_an_article_stay(site, inside, expected):
    assert expected in site(f"<article><h1>Firing</h1>PROSE PROSE{inside}PROSE PROSE</article>{RELATED}").markdown


@pytest.mark.parametrize(
    "sentence",
    [
        "窯の温度はゆっくり上げないと、器の中の水分で割れてしまいます。",
        "يجب رفع حرارة الفرن ببطء حتى لا يتشقق الطين من البخار. ",
    ],
)
def test_any_script_is_content(site, sentence):
    paragraphs = "".join(f"<p>{n} {sentence * 4}</p>" for n in range(8))
    text = site(f"<div><div>{paragraphs}</div>{RELATED}</div>").markdown
    assert text.count(sentence.strip()) == 32
    assert "Other story" not in text


def test_a_thread_keeps_its_question_and_its_shortest_answer(site):
    post = (
        '<div class="{}"><div class="s-prose js-post-body">{}</div><div class="post-menu">'
        '<a href="/s">Share</a></div></div>'
    )
    posts = [("question", "<p>Why did it crack?</p>"), ("answer", "PROSE PROSE PROSE"), ("answer", "<p>Too wet.</p>")]
    head = '<script type="application/ld+json">{"@type": "QAPage"}</script>'
    text = site("<div><h1>Cracked pot</h1>" + "".join(post.format(*each) for each in posts) + "</div>", head).markdown
    assert text.startswith("# Cracked pot\n\nWhy did it crack?")
    assert "Too wet." in text


def test_an_answer_keeps_its_votes_and_its_author(site):
    post = (
        '<div class="answer"><div class="votecell"><div class="js-vote-count flex--item">{}</div></div>'
        '<div class="s-prose js-post-body">PROSE PROSE</div><div class="user-details"><a href="/users/1">{}</a>'
        '<div class="-flair">14 gold badges</div></div></div>'
    )
    head = '<script type="application/ld+json">{"@type": "QAPage"}</script>'
    text = site(f"<div><h1>Cracks</h1>{post.format(131, 'slip')}{post.format(-2, 'grog')}</div>", head).markdown
    assert re.search(r"\n131\n.*\[slip\].*\n-2\n.*\[grog\]", text, re.DOTALL)


def test_comments_are_replies_at_a_forums_address(convert):
    replies = "".join(
        f'<div class="comment"><p>Reply {n}: {"dry the pot for longer before you fire it, " * 6}</p></div>'
        for n in range(5)
    )
    body = f'<h1>Cracks</h1><div class="node"><p>{"Why do my pots crack? " * 30}</p></div><div id="comments">{replies}'
    assert convert(RELATED + body, "https://kiln.example/forum/firing/cracks").markdown.count("Reply") == 5


def test_a_shelf_keeps_its_cards_above_its_prose(site):
    card = '<li class="product-card"><h3><a href="/p/{0}">Glaze {0}</a></h3><div class="price">£{0}.50</div></li>'
    shelf = f'<ul class="product-grid collection">{"".join(map(card.format, range(20)))}</ul>'
    head = '<script type="application/ld+json">{"@type": "CollectionPage"}</script>'
    shelf = f'<div class="facets filters">Sort</div>{shelf}<nav class="pagination"><a href="?page=2">2</a></nav>'
    text = site(f"<main><h1>Glazes</h1>{shelf}<div>PROSE PROSE PROSE PROSE</div></main>", head).markdown
    assert text.count("[Glaze ") == text.count(".50") == 20


def test_a_nested_menu_keeps_its_shape_and_its_anchors(convert):
    link = '<a href="/{0}"><i class="icon"></i><span>{0}</span></a>'.format
    menu = f'<ul><li>{link("a")}<ul><li id="x">{link("b")}<li>{link("c")}</ul><li>{link("d")}<li>{link("e")}</ul>'
    blocks = convert(menu, None).blocks
    assert join(blocks) == "- [a](/a)\n  - [b](/b)\n  - [c](/c)\n- [d](/d)\n- [e](/e)"
    assert [block.anchors for block in blocks] == [(), ("x",), (), (), ()]


def test_a_product_keeps_its_price(site):
    body = (
        '<main><h1>Banding wheel</h1><div class="price">£41.00</div><div>In stock</div>'
        '<div class="description">PROSE PROSE PROSE</div></main>'
    )
    text = site(body + RELATED, '<meta property="og:type" content="product">').markdown
    assert "£41.00" in text
    assert "In stock" in text


def test_a_manual_loses_no_line(site):
    entries = "".join(
        f'<dl><dt class="sig-object" id="f{n}">fire{n}(cone)</dt><dd><p>See <a href="/c">cones</a>.</p>'
        f"<p>Raises an error if the kiln is still warm from before.</p></dd></dl>"
        for n in range(30)
    )
    text = site(
        f'<div role="main"><h1>kiln</h1>PROSE<section id="navigation">{entries}</section></div>', SPHINX
    ).markdown
    assert text.count("(cone)`") == text.count("See [cones]") == text.count("Raises an error") == 30
    assert "department" not in text


@pytest.mark.parametrize("wrapper", ["div", "nav"])
def test_a_table_of_contents_keeps_its_links(site, wrapper):
    links = "".join(f'<li><a href="/ch{n}">Chapter {n} of the potter’s handbook</a></li>' for n in range(60))
    text = site(f"<main><h1>Contents</h1><{wrapper}><ul>{links}</ul></{wrapper}></main>", SPHINX).markdown
    assert text.count("](https://kiln.example/ch") == 60


def test_a_plain_document_is_kept_whole(convert):
    document = convert(
        "<h1>Report</h1><p>2025</p>"
        + "".join(f"<p>Firing {n} went as planned, and nothing cracked.</p><p>{n}</p>" for n in range(60))
    )
    assert not any(block.dropped for block in document.blocks)


def test_a_page_of_nothing_but_furniture_is_not_empty(site):
    assert "Clay department" in site("").markdown


def test_threads_give_the_same_result(site):
    bodies = [f"<article>{'PROSE ' * n}</article>{RELATED}" for n in range(1, 9)] * 3
    with ThreadPoolExecutor(4) as pool:
        assert [page.blocks for page in pool.map(site, bodies)] == [site(body).blocks for body in bodies]


@pytest.mark.parametrize("rows", [1, 2, 7, 2049])
def test_trees_run_on_all_rows_at_once_as_on_each_alone(rows):
    forest = shipped_model().parameters.first
    numbers = random.Random(rows)
    width = len(forest.features)
    columns = [bytes(numbers.choices((*range(40), MAX_FEATURE), k=rows)) for _ in range(width)]
    chances = forest.predict(dict(zip(forest.features, columns, strict=True)))
    for row in {0, rows // 2, rows - 1}:
        yes = [columns[column][row] > threshold for column, threshold in forest.questions]
        total = sum(leaves[sum(yes[q] << bit for bit, q in enumerate(asked))] for *asked, leaves in forest.trees)
        assert chances[row] == pytest.approx(1 / (1 + exp(-forest.offset - forest.scale * total)))
