"""Fits the linear models over words."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate

import numpy as np
from scipy import optimize, sparse, special

from quoth.conversion.html.content.columns import SHARES
from quoth.conversion.html.content.structure import WRAPPER_SHARE
from quoth.conversion.html.content.words import KINDS, Weights, declared_words, name_words, opening_words
from quoth.conversion.html.layout import MAX_NAME
from training.examples import Example

# A word that fewer sites use would be learned by heart.
MIN_SITES = {"names": 6, "text": 10, "kinds": 5}
# A word that says less is not worth the time to add it up.
MIN_SCORE = 2
PENALTY = {"names": 2.0, "text": 0.5, "kinds": 15.0}


class Words:
    """The words of all examples, counted once. A fit uses the vocabulary and the labels of the chosen ones only."""

    def __init__(self, examples: list[Example]) -> None:
        self.examples = examples
        self.numbers: dict[str, int] = defaultdict(lambda: len(self.numbers))
        names = [self._names(example) for example in examples]
        text = [self._openings(example) for example in examples]
        kinds = [self._rows([sorted(_page_words(example))]) for example in examples]
        self.matrices = {"names": names, "text": text, "kinds": kinds}
        for matrix in (*names, *text, *kinds):
            matrix.resize((matrix.shape[0], len(self.numbers)))
        self.words = np.array(list(self.numbers), dtype=object)

    def fit(self, chosen: list[int]) -> Weights:
        examples = [self.examples[index] for index in chosen]
        labels = np.concatenate([example.labels for example in examples])
        # The root evens out long and short blocks: words tell most about short ones.
        roots = [np.sqrt(example.weights) for example in examples]
        # A page of many blocks mostly repeats the same names.
        usual = np.median([page.sum() for page in roots])
        weights = np.concatenate([page * np.sqrt(usual / page.sum()) for page in roots]) / 4
        fitted = {}
        for part in "names", "text":
            words, matrix = self._common(part, chosen)
            values = np.rint(
                16 * _logistic(matrix[weights > 0], labels[weights > 0], weights[weights > 0], PENALTY[part])
            )
            scores = sorted(zip(words, values, strict=True))
            fitted[part] = {word: int(value) for word, value in scores if abs(value) >= MIN_SCORE}
        words, matrix = self._common("kinds", chosen)
        kinds = np.array([example.kind for example in examples])
        columns = [
            _logistic(matrix, kinds == kind, np.ones(len(kinds)), PENALTY["kinds"], bias=False) for kind in KINDS
        ]
        table = np.clip(np.rint(128 * np.array(columns).T) + 128, 0, 255).astype(np.uint8)
        telling = np.abs(table.astype(int) - 128).max(axis=1) > 2
        return Weights(**fitted, kinds=dict(sorted(zip(words[telling], map(bytes, table[telling]), strict=True))))

    def _common(self, part: str, chosen: list[int]) -> tuple[np.ndarray, sparse.csr_matrix]:
        by_site = defaultdict(set)
        for index in chosen:
            by_site[self.examples[index].site].update(np.unique(self.matrices[part][index].indices).tolist())
        sites = Counter(word for words in by_site.values() for word in words)
        common = sorted(word for word, count in sites.items() if count >= MIN_SITES[part])
        return self.words[common], sparse.vstack([self.matrices[part][index] for index in chosen], "csr")[:, common]

    def _rows(self, rows: Iterable[list[str]]) -> sparse.csr_matrix:
        numbered = [[self.numbers[word] for word in words] for words in rows]
        flat = [number for row in numbered for number in row]
        starts = [0, *accumulate(map(len, numbered))]
        return sparse.csr_matrix((np.ones(len(flat), np.float32), flat, starts), (len(numbered), len(self.numbers) + 1))

    def _openings(self, example: Example) -> sparse.csr_matrix:
        pieces = example.layout.pieces
        return self._rows(opening_words(piece.plain for piece in pieces)[: len(pieces)])

    def _names(self, example: Example) -> sparse.csr_matrix:
        """For each block, which words name the elements around it, wrappers of the page aside."""
        pieces = example.layout.pieces
        text = [0, *accumulate(len(piece.plain) + piece.tally.code + piece.tally.unread + 1 for piece in pieces)]
        spans = [
            (name, start, end)
            for _, name, start, end in example.layout.regions
            if SHARES * (text[end] - text[start]) // text[-1] < WRAPPER_SHARE
        ]
        spans += [(p.tally.names[:MAX_NAME], index, index + 1) for index, p in enumerate(pieces) if p.tally.names]
        held = [index for _, start, end in spans for index in range(start, end)]
        starts = [0, *accumulate(end - start for _, start, end in spans)]
        holds = sparse.csr_matrix((np.ones(len(held), np.float32), held, starts), (len(spans), len(pieces)))
        return (holds.T @ self._rows(name_words(name for name, _, _ in spans)[: len(spans)])).tocsr().sign()


def _page_words(example: Example) -> set[str]:
    names = {name for _, name, _, _ in example.layout.regions}
    names.update((piece.tally.names or "")[:MAX_NAME] for piece in example.layout.pieces)
    return declared_words(example.about.kinds, example.url).union(*name_words(names))


def _logistic(
    matrix: sparse.csr_matrix, labels: np.ndarray, weights: np.ndarray, penalty: float, *, bias: bool = True
) -> np.ndarray:
    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        slopes = values[1:] / spread
        odds = matrix @ slopes.astype(np.float32) + values[0] * bias / 30
        errors = weights * (special.expit(odds) - labels)
        total = weights @ (np.logaddexp(0, odds) - labels * odds) + penalty * slopes @ slopes / 2
        gradient = (matrix.T @ errors.astype(np.float32) + penalty * slopes) / spread
        return total, np.concatenate(([errors.sum() * bias / 30], gradient))

    # Common words have far steeper slopes than rare ones. Evening that out saves most of the iterations.
    spread = np.sqrt(matrix.multiply(matrix).T @ weights / 8 + penalty)
    found = optimize.minimize(loss, np.zeros(matrix.shape[1] + 1), jac=True, method="L-BFGS-B", options={"maxiter": 30})
    return found.x[1:] / spread
