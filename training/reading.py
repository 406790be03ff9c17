"""Fits the weights that rank passages for a query: `python -m training.reading`.

A question's passages compete in a softmax, and the weights maximise the chance of those that hold its answer. The
figures printed are for pages that the weights were not fitted on.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import chain

import numpy as np

import quoth
from benchmarks import score
from benchmarks.harness import table
from benchmarks.reading_cost import cost, mean_of, quoth_results
from benchmarks.score import ROOT
from quoth.reading import filling, ranking
from quoth.reading.context import label_spans
from quoth.reading.features import Features, candidates
from quoth.reading.matches import Lookup
from quoth.reading.passages import Passages, passages_of

# Real search queries are the nearest to what agents ask, and the fewest; the Chinese set is answered by any ranking.
SETS = {"natural-questions": 6.0, "squad": 1.0, "covid-qa": 1.0, "drcd": 0.3, "man-pages": 2.5}
BUDGETS = (2000, 4000)
# Values of `filling.LEAST_CHANCE`, to show what stopping sooner or later does.
BARS = (0.01, 0.03, 0.04, 0.1)
FOLDS = 5
PENALTY = 0.002
STEPS = 300
# Every question on a manual page asks for an option, which an agent's need not. Unbounded, the fit learns that any
# other entry is a wrong answer however well it matches.
LIMITS = {
    "entry_option_cover": (0, 7),
    "depth_in_reference": (-0.6, 0),
}
WEIGHTS_FILE = ROOT / "src" / "quoth" / "reading" / "weights.py"


@dataclass(frozen=True)
class Example:
    data_set: str
    fold: int
    document: quoth.Document
    question: dict
    features: np.ndarray
    answers: np.ndarray


def as_shown(passages: Passages, passage: int) -> str:
    """With its label, which may be the answer."""
    spans = sorted({*label_spans(passages, passage, with_opening=True), passages.span(passage)})
    return " ".join(passages.view.text[start:end] for start, end in spans)


def examples() -> list[Example]:
    found = []
    for name in SETS:
        for number, page in enumerate(score.load(name)):
            document = quoth.convert(page["body"], page["content_type"], f"https://docs.example.org/{page['id']}")
            passages = passages_of(document)
            for question in page["questions"]:
                (described,) = candidates(Lookup(question["query"], [(passages, range(len(passages)))]))
                texts = [as_shown(passages, candidate.passage) for candidate in described]
                answers = [score.answered(question, text) for text in texts]
                if not any(answers):  # the answer runs across two passages
                    pairs = [
                        text + passages.text(min(c.passage + 1, len(passages) - 1))
                        for c, text in zip(described, texts, strict=True)
                    ]
                    answers = [score.answered(question, text) for text in pairs]
                features = np.array([candidate.features for candidate in described], float)
                found.append(Example(name, number % FOLDS, document, question, features, np.array(answers)))
    return found


def fit(training: list[Example]) -> list[float]:
    training = [example for example in training if example.answers.any()]
    sizes = {name: sum(example.data_set == name for example in training) for name in SETS}
    importance = np.array([SETS[example.data_set] / sizes[example.data_set] for example in training])
    importance /= importance.sum()
    features = np.vstack([example.features for example in training])
    answers = np.concatenate([example.answers for example in training])
    owner = np.repeat(np.arange(len(training)), [len(example.answers) for example in training])
    weights, momentum, scale = (np.zeros(features.shape[1]) for _ in range(3))
    limits = np.array([LIMITS.get(name, (-np.inf, np.inf)) for name in Features._fields]).T
    for step in range(STEPS):  # Adam
        odds = np.exp(features @ weights)
        among_all = odds / np.bincount(owner, odds)[owner]
        among_answers = odds * answers / np.bincount(owner, odds * answers)[owner]
        gradient = ((among_all - among_answers) * importance[owner]) @ features + PENALTY * weights
        momentum = 0.9 * momentum + 0.1 * gradient
        scale = 0.99 * scale + 0.01 * gradient**2
        weights -= 0.05 * (1 - step / STEPS) * momentum / (np.sqrt(scale) + 1e-8)
        weights = weights.clip(*limits)
    return [round(float(weight), 2) for weight in weights]


def main() -> None:
    labelled, usual_bar = examples(), filling.LEAST_CHANCE
    kept, first, in_all = defaultdict(list), defaultdict(list), defaultdict(list)
    for fold in range(FOLDS):
        ranking.WEIGHTS.update(zip(Features._fields, fit([e for e in labelled if e.fold != fold]), strict=True))
        for example in (e for e in labelled if e.fold == fold):
            name, document, question = example.data_set, example.document, example.question
            for budget in BUDGETS:
                page = quoth.read(document, question["query"], max_chars=budget)
                kept[name, budget].append(score.answered(question, str(page)))
            for bar in BARS:
                filling.LEAST_CHANCE = bar
                opening = next(results := quoth_results(document, question["query"]))
                first[name, bar].append(cost(question, [opening]))
                in_all[name, bar].append(cost(question, chain([opening], results)))
            filling.LEAST_CHANCE = usual_bar
    rows = [(name, *(f"{np.mean(kept[name, budget]):.1%}" for budget in BUDGETS)) for name in SETS]
    table("Answers kept, cross-validated by page", ("Set", *BUDGETS), rows)
    for title, costs, cell in (
        ("The first call", first, "{0.answered:.1%} in {0.characters:,.0f}"),
        ("Characters and calls to get an answer", in_all, "{0.characters:,.0f} in {0.calls:.2f}"),
    ):
        means = {bar: [mean_of(costs[name, bar]) for name in SETS] for bar in BARS}
        rows = [(bar, *map(cell.format, [*of_sets, mean_of(of_sets)])) for bar, of_sets in means.items()]
        table(f"{title}, cross-validated by page", ("Bar", *SETS, "Mean"), rows)
    lines = "".join(f'    "{name}": {weight},\n' for name, weight in zip(Features._fields, fit(labelled), strict=True))
    WEIGHTS_FILE.write_text(f"{WEIGHTS_FILE.read_text().partition('{')[0]}{{\n{lines}}}\n")


if __name__ == "__main__":
    main()
