"""Fits the whole model. Each part learns from what the part before it says of sites that it has not seen."""

from dataclasses import replace

import numpy as np

from quoth.conversion.html.content.context import context_columns
from quoth.conversion.html.content.features import describe
from quoth.conversion.html.content.forest import Forest
from quoth.conversion.html.content.model import Parameters
from quoth.conversion.html.content.words import Lexicon
from training.examples import Example
from training.lexicon import Words
from training.trees import fit_forest

INNER_FOLDS = 4
FIRST_TREES = 60
SECOND_TREES = 120


def fit(words: Words, chosen: list[int]) -> Parameters:
    """Learns from the `chosen` ones of `words.examples`, and from no other."""
    examples = {index: words.examples[index] for index in chosen if any(words.examples[index].weights)}
    folds = {index: example.fold(INNER_FOLDS, "inner") for index, example in examples.items()}
    others = [[index for index in examples if folds[index] != fold] for fold in range(INNER_FOLDS)]

    lexicons = [Lexicon(words.fit(indices)) for indices in others]
    pages = {i: describe(e.layout, e.about, e.url, lexicons[folds[i]]) for i, e in examples.items()}
    own = {index: page.columns for index, page in pages.items()}

    firsts = [_forest(examples, own, indices, FIRST_TREES) for indices in others]
    chances = {index: firsts[folds[index]].predict(own[index]) for index in examples}
    with_context = {i: own[i] + context_columns(e.layout.pieces, pages[i], chances[i]) for i, e in examples.items()}

    examples = {i: replace(e, weights=reweigh(e, pages[i].sizes, chances[i])) for i, e in examples.items()}
    everything = list(examples)
    return Parameters(
        words.fit(everything),
        _forest(examples, own, everything, FIRST_TREES),
        _forest(examples, with_context, everything, SECOND_TREES),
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


def _forest(examples: dict[int, Example], columns: dict[int, list[bytes]], indices: list[int], trees: int) -> Forest:
    rows = [np.frombuffer(b"".join(columns[i]), np.uint8).reshape(len(columns[i]), -1).T for i in indices]
    labels = np.concatenate([examples[index].labels for index in indices])
    weights = np.concatenate([examples[index].weights for index in indices])
    return fit_forest(np.concatenate(rows), labels, weights, trees)
