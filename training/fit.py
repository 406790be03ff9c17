"""Fits the whole model. Each part learns from what the part before it says of sites that it has not seen."""

from dataclasses import replace

import numpy as np

from quoth.conversion.html.content.columns import Columns
from quoth.conversion.html.content.context import context_columns
from quoth.conversion.html.content.features import describe
from quoth.conversion.html.content.forest import Forest
from quoth.conversion.html.content.model import Parameters
from quoth.conversion.html.content.words import Lexicon
from training.examples import MANUALS, Example
from training.lexicon import Words
from training.thresholds import START, Trial, fit_thresholds
from training.trees import fit_forest

INNER_FOLDS = 4
FIRST_TREES = 60
SECOND_TREES = 120


def fit(words: Words, chosen: list[int]) -> Parameters:
    """Learns from the `chosen` ones of `words.examples`, and from no other."""
    examples = {index: words.examples[index] for index in chosen if any(words.examples[index].weights)}
    folds = {index: example.fold(INNER_FOLDS, "inner") for index, example in examples.items()}
    others = [[index for index in examples if folds[index] != fold] for fold in range(INNER_FOLDS)]
    everything = list(examples)

    def held_out(taught: dict[int, Example], columns: dict[int, Columns], trees: int) -> dict[int, list[float]]:
        """The chances of all pages, from forests that learned from `taught` without the page's site."""
        forests = [_forest(taught, columns, [i for i in indices if i in taught], trees) for indices in others]
        return {index: forests[folds[index]].predict(columns[index]) for index in columns}

    lexicons = [Lexicon(words.fit(indices)) for indices in others]
    pages = {i: describe(e.layout, e.about, e.url, lexicons[folds[i]]) for i, e in examples.items()}
    own = {index: page.columns for index, page in pages.items()}
    first = held_out(examples, own, FIRST_TREES)

    both = {i: own[i] | context_columns(e.layout.pieces, pages[i].structure, first[i]) for i, e in examples.items()}
    sizes = {index: page.structure.amounts.sizes for index, page in pages.items()}
    reweighed = {i: replace(e, weights=reweigh(e, sizes[i], first[i])) for i, e in examples.items()}
    looks_like_manual = {index for index, page in pages.items() if START.is_manual(page.kinds)}
    manuals = {i: e for i, e in reweighed.items() if i in looks_like_manual or e.source in MANUALS}
    ordinary = {i: e for i, e in reweighed.items() if e.source not in MANUALS}
    as_manual, as_ordinary = held_out(manuals, both, SECOND_TREES), held_out(ordinary, both, SECOND_TREES)
    second = {index: (as_manual if index in looks_like_manual else as_ordinary)[index] for index in examples}

    return Parameters(
        words.fit(everything),
        _forest(examples, own, everything, FIRST_TREES),
        _forest(ordinary, both, list(ordinary), SECOND_TREES),
        _forest(manuals, both, list(manuals), SECOND_TREES),
        fit_thresholds([Trial(e, pages[i], second[i]) for i, e in examples.items() if not e.is_copy]),
    )


def reweigh(example: Example, sizes: list[int], chances: list[float]) -> list[float]:
    """Better weights, once it is known what a first model makes of the page."""
    weights, labels, size, chance = map(np.array, (example.weights, example.labels, sizes, chances))
    if example.source == "multilingual":
        return example.weights
    # F1 divides by the labelled and the extracted text together, so a block counts less where too much is extracted.
    weights *= min(1, 2 * (labels @ size) / (labels @ size + (chance > 0.3) @ size))
    weights = (weights + np.sqrt(weights * weights.mean())) / 2
    if example.source == "mixed":
        # Its texts often stop before the page's content does, so a label that looks wrong probably is.
        weights *= np.where((labels < 0.5) & (chance > 0.8) & (size > 60), 0.25, 1)
    return weights.tolist()


def _forest(examples: dict[int, Example], columns: dict[int, Columns], indices: list[int], trees: int) -> Forest:
    features = list(columns[indices[0]])
    rows = [np.frombuffer(b"".join(columns[i].values()), np.uint8).reshape(len(features), -1).T for i in indices]
    labels = np.concatenate([examples[index].labels for index in indices])
    weights = np.concatenate([examples[index].weights for index in indices])
    return fit_forest(features, np.concatenate(rows), labels, weights, trees)
