"""Each rule that turns chances into a decision, with the chances given, so that no retraining can hide its use."""

import re

import pytest
from msgspec.structs import replace

from quoth.conversion.html import parse
from quoth.conversion.html.content.bars import Bars, Thresholds
from quoth.conversion.html.content.model import Model, shipped_model

BARS = Bars(
    block=0.5,
    caution=0,
    extra=0.8,
    named=0.8,
    region=0.5,
    between=0.2,
    like_kept=0.05,
    whole_region=0.95,
    at_edge=0.3,
    like_kept_at_edge=0.3,
)
THRESHOLDS = Thresholds(1, 1, 1, manual=replace(BARS), article=replace(BARS), other=BARS)
PROSE = "<p>@99 " + "The kiln climbs slowly while the last water leaves the clay. " * 8 + "{}</p>"


class Told(Model):
    """A block's chance is the number after its `@`, in hundredths."""

    def __init__(self, kind):
        super().__init__(replace(shipped_model().parameters, thresholds=THRESHOLDS))
        self.kind = kind

    def judge(self, layout, about, url):
        page, _ = super().judge(layout, about, url)
        page.kinds = {kind: int(kind == self.kind) for kind in page.kinds}
        return page, [int(re.search(r"@(\d+)", piece.text + "@0")[1]) / 100 for piece in layout.pieces]


def kept(kind, markup):
    """The words in capitals that are main content."""
    first, *rest = markup.split("PROSE")
    page = first + "".join(PROSE.format(number) + after for number, after in enumerate(rest))
    return " ".join(re.findall(r"\b[A-Z]{2,}\b", parse(page.encode(), "utf-8", None, Told(kind)).markdown))


def cards(template, *values):
    return "".join(f"<div class=card>{template.format(value)}</div>" for value in values)


RULES = {
    "a region loses only what is surely furniture": (
        "service",
        "<div>PROSE<div class=a>@30 IN</div><div class=b>@10 OUT</div><p>@10 ALIKE</p>PROSE</div>",
        "IN ALIKE",
    ),
    "a unit stays or goes whole": (
        "service",
        "<div>PROSE<div class=a><p>@45 ONE</p><p>@1 TWO</p></div>PROSE</div>",
        "ONE TWO",
    ),
    "like cards share one fate": (
        "service",
        cards("<h3>@90 name</h3><p>@{} FIGURE</p>", 90, 80, 1) + "<p>@0 end</p>" * 60,
        "FIGURE FIGURE FIGURE",
    ),
    "the items of a list share one fate": (
        "service",
        "<ul><li>@90 ONE<li>@90 TWO<li>@1 SIX</ul>" + "<p>@0 end</p>" * 60,
        "ONE TWO SIX",
    ),
    "a footnote stays with its mark": (
        "article",
        "<div>PROSE<p>@99 It fires in a day<sup><a href=#a>1</a></sup> and cools in two <a href=#b>[2]</a>, as"
        " <a href=#c>4</a> potters say.</div><p>@0 Buy it<a href=#d>*</a><p>@0 x<p id=a>@0 FIRST note<h5 id=b>(2)</h5>"
        "<p>@0 SECOND note<h2 id=c>@0 REVIEWS</h2><p>@0 x<p id=d>@0 UNMARKED note",
        "FIRST SECOND",
    ),
    "a footnote keeps all its paragraphs": (
        "article",
        "<div>PROSE<p>@99 It fires in a day<sup><a href=#a>1</a></sup> and cools<a href=#b>2</a> in two.</div><p>@0 x"
        "<aside id=a><p>@0 FIRST note<p>@0 SECOND part</aside><section><p id=b>@0 THIRD note<p id=c>@0 UNMARKED note",
        "FIRST SECOND THIRD",
    ),
    "a term stays with its description": ("service", "<dl><dt>@0 TERM<dd>PROSE</dl>", "TERM"),
    "a description stays with its term": (
        "service",
        "<dl><dt>@90 TERM<dd>@0 TEXT</dl>" + "<p>@0 end</p>" * 60,
        "TERM TEXT",
    ),
    "a heading or a lead-in stays with what follows": (
        "article",
        "<div><h2>@0 HEAD</h2>PROSE<p>@0 x</p></div><div><p>@0 RUN:</p>PROSE</div>",
        "HEAD RUN",
    ),
    "a heading goes with all that it heads": ("article", "PROSE<h2>@90 MORE</h2><p>@0 x</p>", ""),
    "an indented block keeps its item": (
        "article",
        "<ul><li>@0 OUTER<ul><li><p>@0 INNER</p>PROSE</ul></ul>",
        "INNER",
    ),
    "a picture needs more than a text": ("service", 'PROSE<p><img alt="@70 PICTURE"></p><p>@70 TEXT</p>', "TEXT"),
    "a menu needs more than a text": ("service", "<nav>@70 MENU</nav><p>@70 TEXT</p>PROSE" + "<p>x" * 40, "TEXT"),
    "a short page stays whole": ("service", "<p>@90 text</p><p>@0 LINE</p><nav>@0 MENU</nav>", "LINE"),
    "a picture that says its card's title goes": (
        "service",
        'PROSE<p><img alt="@90 POT"></p><h3>@90 POT</h3>PROSE',
        "POT",
    ),
    "a dialog goes": ("service", "<dialog open><p>@99 ASK</p></dialog><p>@60 TEXT</p>", "TEXT"),
    "a second layout goes": (
        "service",
        "PROSE<p class=a>@90 ONCE {0}</p><p class=b>@90 ONCE {0}</p>".format("and again " * 5),
        "ONCE",
    ),
    "remarks under an article go": ("article", "PROSE<div class=comments><p>@90 REMARK</p></div>", ""),
    "teasers after an article go": (
        "article",
        "PROSE" + cards("<h3><a href=/{0}>@90 {0}</a></h3><p>@90 TEASER", 1, 2, 3),
        "",
    ),
    "a shelf stays": (
        "listing",
        "PROSE<div>" + cards("<a href=/{0}>@0 POT</a><p>@0 £{0}</p>", *range(5)) + "</div>",
        "POT POT POT POT POT",
    ),
    "a product's name and price stay": ("product", "<h1>@0 NAME</h1><p>@0 x</p><p>@0 £4 NOW</p>PROSE", "NAME NOW"),
    "a short reply stays, with its author": (
        "forum",
        "<div class=post><p class=author>@0 OWL</p><div class=text>PROSE</div></div>"
        "<div class=post><p class=author>@0 WREN</p><div class=text><p>@0 NO</p></div></div>",
        "OWL WREN NO",
    ),
    "a table of contents stays on a page that is mostly that": (
        "documentation",
        "<h1>@90 Book</h1><ol>" + "<li><a href=/a>@0 CH of the book</a>" * 4 + "</ol><p><a href=/>@0 END</a></p>",
        "CH CH CH CH",
    ),
}


@pytest.mark.parametrize(("kind", "markup", "expected"), RULES.values(), ids=RULES)
def test_rule(kind, markup, expected):
    assert kept(kind, markup) == expected


def test_a_model_refuses_to_load_beside_other_features():
    parameters = shipped_model().parameters
    renamed = replace(parameters.second, features=["colour", *parameters.second.features[1:]])
    with pytest.raises(ValueError, match=r"other features \(colour, size\)"):
        Model(replace(parameters, second=renamed))
