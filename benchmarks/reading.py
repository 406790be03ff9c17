"""How often the answer reaches the model within a budget, and how fast. `--plot` redraws the curve in the docs."""

import dataclasses
import os
import sys
from pathlib import Path
from statistics import fmean

import quoth
from benchmarks import score
from benchmarks.harness import median_ms, table
from benchmarks.score import ROOT

SETS = {"natural-questions": "Natural Questions", "squad": "SQuAD", "covid-qa": "COVID-QA", "drcd": "DRCD (Chinese)"}
MANUALS = Path(os.environ.get("BENCHMARK_MANUALS", "/usr/share/doc"))
BUDGETS = (500, 1000, 2000, 4000, 6000, 10_000, 20_000)
CUTS = (*BUDGETS, 64_000)

Questions = list[tuple[quoth.Document, dict]]


def labelled(name: str) -> Questions:
    documents = [(quoth.convert(page["body"], page["content_type"]), page) for page in score.load(name)]
    return [(document, question) for document, page in documents for question in page["questions"]]


def on_manuals() -> Questions:
    rows = [line.split("\t") for line in Path(__file__).with_name("manuals.tsv").read_text().splitlines()[1:]]
    pages = {page for page, _, _ in rows if (MANUALS / page).exists()}
    documents = {
        page: quoth.convert((MANUALS / page).read_bytes(), url=f"https://docs.example/{page}") for page in pages
    }
    return [
        (documents[page], {"query": query, "evidence": [" ".join(score.tokens(answer))]})
        for page, query, answer in rows
        if page in pages
    ]


def kept_by_query(questions: Questions, budget: int) -> float:
    return fmean(score.answered(q, str(quoth.read(d, q["query"], max_chars=budget))) for d, q in questions)


def kept_by_cutting(questions: Questions, size: int) -> float:
    return fmean(score.answered(question, document.markdown[:size]) for document, question in questions)


def plot(curves: dict[str, tuple[list[float], list[float]]]) -> None:
    import matplotlib.pyplot as plt
    from matplotlib.ticker import PercentFormatter

    figure, axes = plt.subplots(1, len(curves), figsize=(2.5 * len(curves), 3), sharey=True, layout="constrained")
    for axis, (name, (ranked, cut)) in zip(axes, curves.items(), strict=True):
        axis.plot(BUDGETS, ranked, "o-", color="#0b6bcb", markersize=4, label="quoth, with a query")
        axis.plot(CUTS, cut, "o-", color="#8a8a8a", markersize=4, label="plain cutting")
        axis.set(xscale="log", ylim=(0, 1.03), title=name)
        axis.set_xticks((500, 2000, 6000, 20_000, 64_000), ("500", "2k", "6k", "20k", "64k"))
        axis.minorticks_off()
        axis.grid(alpha=0.25)
        axis.spines[["top", "right"]].set_visible(False)
    axes[0].yaxis.set_major_formatter(PercentFormatter(1))
    axes[0].set_ylabel("Answers kept")
    axes[0].legend(loc="lower right", fontsize=8, frameon=False)
    figure.supxlabel("Characters given to the model", fontsize=10)
    figure.savefig(ROOT / "docs" / "answers.png", dpi=110)


def speed(questions: Questions) -> None:
    blocks = [block for document in dict((id(d), d) for d, _ in questions).values() for block in document.blocks]  # noqa: C402
    queries = [question["query"] for _, question in questions[::12]]
    rows = []
    for size in (100_000, 500_000, 5_000_000):
        taken, length = [], 0
        while length < size:
            taken.append(blocks[len(taken) % len(blocks)])
            length += len(taken[-1].text) + 2
        document = quoth.Document(tuple(taken))
        first = [median_ms(lambda q=q, d=document: quoth.read(dataclasses.replace(d), q), 3) for q in queries]
        again = [median_ms(lambda q=q, d=document: quoth.read(d, q), 3) for q in queries]
        rows.append((f"{size:,}", f"{fmean(first):.1f}", f"{max(first):.1f}", f"{fmean(again):.1f}"))
    table("Time of a query, ms", ("Characters", "First, mean", "First, slowest query", "Later, mean"), rows)


def main() -> None:
    sets = {title: labelled(name) for name, title in SETS.items()}
    if manuals := on_manuals():
        sets["Manuals"] = manuals
    curves = {
        name: (
            [kept_by_query(questions, size) for size in BUDGETS],
            [kept_by_cutting(questions, size) for size in CUTS],
        )
        for name, questions in sets.items()
    }
    shown, cuts = (2000, 4000, 6000), (4000, 20_000, 64_000)
    table(
        "Answers kept",
        ("Set", "Questions", *(f"quoth at {size:,}" for size in shown), *(f"Cut at {size:,}" for size in cuts)),
        (
            (
                name,
                len(sets[name]),
                *(f"{ranked[BUDGETS.index(size)]:.1%}" for size in shown),
                *(f"{cut[CUTS.index(size)]:.1%}" for size in cuts),
            )
            for name, (ranked, cut) in curves.items()
        ),
    )
    speed(sets["Natural Questions"])
    if "--plot" in sys.argv:
        plot(curves)


if __name__ == "__main__":
    main()
