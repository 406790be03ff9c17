"""Load the data sets and score a converter on them. Standard library only.

pages = load("mixed")
score("mixed", pages, [quoth.convert(p["body"], p["content_type"], p["url"]).markdown for p in pages])
"""

import gzip
import html
import json
import os
import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import Any

Label = dict[str, Any]
ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("BENCHMARK_DATA", ROOT.parent / "shared" / "data"))
LINK_TARGET = re.compile(r"\]\((?:[^()\s]|\([^()\s]*\))*(?: \"[^\"]*\")?\)")
ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
BROKEN = re.compile(r"(?<=[a-z])-\s+(?=[a-z])")
IDEOGRAPH = "\u3040-\u30ff\u3400-\u9fff"
TOKEN = re.compile(rf"[{IDEOGRAPH}]|[^\W_{IDEOGRAPH}]+")
FRAME = (
    "<!doctype html><html><head>{head}<title>Garden notes</title></head><body>"
    '<header><nav><a href="/">Home</a> <a href="/shop">Shop</a> <a href="/about">About</a></nav></header>'
    '{body}<footer><a href="/terms">Terms</a> All rights reserved.</footer></body></html>'
)
PROSE = (
    "<p>A small pump can lift water from a rain barrel to the highest bed in a garden. It should stand on a level "
    "base, out of the sun, with its inlet a hand above the bottom so that it draws no silt. Most faults come from air "
    "in the line, a blocked filter or a tired seal, and each can be put right in a few minutes with ordinary tools.</p>"
)
CLOSING = (
    "<p>Check the whole system once a month in the growing season, and again before it is put away for the winter.</p>"
)


def load(name: str, root: Path = DATA) -> list[Label]:
    """Each page's label, with its bytes under "body"."""
    if not (root / name).exists():
        raise SystemExit(f"No data set in {root / name}. Set BENCHMARK_DATA; docs/data.md says how to build the sets.")
    with gzip.open(root / name / "labels.jsonl.gz", "rt", encoding="utf-8") as lines:
        labels = [{"url": None, **json.loads(line)} for line in lines]
    for label in labels:
        label["body"] = gzip.decompress((root / name / "pages" / f"{label['id']}.gz").read_bytes())
    return labels


def load_cases(path: Path = ROOT / "tests" / "cases" / "html.toml") -> list[Label]:
    """The small cases, each built into a whole page. Check one with `failures`."""
    cases = []
    for name, case in tomllib.loads(path.read_text(encoding="utf-8")).items():
        body = (
            case.get("body") or f"<main><article><h1>Garden pumps</h1>PROSE{case['inside']}{CLOSING}</article></main>"
        )
        page = FRAME.format(head=case.get("head", ""), body=body.replace("PROSE", PROSE))
        usual = {
            "id": name,
            "url": "https://garden.example/page",
            "content_type": "text/html; charset=utf-8",
            "must_not": [],
        }
        cases.append({**usual, **case, "body": page.encode(case.get("encoding", "utf-8"))})
    return cases


def load_reading_cases(path: Path = ROOT / "tests" / "cases" / "reading.toml") -> list[Label]:
    """The small cases of reading, each with its file. Check one with `failures`."""
    return [
        {"id": name, "url": f"https://docs.example/{name}", "view": "page", "must_not": [], **case}
        | {"body": (path.with_suffix("") / case.get("file", name)).read_bytes()}
        for name, case in tomllib.loads(path.read_text(encoding="utf-8")).items()
    ]


def plain(markdown: str) -> str:
    """Without link targets, escapes and emphasis marks: the labels have none, and they should cost nothing."""
    return re.sub(r"[*`\[\]]|~~", "", ESCAPE.sub(r"\1", LINK_TARGET.sub("]", markdown)))


def words(text: str) -> list[str]:
    """A soft hyphen parts no word, whether the label or the tool has kept it."""
    return re.findall(r"\w+", text.replace("\xad", "").lower())


def tokens(text: str) -> list[str]:
    return TOKEN.findall(unicodedata.normalize("NFKC", plain(text)).lower())


def answered(question: Label, output: str) -> bool:
    """Whether the answer, in its own context, is in what the model would see."""
    seen = f" {' '.join(tokens(output))} "
    return any(f" {evidence} " in seen for evidence in question["evidence"])


def overlap(truth: Iterable[object], output: Iterable[object]) -> tuple[float, float]:
    """Precision and recall of two multisets."""
    wanted, got = Counter(truth), Counter(output)
    if not wanted or not got:
        return (1.0, 1.0) if wanted == got else (0.0, 0.0)
    shared = (wanted & got).total()
    return shared / got.total(), shared / wanted.total()


def f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def shingles(words: Sequence[str]) -> list[tuple[str, ...]]:
    return [tuple(words[i : i + 4]) for i in range(max(1, len(words) - 3))] if words else []


