"""How often the answer reaches the model within a budget, at what cost, and how fast.

`--plot` redraws the figure in the docs, and `--no-times` leaves out the timing.
"""

import dataclasses
import os
import sys
from pathlib import Path
from statistics import fmean

import quoth
from benchmarks import score
from benchmarks.bm25 import Bm25
from benchmarks.harness import median_ms, table
from benchmarks.score import ROOT

SETS = {
    "natural-questions": "Natural Questions",
    "squad": "SQuAD",
    "covid-qa": "COVID-QA",
    "drcd": "DRCD (Chinese)",
    "man-pages": "Man pages",
}
MANUALS = Path(os.environ.get("BENCHMARK_MANUALS", "/usr/share/doc"))
BUDGETS = (500, 1000, 2000, 4000, 6000, 10_000, 20_000)
CUTS = (*BUDGETS, 64_000)

METHODS = ("quoth, with a query", "plain BM25", "plain cutting")
COLOURS = ("#0b6bcb", "#d08a1d", "#8a8a8a")

Curves = tuple[list[float], list[float], list[float]]
"""For each of the methods, the share of answers kept at each size."""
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


def by_query(questions: Questions, budget: int | None) -> tuple[float, float]:
    """The share of answers kept, and the mean length of a result."""
    results = [(question, str(quoth.read(d, question["query"], max_chars=budget))) for d, question in questions]
    return fmean(score.answered(*result) for result in results), fmean(len(text) for _, text in results)


def kept_by_bm25(questions: Questions) -> list[float]:
    """At each of the budgets."""
    indexes = {key: Bm25(document.markdown) for key, document in {id(d): d for d, _ in questions}.items()}
    ranked = [(indexes[id(d)], indexes[id(d)].ranked(question["query"]), question) for d, question in questions]
    return [fmean(score.answered(q, index.within(order, size)) for index, order, q in ranked) for size in BUDGETS]


def kept_by_cutting(questions: Questions, size: int) -> float:
    return fmean(score.answered(question, document.markdown[:size]) for document, question in questions)


def plot(curves: dict[str, Curves], costs: dict[str, dict]) -> None:
    import matplotlib.pyplot as plt
    from matplotlib.ticker import PercentFormatter

    figure = plt.figure(figsize=(2.3 * len(costs), 5.8), layout="constrained")
    upper, lower = figure.subfigures(2, 1)
    bars, lines = upper.subplots(1, len(costs), sharey=True), lower.subplots(1, len(costs), sharey=True)
    for bar_axis, axis, (name, tools) in zip(bars, lines, costs.items(), strict=True):
        drawn = bar_axis.bar(
            [tool.replace("server-", "server-\n") for tool in tools],
            [c.characters for c in tools.values()],
            color=COLOURS,
        )
        bar_axis.bar_label(drawn, [f"{c.characters:,.0f}\n{c.calls:.1f} calls" for c in tools.values()], fontsize=8)
        bar_axis.set(title=name, ymargin=0.2)
        bar_axis.tick_params(labelsize=8)
        for sizes, kept, colour, label in zip((BUDGETS, BUDGETS, CUTS), curves[name], COLOURS, METHODS, strict=True):
            axis.plot(sizes, kept, "o-", color=colour, markersize=3, label=label)
        axis.set(xscale="log", ylim=(0, 1.03))
        axis.set_xticks((500, 2000, 6000, 20_000, 64_000), ("500", "2k", "6k", "20k", "64k"), fontsize=8)
        axis.minorticks_off()
        axis.grid(alpha=0.25)
        for either in (bar_axis, axis):
            either.spines[["top", "right"]].set_visible(False)
    bars[0].set_ylabel("Characters to get an answer")
    lines[0].yaxis.set_major_formatter(PercentFormatter(1))
    lines[0].set_ylabel("Answers kept")
    lines[0].legend(loc="lower right", fontsize=8, frameon=False)
    lower.supxlabel("Budget, in characters", fontsize=10)
    figure.savefig(ROOT / "docs" / "answers.png", dpi=100)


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


def answers_kept(sets: dict[str, Questions]) -> dict[str, Curves]:
    curves, rows = {}, []
    for name, questions in sets.items():
        ranked, plain = [by_query(questions, size)[0] for size in BUDGETS], kept_by_bm25(questions)
        curves[name] = ranked, plain, (cut := [kept_by_cutting(questions, size) for size in CUTS])
        kept, length = by_query(questions, None)
        pairs = (" / ".join(f"{curve[BUDGETS.index(size)]:.1%}" for size in (2000, 4000)) for curve in curves[name])
        rows.append((name, len(questions), *pairs, f"{cut[CUTS.index(20_000)]:.1%}", f"{kept:.1%} in {length:,.0f}"))
    header = ("Set", "Questions", "quoth", "Plain BM25", "Plain cutting", "Cut at 20,000", "quoth with no `max_chars`")
    table("Answers kept in 2,000 / 4,000 characters", header, rows)
    return curves


def main() -> None:
    from benchmarks import answer_cost

    sets = {title: labelled(name) for name, title in SETS.items()}
    if manuals := on_manuals():
        sets["Manuals"] = manuals
    curves = answers_kept(sets)
    costs = answer_cost.costs({title: score.load(name) for name, title in SETS.items()})
    rows = (
        (name, *(f"{c.characters:,.0f}; {c.calls:.2f}; {c.answered:.0%}" for c in tools.values()))
        for name, tools in costs.items()
    )
    table("Characters; calls; share answered in the end", ("Set", *answer_cost.TOOLS), rows)
    if "--no-times" not in sys.argv:
        speed(sets["Natural Questions"])
    if "--plot" in sys.argv:
        plot(curves, costs)


if __name__ == "__main__":
    main()
