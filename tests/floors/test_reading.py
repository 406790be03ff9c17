"""Reading scores may rise, but not fall. Raise a floor with its figure in docs/benchmarks.md."""

import pytest

from benchmarks import reading, score

pytestmark = pytest.mark.skipif(not (score.DATA / "man-pages").exists(), reason="needs the data sets")

# The share of answers kept at 2,000, at 4,000 and with no `max_chars`; and the mean length of that last result.
FLOORS = {
    "natural-questions": (0.762, 0.876, 0.895, 5000),
    "squad": (0.961, 0.976, 0.978, 3050),
    "covid-qa": (0.842, 0.905, 0.897, 3250),
    "drcd": (0.992, 0.996, 0.996, 3050),
    "man-pages": (0.696, 0.761, 0.768, 3100),
    "manuals": (0.905, 0.952, 0.929, 3200),
}


@pytest.mark.parametrize("name", FLOORS)
def test_answers_kept(name):
    questions = reading.on_manuals() if name == "manuals" else reading.labelled(name)
    if name == "manuals" and len(questions) < 42:
        pytest.skip("needs python3-doc and postgresql-doc-15")
    *floors, longest = FLOORS[name]
    results = [reading.by_query(questions, budget) for budget in (2000, 4000, None)]
    assert [min(round(kept, 3), floor) for (kept, _), floor in zip(results, floors, strict=True)] == floors
    assert results[-1][1] <= longest
