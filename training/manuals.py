"""Builds the `more-manuals` set from Debian's documentation packages. Their markup alone says what is content."""

import gzip
import json
import random
import subprocess
import tempfile
from pathlib import Path

import turbohtml

from quoth.conversion.html import fragment
from quoth.document import join
from quoth.links import plain_text
from training.examples import scrambled

PAGES = 12
SIZES = range(3000, 250_000)
MIN_WORDS = 30
# Package: the element that holds the content, and what in it is navigation.
PACKAGES = {
    "borgbackup-doc": ("#right-column", ".rst-footer-buttons, ol.breadcrumb, nav"),
    "cppreference-doc-en-html": ("#content", ".t-navbar, .printfooter, #catlinks, #siteSub, #contentSub"),
    "debian-reference-en": ("body", ".navheader, .navfooter"),
    "erlang-doc": ("#container > #content", ".footer"),
    "exim4-doc-html": ("#content", ".previous_page, .next_page, .toc_page"),
    "ffmpeg-doc": ("body:has(> .contents)", "#top, address.footer, .navpath, #MSearchSelectWindow"),
    "gap-doc": ("body:has(.chlinktop)", "[class^=chlink], .foot, #mathjaxlink"),
    "ghc-doc": ("#package-header ~ #content", "#synopsis"),
    "gnuplot-doc": ("body", ".navigation"),
    "gradle-doc": ("main", "nav"),
    "ikiwiki": ("#content", "nav"),
    "libboost1.74-doc": ("body:has(.spirit-nav)", "body > table, .spirit-nav"),
    "libeigen3-doc": ("#doc-content", "#MSearchSelectWindow"),
    "libgtk-4-doc": ("section#main", "nav"),
    "libvirt-doc": ("main", "nav"),
    "lilypond-doc-html": ("#main:has(~ #tocframe)", ".nav_table, #footer"),
    "mkdocs-doc": ("[role=main]", "nav"),
    "nodejs-doc": ("#apicontent", "nav"),
    "ntpsec-doc": ("body:has(#content)", "#footer"),
    "postgresql-doc-15": ("body", ".navheader, .navfooter"),
    "python-django-doc": ("#yui-main", "nav"),
    "python-sqlalchemy-doc": ("#docs-body", "nav"),
    "python3.11-doc": ("div.body", "nav"),
    "qtbase5-doc-html": (".mainContent", "nav"),
    "racket-doc": (".maincolumn", ".navsettop, .navsetbottom, .versionbox"),
    "rust-doc": ("#main-content", "nav"),
    "sqlite3-doc": ("body:has(> .nosearch)", "body > .nosearch"),
    "swi-prolog-doc": ("body", ".navigate"),
    "tomcat10-docs": ("#mainRight #content", "nav"),
    "valgrind": ("body > div:is(.chapter, .book, .article, .sect1)", "nav"),
    "yard-doc": ("#main > #content", "nav"),
}


def build(folder: Path) -> None:
    """Needs `apt-get` and `dpkg`. The published figures are for Debian 12."""
    (folder / "pages").mkdir(parents=True, exist_ok=True)
    labels = []
    for package, (content, navigation) in PACKAGES.items():
        for number, (page, text) in enumerate(_pages(package, content, navigation)):
            for kind, body in ("plain", page), ("scrambled", scrambled(page)):
                name = f"{package}-{number}-{kind}.html"
                (folder / "pages" / f"{name}.gz").write_bytes(gzip.compress(body, mtime=0))
                labels.append({"id": name, "content_type": "text/html", "kind": kind, "text": text})
    lines = "".join(json.dumps(label) + "\n" for label in labels)
    (folder / "labels.jsonl.gz").write_bytes(gzip.compress(lines.encode(), mtime=0))


def _pages(package: str, content: str, navigation: str) -> list[tuple[bytes, str]]:
    with tempfile.TemporaryDirectory() as work:
        subprocess.run(["apt-get", "download", "-qq", package], cwd=work, check=True, stderr=subprocess.DEVNULL)
        subprocess.run(["dpkg", "-x", *Path(work).glob("*.deb"), "."], cwd=work, check=True)
        paths = sorted(path for path in Path(work).rglob("*.html") if path.is_file() and path.stat().st_size in SIZES)
        random.Random(package).shuffle(paths)
        found = []
        for path in paths:
            page = path.read_bytes()
            text = _content(page, content, navigation)
            if len(text.split()) >= MIN_WORDS:
                found.append((page, text))
            if len(found) == PAGES:
                break
        return found


def _content(page: bytes, content: str, navigation: str) -> str:
    tree = turbohtml.parse(page, detect_encoding=True)
    element = tree.select_one(content)
    if element is None:
        return ""
    element.remove(navigation)
    styles = "".join(style.html for style in tree.select("head style"))
    return plain_text(join(fragment(styles + element.html, None)))
