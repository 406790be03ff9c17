import pytest

import quoth

URL = "https://kiln.example/guide/firing"
PROSE = (
    "<p>A kiln should climb slowly for the first two hours, while the last water leaves the clay. Thick pots need "
    "longer than thin ones, and a pot that still feels cold against the cheek is not yet dry enough to fire.</p>"
    "<p>Once the ware glows a dull red, the danger of steam is past, and the burners can be opened further. Keep "
    "notes of each firing, because no two kilns behave alike, and the weather changes the draught of all of them.</p>"
)
MENU = "".join(
    f'<li><a href="/{name}">{name.title()} department</a></li>' for name in ("clay", "glaze", "tools", "kilns")
)
FRAME = (
    "<!doctype html><html><head><title>Firing</title>{head}</head><body>"
    '<header class="site-header"><nav><ul class="menu">{menu}</ul></nav></header>{body}'
    '<footer class="site-footer"><a href="/terms">Terms of sale</a> All rights reserved.</footer></body></html>'
)


@pytest.fixture(scope="session")
def convert():
    """Converts markup as it is."""
    return lambda markup, url=URL: quoth.convert(f"<!doctype html>{markup}".encode(), "text/html; charset=utf-8", url)


@pytest.fixture(scope="session")
def markdown(convert):
    """The Markdown of all that is visible, whatever the content model makes of it."""
    return lambda markup: quoth.document.join(convert(markup).blocks)


@pytest.fixture(scope="session")
def site(convert):
    """Converts a body between a site's menu and footer. PROSE stands for two paragraphs, each numbered."""

    def build(body, head=""):
        first, *rest = body.split("PROSE")
        body = first + "".join(PROSE.replace("<p>", f"<p>Step {n}: ") + after for n, after in enumerate(rest))
        return convert(FRAME.format(head=head, menu=MENU, body=body))

    return build
