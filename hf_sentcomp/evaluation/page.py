"""The HTML report: one file with no scripts, which needs no network."""

import base64
from itertools import groupby
from typing import Any

import jinja2
import numpy as np

from hf_sentcomp.evaluation import plots
from hf_sentcomp.evaluation.report import GOLD, Report
from hf_sentcomp.evaluation.text_scores import find_deletion
from hf_sentcomp.syntax.evaluator import MAX_TREE_DISTANCE
from hf_sentcomp.text.words import language_of, split_words, word_texts

MAX_SENTENCES = 2000  # beyond this a browser takes seconds to lay the page out


def render_page(report: Report) -> str:
    """The table, the plots, and the sentences from the first system's worst word F1 to its best."""
    first = report.statistics[report.first]
    figures = {"Word F1 against rate": plots.f1_against_rate(report)}
    if "tree_distance" in first.names:
        figures["Tree distance"] = plots.tree_distances(report)
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template("page.html.jinja").render(
        report=report,
        figures={title: base64.b64encode(svg.encode()).decode() for title, svg in figures.items()},
        sentences=[_sentence(report, row) for row in np.argsort(first["word_f1"], kind="stable")[:MAX_SENTENCES]],
        max_distance=MAX_TREE_DISTANCE,
    )


def _sentence(report: Report, row: int) -> dict[str, Any]:
    source = report.scorer.sources[row]
    words = split_words(source)
    tokens = [word.text for word in words]
    golds = [(text, find_deletion(tokens, word_texts(text))) for text in report.scorer.references[row]]
    kept_by_any = set().union(*(deletion.kept for _, deletion in golds))
    kept_by_all = kept_by_any.intersection(*(deletion.kept for _, deletion in golds))

    def line(name: str, text: str, **scores: float) -> dict[str, Any]:
        kept, extractive = find_deletion(tokens, word_texts(text))
        pieces, end = [], 0
        marks = [(i in kept, i not in kept_by_any if i in kept else i in kept_by_all) for i in range(len(words))]
        for (stays, wrong), group in groupby(zip(marks, words, strict=True), key=lambda pair: pair[0]):
            stretch = [word for _, word in group]
            pieces.append((source[end : stretch[0].start], source[stretch[0].start : stretch[-1].end], stays, wrong))
            end = stretch[-1].end
        return {"name": name, "pieces": pieces, "rewritten": None if extractive else text, **scores}

    lines = []
    for name, outputs in report.systems.items():
        statistics = report.statistics[name]
        scores = {key: statistics[key][row] for key in ("word_f1", "tree_distance") if key in statistics.names}
        lines.append(line(name, outputs[row], **scores))
    lines += [line(GOLD, text) for text, _ in golds]
    return {"number": row + 1, "language": language_of(tokens), "lines": lines}
