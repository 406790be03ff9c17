"""Scores on real files may rise, but not fall. Raise a floor with its figure in docs/benchmarks.md."""

import pytest

from benchmarks import documents, score
from quoth import convert

pytestmark = pytest.mark.skipif(not (score.DATA / "pdf").exists(), reason="needs the data sets")


def test_pdf_text_and_tables():
    pages = score.load("pdf")
    found = score.score("pdf", pages, [convert(page["body"]).markdown for page in pages])
    assert found["text"] >= 0.917
    assert found["tables"] >= 0.96


def test_real_files_hold_their_values():
    # Its label asks for a string that is left over in the file, and that no cell shows.
    assert set(documents.failing_files()) <= {"issue_530.xlsx"}
