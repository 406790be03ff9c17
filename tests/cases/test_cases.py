"""Small pages, each with one kind of fault that extractors and readers are known for."""

import pytest

import quoth
from benchmarks import score

KNOWN_READING_FAILURES = """
repeated-notice.html entry-name.html anchor-on-wrapper.html anchor-at-end.html no-subject.html
absent-word.html named-section.md loose-fragment.md named-function.js lines.js pointer.json key-path.json
every-mention.html next-page.html index-row.html bare-heading.html close-names.html forged-notice.html
"""


@pytest.mark.parametrize("case", score.load_cases() + score.load_reading_cases(), ids=lambda case: case["id"])
def test_case(case, request):
    if case["id"] in KNOWN_READING_FAILURES.split():
        request.applymarker(pytest.mark.xfail(strict=True))
    document = quoth.convert(case["body"], case["content_type"], case["url"])
    call = {name: case[name] for name in ("query", "section", "max_chars") if name in case}
    output = str(quoth.read(document, **call)) if case.get("view") == "page" else document.markdown
    assert score.failures(case, output) == [], f"{case['why']}\n{output}"
