"""The plots of the HTML report, as SVG."""

import io

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from hf_sentcomp.evaluation.baselines import first_words
from hf_sentcomp.evaluation.report import Report
from hf_sentcomp.evaluation.scorer import Scorer
from hf_sentcomp.syntax.evaluator import MAX_TREE_DISTANCE

_GREY = "#666666"
_MAX_DOTS = 1000


def f1_against_rate(report: Report) -> str:
    """Each system with its interval, over the first one's sentences and the curve of the first-words baseline."""
    axes = _axes("Words kept", "Word F1")
    first = report.statistics[report.first]
    dots = np.random.default_rng(0).permutation(len(first))[:_MAX_DOTS]
    axes.scatter(first["word_rate"][dots], first["word_f1"][dots], s=8, color="C0", alpha=0.2, linewidths=0)

    plain = Scorer(report.scorer.sources, report.scorer.references)
    curve = [plain.score(first_words(plain.sources, tenths / 10)) for tenths in range(1, 11)]
    rates, f1s = ([point[key] for point in curve] for key in ("word_rate", "word_f1"))
    handles = {"first words, up to a copy": axes.plot(rates, f1s, color=_GREY)[0]}
    handles["gold rate"] = axes.axvline(first["gold_word_rate"].mean(), color=_GREY, linestyle=":")
    for index, name in enumerate(report.systems):
        result = report.results[name]
        axes.vlines(result["word_rate"], *result["intervals"]["word_f1"], color="black")
        handles[name] = axes.plot(result["word_rate"], result["word_f1"], "o", color=f"C{index}", mec="black")[0]
    axes.set(xlim=(0, 1.03), ylim=(-0.03, 1.03))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return _svg(axes, handles)


def tree_distances(report: Report) -> str:
    """For each distance, the share of sentences within it. At the threshold that is the share that passes."""
    axes = _axes("Tree distance", "Sentences within the distance")
    gold = report.statistics[report.first]["gold_tree_distance"]
    handles = {"gold": axes.ecdf(gold, color=_GREY)}
    handles["evaluator's limit"] = axes.axvline(MAX_TREE_DISTANCE, color=_GREY, linestyle=":")
    for index, name in enumerate(report.systems):
        handles[name] = axes.ecdf(report.statistics[name]["tree_distance"], color=f"C{index}")
    axes.set(xlim=(-0.02, 1), ylim=(0, 1.03))
    return _svg(axes, handles)


def _axes(xlabel: str, ylabel: str) -> Axes:
    axes = Figure(figsize=(5.5, 4.2), layout="constrained").subplots()
    axes.set(xlabel=xlabel, ylabel=ylabel)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _svg(axes: Axes, handles: dict) -> str:
    svg = io.StringIO()
    # Names come from files, where $ is no formula. The salt and the lack of a date make the page reproducible.
    with rc_context({"text.parse_math": False, "svg.hashsalt": "sentcomp"}):
        figure = axes.get_figure(root=True)
        assert figure is not None
        figure.legend(handles.values(), handles, loc="outside lower center", ncols=2, frameon=False)
        figure.savefig(svg, format="svg", metadata={"Date": None})
    return svg.getvalue()
