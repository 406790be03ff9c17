"""Rebuilds the content model, or prints its scores on sites that it was not trained on."""

import argparse
import os
import sys
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Sums then come out the same every time.

import msgspec

from benchmarks import score
from benchmarks.harness import table
from quoth.conversion.html import parse
from quoth.conversion.html.content.model import PATH, Model
from quoth.document import Document
from training import manuals
from training.examples import MANUALS, MORE_MANUALS, SETS, Example, charset_of, load_examples

OLDEST_PYTHON = (3, 12)  # That of the NumPy in requirements.txt.


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("task", choices=["manuals", "build", "validate"])
    parser.add_argument("--folds", type=int, default=5, help="how many parts the sites are split in (default: 5)")
    arguments = parser.parse_args()
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Training needs Python 3.12 or later, with training/requirements.txt. The model was built on 3.13.")
    if arguments.task == "manuals" or not MORE_MANUALS.exists():
        manuals.build(MORE_MANUALS)
    if arguments.task == "manuals":
        return
    from training.fit import fit
    from training.lexicon import Words

    words = Words(load_examples())
    if arguments.task == "build":
        parameters = fit(words, list(range(len(words.examples))))
        size = Path(PATH).write_bytes(msgspec.msgpack.encode(parameters))
        print(f"Wrote {size:,} bytes to {PATH}, with {parameters.thresholds}")
        return
    found = []
    for fold in range(arguments.folds):
        # Every part of the model is fitted without the sites that it then converts.
        model = Model(fit(words, [i for i, e in enumerate(words.examples) if e.fold(arguments.folds) != fold]))
        held_out = (e for e in words.examples if e.fold(arguments.folds) == fold and not e.is_copy)
        found += [(e, parse(e.page["body"], charset_of(e.page), e.url, model)) for e in held_out]
    _report(found, arguments.folds)


def _report(found: list[tuple[Example, Document]], folds: int) -> None:
    rows = []
    for source in SETS:
        of_source = [(example.page, document) for example, document in found if example.source == source]
        for kind in [None, *sorted({page["kind"] for page, _ in of_source if "kind" in page})]:
            chosen = [(page, document.markdown) for page, document in of_source if kind in (None, page.get("kind"))]
            scores = score.score("manuals" if source in MANUALS else source, *map(list, zip(*chosen, strict=True)))
            rows.append((f"{source}: {kind}" if kind else source, len(chosen), _figures(scores)))
        if source == "mixed":
            facts = [{"title": d.title, "author": d.author, "date": d.date} for _, d in of_source]
            rows.append(("mixed: facts", len(facts), _figures(score.metadata([page for page, _ in of_source], facts))))
    table(f"Cross-validated by site, {folds} folds", ["Set", "Pages", "Scores"], rows)


def _figures(scores: dict[str, float]) -> str:
    return ", ".join(f"{name} {value:.3f}" for name, value in scores.items())


if __name__ == "__main__":
    main()
