"""Pages in the markup of well-known generators and hosts."""

import pytest

JAVADOC = """
<div class="flex-content"><main role="main"><div class="header">
<div class="sub-title">Package <a href="p.html">kiln.fire</a>
</div><h1 class="title">Class Burner</h1></div><section class="class-description" id="class-description">
<dl class="notes"><dt>All Implemented Interfaces:</dt><dd><code><a href="C.html">Closeable</a></code></dd></dl>
<div class="type-signature"><span class="modifiers">public class </span><span class="element-name">Burner</span></div>
<div class="block">PROSE PROSE PROSE</div><dl class="notes"><dt>Since:</dt><dd>1.4</dd><dt>See Also:</dt><dd>
<ul class="tag-list"><li><a href="F.html"><code>Flue</code></a></li></ul></dd></dl></section>
<section class="summary"><ul class="summary-list"><li><section class="method-summary" id="method-summary">
<h2>Method Summary</h2><div id="method-summary-table.tabpanel" role="tabpanel"><div class="summary-table">
<div class="table-header col-first">Modifier and Type</div><div class="table-header col-second">Method</div>
<div class="col-first"><code>boolean</code></div><div class="col-second"><code><a href="#next(int)">next</a>(int
cone)</code>
</div><div class="col-last"><div class="block">Climbs to a cone.</div></div></div></div></section></li></ul></section>
<section class="details"><ul class="member-list"><li><section class="detail" id="next(int)"><h3>next</h3>
<div class="member-signature"><span class="modifiers">public</span>&nbsp;<span
class="return-type">boolean</span>&nbsp;<span
class="element-name">next</span><wbr><span class="parameters">(int&nbsp;cone)</span></div><dl class="notes">
<dt>Throws:</dt>
<dd><code><a href="E.html">ColdException</a></code> - if unlit</dd></dl></section></li></ul></section></main></div>
"""
WIKI = """
<main id="content" class="mw-body"><header class="mw-body-header"><h1 id="firstHeading">Anagama</h1></header>
<div id="mw-content-text" class="mw-body-content"><div class="mw-parser-output">
<div role="note" class="hatnote navigation-not-searchable">For the village, see <a href="/wiki/A">Anagama,
Nara</a>.</div>
<table class="infobox vcard"><tr><th colspan="2" class="infobox-above">Anagama</th></tr>
<tr><th scope="row" class="infobox-label">Fuel</th><td class="infobox-data"><div class="plainlist"><ul>
<li><a href="/wiki/Pine">Pine</a></li><li><a href="/wiki/Oak">Oak</a></li></ul></div></td></tr>
<tr><th scope="row" class="infobox-label">Length</th><td class="infobox-data">12 m<sup class="reference">
<a href="#cite_note-1">[1]</a></sup></td></tr></table>PROSE PROSE PROSE<h2 id="See_also">See also</h2>
<ul><li><a href="/wiki/N">Noborigama</a></li><li><a href="/wiki/R">Raku</a></li></ul><h2 id="References">References</h2>
<ol class="references"><li id="cite_note-1"><cite>Kilns of the east, p. 4</cite></li></ol></div></div></main>
"""
REPOSITORY = """
<main id="js-repo-pjax-container"><div id="repository-container-header"><strong itemprop="name"><a
href="/p/cones">cones</a>
</strong><ul class="pagehead-actions"><li><a class="btn" href="/login">Notifications</a></li></ul>
<nav class="UnderlineNav"><ul><li><a href="/p/cones/pulls">Pull requests</a></li></ul></nav></div><div class="Layout">
<div class="Layout-main"><table aria-labelledby="folders-and-files"><tr><th>Name<th>Last commit message
<tr class="react-directory-row"><td><a href="/p/cones/tree/main/src">src</a><td>Add cone 10</table>
<article class="markdown-body entry-content container-lg" itemprop="text"><div class="markdown-heading"><h1>cones</h1>
<a id="user-content-cones" class="anchor" href="#cones"></a></div>PROSE PROSE PROSE<div class="markdown-heading">
<h2>Install</h2><a class="anchor" href="#install"></a></div><div class="highlight highlight-source-shell">
<pre>pip install cones</pre></div><h2>Guides</h2><ul><li><a href="/p/cones/blob/main/a.md">Bisque firing</a></li>
<li><a href="/p/cones/blob/main/b.md">Glaze firing</a></li></ul><h2>License</h2><p>MIT</p></article></div>
<div class="Layout-sidebar"><h2>About</h2><p class="f4 my-3">Heat work tables for potters</p></div></div></main>
"""
DOCUSAURUS = """
<main class="docMainContainer_TBSr"><article><nav class="theme-doc-breadcrumbs" aria-label="Breadcrumbs"><ul><li>
<a href="/docs">Guides</a></ul></nav><div class="theme-doc-markdown markdown"><header><h1>Firing</h1></header>PROSE
PROSE PROSE
<div class="theme-admonition alert alert--warning"><div class="admonitionHeading_Gvgb">warning</div><p>Vent the
room.</p></div>
<div class="tabs-container"><ul role="tablist" class="tabs"><li role="tab">Gas</li><li role="tab">Wood</li></ul><div>
<div role="tabpanel"><p>Open the valve.</p></div><div role="tabpanel" hidden><p>Split the logs.</p></div></div></div>
<section class="row"><article class="col"><a class="card" href="/docs/cooling"><h2>Cooling</h2><p>Wait a
day.</p></a></article>
</section></div></article></main>
"""
MKDOCS = """
<main class="md-main"><div class="md-content" data-md-component="content"><article class="md-content__inner md-typeset">
<h1 id="firing">Firing</h1>PROSE PROSE PROSE<details class="tip"><summary>Peep holes</summary><p>Plug
them.</p></details>
<div class="tabbed-set"><div class="tabbed-labels"><label>Gas</label><label>Wood</label></div>
<div class="tabbed-content">
<div class="tabbed-block"><p>Open the valve.</p></div><div class="tabbed-block"><p>Split the logs.</p></div></div></div>
<div class="grid cards"><ul><li><a href="/cooling">Cooling</a></li>
<li><a href="/unloading">Unloading</a></li></ul></div>
</article></div></main>
"""


def generator(name):
    return f'<meta name="generator" content="{name}">'


@pytest.mark.parametrize(
    ("head", "body", "expected"),
    [
        (
            generator("javadoc/ClassWriterImpl"),
            JAVADOC,
            ["kiln.fire", "Closeable", "1.4", "Flue", "Climbs to a cone.", "`public boolean next(int cone)`", "unlit"],
        ),
        (
            generator("MediaWiki 1.43"),
            WIKI,
            ["# Anagama", "Anagama, Nara", "| Fuel | [Pine](", "| Length | 12 m", "[Raku](", "Kilns of the east"],
        ),
        ("", REPOSITORY, ["# cones", "```shell\npip install cones", "[Glaze firing](", "## License\n\nMIT"]),
        (generator("Docusaurus v3.5"), DOCUSAURUS, ["> Vent the room.", "**Wood**\n\nSplit the logs.", "Wait a day."]),
        (generator("mkdocs-1.6.1"), MKDOCS, ["Peep holes", "**Wood**\n\nSplit the logs.", "[Unloading]("]),
    ],
    ids=["Javadoc", "MediaWiki", "GitHub", "Docusaurus", "MkDocs"],
)
def test_a_generated_page_loses_only_its_navigation(site, head, body, expected):
    text = site(body, head).markdown
    assert [part for part in expected if part not in text] == []
    assert "department" not in text
    assert "Pull requests" not in text
