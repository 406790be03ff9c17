"""Small pages, each with one kind of fault that extractors and readers are known for."""

import pytest

import quoth
from benchmarks import score


@pytest.mark.parametrize("case", score.load_cases() + score.load_reading_cases(), ids=lambda case: case["id"])
def test_case(case):
    document = quoth.convert(case["body"], case["content_type"], case["url"])
    call = {name: case[name] for name in ("query", "section", "max_chars") if name in case}
    output = str(quoth.read(document, **call)) if case.get("view") == "page" else document.markdown
    assert score.failures(case, output) == [], f"{case['why']}\n{output}"
