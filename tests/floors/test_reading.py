"""Reading scores may rise, but not fall. Raise a floor with its figure in docs/benchmarks.md."""

import pytest

from benchmarks import reading, score
from benchmarks.reading_cost import cost, mean_of, quoth_results

pytestmark = pytest.mark.skipif(not (score.DATA / "man-pages").exists(), reason="needs the data sets")

# The share of answers kept at 2,000, at 4,000 and with no `max_chars`; and the mean length of that last result.
FLOORS = {
    "natural-questions": (0.762, 0.867, 0.876, 4650),
    "squad": (0.961, 0.976, 0.974, 2480),
    "covid-qa": (0.842, 0.905, 0.892, 2840),
    "drcd": (0.988, 0.996, 0.996, 1340),
    "man-pages": (0.725, 0.797, 0.775, 2710),
    "manuals": (0.857, 0.952, 0.929, 3530),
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


def test_what_an_answer_on_a_man_page_costs():
    mean = mean_of(cost(q, quoth_results(document, q["query"])) for document, q in reading.labelled("man-pages"))
    assert (mean.characters < 6700, mean.calls < 1.7, mean.answered) == (True, True, 1)
