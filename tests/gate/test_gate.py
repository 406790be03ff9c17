"""Whole files beside their expected output, so that any change of behaviour shows as a diff.

`NAME.expected.md` is the main content of `NAME.html` or `NAME.pdf`, followed by what was dropped. `NAME.answers.md` has
the result of each query in `NAME.queries`. `scripts/regenerate` rewrites both.
"""

from pathlib import Path

import pytest

import quoth

HERE = Path(__file__).parent
INPUTS = sorted(path for path in HERE.glob("*/*") if path.suffix in (".html", ".pdf"))
# Small enough that the ranking, not the budget, decides what is shown.
BUDGET = 700
FACTS = ("title", "author", "date", "updated", "next_page")


def name_of(path):
    return f"{path.parent.name}/{path.name}"


def convert(path):
    return quoth.convert(path.read_bytes(), url=f"https://{path.parent.name}.example/{path.name}")


@pytest.mark.parametrize("path", INPUTS, ids=name_of)
def test_a_file_converts_as_expected(path, expect):
    document = convert(path)
    facts = [f"{name}: {value}" for name in FACTS if (value := getattr(document, name))]
    dropped = "\n".join(block.text for block in document.blocks if block.dropped)
    parts = ["\n".join([*facts, *document.notes]), document.markdown, dropped and f"<!-- dropped -->\n\n{dropped}"]
    expect(path.with_suffix(".expected.md"), "\n\n".join(filter(None, parts)) + "\n")


@pytest.mark.parametrize("path", [path for path in INPUTS if path.with_suffix(".queries").exists()], ids=name_of)
def test_queries_are_answered_as_expected(path, expect):
    document = convert(path)
    queries = path.with_suffix(".queries").read_text(encoding="utf-8").splitlines()
    results = [f"<!-- {query} -->\n\n{quoth.read(document, query, max_chars=BUDGET)}\n" for query in queries]
    expect(path.with_suffix(".answers.md"), "\n".join(results))
