"""Systems and baselines side by side, as data and as a table of text."""

from collections.abc import Mapping, Sequence
from typing import Any

from hf_sentcomp.evaluation.baselines import first_words
from hf_sentcomp.evaluation.inputs import as_texts
from hf_sentcomp.evaluation.scorer import Scorer

GOLD, COPY, FIRST_WORDS = "gold", "copy", "first words"
_TITLES = {
    "word_f1": "word F1",
    "word_rate": "rate in words",
    "char_rate": "rate in characters",
    "slahan_f1": "SLAHAN F1",
    "label_f1": "label F1",
    "keep_f1": "label F1, keep",
    "delete_f1": "label F1, delete",
    "exact_match": "exact match",
    "rouge1": "ROUGE-1",
    "rouge2": "ROUGE-2",
    "rougeL": "ROUGE-L",
    "relation_f1": "relation F1",
    "tree_distance": "tree distance",
    "syntax_pass": "passes the evaluator",
    "checked_word_f1": "with evaluator: word F1",
    "checked_label_f1": "with evaluator: label F1",
    "checked_word_rate": "with evaluator: rate",
}
_COUNTED = {"empty": "empty (count)", "non_extractive": "not a deletion (count)"}


class Report:
    """The scores of `systems`, of copying, and of the first words at the first system's rate.

    Every other column is tested against the first system.
    """

    def __init__(self, scorer: Scorer, systems: Mapping[str, Sequence[str]]) -> None:
        if taken := {COPY, FIRST_WORDS} & set(systems):
            raise ValueError(f"{taken.pop()!r} is the name of a baseline: give the system another name")
        self.scorer = scorer
        self.systems = {name: as_texts(name, outputs, allow_empty=True) for name, outputs in systems.items()}
        self.first = next(iter(systems))
        self.statistics = {name: scorer.statistics(outputs) for name, outputs in systems.items()}
        first = self.statistics[self.first]
        self.statistics[FIRST_WORDS] = scorer.statistics(first_words(scorer.sources, first["word_rate"].mean()))
        self.statistics[COPY] = scorer.statistics(scorer.sources)
        self.results: dict[str, dict[str, Any]] = {
            name: scorer.summarize(statistics, intervals=True, baseline=None if statistics is first else first)
            for name, statistics in self.statistics.items()
        }
        self.signature: str = self.results[self.first]["signature"]

    def table(self) -> list[list[str]]:
        """A header, then a row for each score, in percent."""
        results, first, size = self.results.values(), self.results[self.first], len(self.scorer.sources)
        rows = [["", *self.results, GOLD]]
        for key, title in (_TITLES | _COUNTED).items():
            if key in first:
                scale, digits = (size, 0) if key in _COUNTED else (100, 2)
                values = [*(result[key] for result in results), first.get(f"gold_{key}")]
                rows.append([title, *("" if value is None else f"{scale * value:.{digits}f}" for value in values)])
        intervals = (result["intervals"]["word_f1"] for result in results)
        p_values = (f"{r['comparison']['word_f1']['p_value']:.3f}" if r is not first else "" for r in results)
        rows[2:2] = [
            ["  95% interval", *(f"{100 * low:.1f}-{100 * high:.1f}" for low, high in intervals), ""],
            ["  p against first column", *p_values, ""],
        ]
        return rows


def format_table(rows: Sequence[Sequence[str]]) -> str:
    """Columns padded to line up: the first to the left, the rest to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows)
    return "\n".join(line.rstrip() for line in lines)