def mixed(pages: list[Label], outputs: list[str]) -> dict[str, float]:
    """Word F1 of each page, averaged; and the share of pages that lose over half their words."""
    pairs = [
        overlap(words(page["text"]), words(plain(output)))
        for page, output in zip(pages, outputs, strict=True)
        if page["text"].strip()
    ]
    return {"f1": fmean(f1(*pair) for pair in pairs), "lost": fmean(recall < 0.5 for _, recall in pairs)}


def manuals(pages: list[Label], outputs: list[str]) -> dict[str, float]:
    """The share of pages that lack over 2% of their content's words; and the mean precision."""
    pairs = [overlap(tokens(page["text"]), tokens(output)) for page, output in zip(pages, outputs, strict=True)]
    return {"holed": fmean(recall < 0.98 for _, recall in pairs), "precision": fmean(p for p, _ in pairs)}


def articles(pages: list[Label], outputs: list[str]) -> dict[str, float]:
    """F1 of the mean precision and mean recall of four-word runs."""
    pairs = [
        overlap(shingles(re.findall(r"\w+", page["text"])), shingles(re.findall(r"\w+", plain(output))))
        for page, output in zip(pages, outputs, strict=True)
    ]
    return {"f1": f1(fmean(p for p, _ in pairs), fmean(r for _, r in pairs))}


def multilingual(pages: list[Label], outputs: list[str]) -> dict[str, float]:
    """F1 over snippets that must be there ("with") and must not ("without")."""
    found = wrong = wanted = 0
    for page, output in zip(pages, outputs, strict=True):
        seen = " ".join(plain(output).split())
        found += sum(" ".join(plain(s).split()) in seen for s in page["with"])
        wrong += sum(" ".join(plain(s).split()) in seen for s in page["without"])
        wanted += len(page["with"])
    return {"f1": f1(found / max(1, found + wrong), found / wanted)}


def neighbours(markdown: str) -> list[tuple[str, str]]:
    """Pairs of cells side by side, from pipe tables and HTML tables alike."""
    rows = [re.split(r"(?<!\\)\|", line) for line in markdown.splitlines() if line.lstrip().startswith("|")]
    rows += [re.split(r"<t[dh]\b[^>]*>", row) for row in re.findall(r"<tr\b[^>]*>(.*?)</tr>", markdown, re.DOTALL)]
    cells = ([text for cell in row if (text := " ".join(tokens(untagged(cell))))] for row in rows)
    return [pair for row in cells for pair in pairwise(row)]


def untagged(text: str) -> str:
    return html.unescape(re.sub(r"</?[a-z]+\b[^<>]*>", " ", text))


def pdf(pages: list[Label], outputs: list[str]) -> dict[str, float]:
    """Text: F1 of four-word runs, which needs the reading order. Tables: F1 of neighbouring cells.

    Words that are broken at a line's end are joined on both sides.
    """
    both = [(BROKEN.sub("", page["text"]), BROKEN.sub("", output)) for page, output in zip(pages, outputs, strict=True)]
    return {
        "text": fmean(f1(*overlap(*(shingles(tokens(untagged(side))) for side in pair))) for pair in both),
        "tables": fmean(f1(*overlap(*map(neighbours, pair))) for pair in both if neighbours(pair[0])),
    }


def metadata(pages: list[Label], found: list[Label]) -> dict[str, float]:
    """For each field: the share of pages that have it on which it is right; and of those answered, the share wrong."""

    def agrees(field: str, wanted: str, got: str) -> bool:
        if field == "date":
            return wanted[:10] == got[:10] or tokens(wanted) == tokens(got)
        one, other = (set(tokens(side)) - {"by", "and"} for side in (wanted, got))
        return one == other or (field == "author" and bool(one and other) and (one <= other or other <= one))

    result = {}
    for field in ("title", "author", "date"):
        both = [(page[field], facts[field]) for page, facts in zip(pages, found, strict=True) if page[field]]
        right = [agrees(field, wanted, got) for wanted, got in both if got]
        result |= {field: sum(right) / len(both), f"wrong {field}": 1 - fmean(right)}
    return result


def failures(case: Label, output: str) -> list[str]:
    """What is wrong with the output for one of the cases. The patterns are regular expressions."""
    missing = [f"missing {p}" for p in case["must"] if not re.search(p, output, re.MULTILINE)]
    long = [f"{len(output)} characters"] * (len(output) > case.get("longest", len(output)))
    return missing + long + [f"has {p}" for p in case["must_not"] if re.search(p, output, re.MULTILINE)]


def score(name: str, pages: list[Label], outputs: list[str]) -> dict[str, float]:
    scorers = {"mixed": mixed, "manuals": manuals, "articles": articles, "multilingual": multilingual, "pdf": pdf}
    return scorers[name](pages, outputs)
