"""Rebuilds the content model, or prints its scores on sites that it was not trained on."""

import argparse
import os
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Sums then come out the same every time.

import msgspec

from benchmarks import score
from benchmarks.harness import table
from quoth.conversion.html import parse
from quoth.conversion.html.content.model import PATH, Model
from training.examples import SETS, Example, charset_of, load_examples
from training.fit import fit
from training.lexicon import Words


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("task", choices=["build", "validate"])
    parser.add_argument("--folds", type=int, default=5, help="how many parts the sites are split in (default: 5)")
    arguments = parser.parse_args()
    words = Words(load_examples())
    if arguments.task == "build":
        size = Path(PATH).write_bytes(msgspec.msgpack.encode(fit(words, list(range(len(words.examples))))))
        print(f"Wrote {size:,} bytes to {PATH}")
    else:
        _report(words.examples, _held_out_markdown(words, arguments.folds), arguments.folds)


def _held_out_markdown(words: Words, folds: int) -> list[str]:
    """Each page as the product converts it, with a model that was fitted, in every part, without its site."""
    outputs = [""] * len(words.examples)
    for fold in range(folds):
        model = Model(fit(words, [i for i, example in enumerate(words.examples) if example.fold(folds) != fold]))
        for index, example in enumerate(words.examples):
            if example.fold(folds) == fold:
                outputs[index] = parse(example.page["body"], charset_of(example.page), example.url, model).markdown
    return outputs


def _report(examples: list[Example], outputs: list[str], folds: int) -> None:
    kinds = sorted({example.page["kind"] for example in examples if example.source == "mixed"})
    rows = []
    for source, kind in [*((source, None) for source in SETS), *(("mixed", kind) for kind in kinds)]:
        chosen = [i for i, e in enumerate(examples) if e.source == source and kind in (None, e.page.get("kind"))]
        scores = score.score(source, [examples[i].page for i in chosen], [outputs[i] for i in chosen])
        lost = f"{scores['lost']:.1%}" if "lost" in scores else ""
        rows.append((f"{source}: {kind}" if kind else source, len(chosen), f"{scores['f1']:.3f}", lost))
    table(f"Cross-validated by site, {folds} folds", ["Set", "Pages", "F1", "Lose over half"], rows)


if __name__ == "__main__":
    main()
