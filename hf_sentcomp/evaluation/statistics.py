"""Statistics for each sentence, and the corpus scores that follow from their means.

As in sacrebleu, one pass over the text then serves sentence scores, corpus scores and every resample.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from hf_sentcomp.evaluation.scores import label_f1

LABEL_COUNTS = ("tokens", "kept", "gold_kept", "both_kept")
CHECKED = "checked_"


@dataclass(frozen=True)
class Statistics:
    """`values` is (sentences, columns), with `names` for the columns."""

    names: tuple[str, ...]
    values: np.ndarray

    @classmethod
    def from_columns(cls, columns: Mapping[str, np.ndarray]) -> "Statistics":
        return cls(tuple(columns), np.column_stack(list(columns.values())))

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, name: str) -> np.ndarray:
        return self.values[:, self.names.index(name)]

    def scores(self, means: np.ndarray | None = None) -> dict[str, float]:
        """The corpus scores of these sentences, or of a resample whose columns have the given `means`."""
        # A resample's means are differences, which leave a residue where a count should be zero.
        means = self.values.mean(0) if means is None else np.where(np.abs(means) < 1e-12, 0.0, means)
        scores = dict(zip(self.names, means.tolist(), strict=True))
        _pool_labels(scores, "")
        if (accepted := scores.get("syntax_pass")) is not None:
            _pool_labels(scores, CHECKED)
            for name in (f"{CHECKED}word_f1", f"{CHECKED}slahan_f1"):
                scores[name] = scores[name] / accepted if accepted else 0.0
        return scores


def _pool_labels(scores: dict[str, float], prefix: str) -> None:
    """Label F1 is taken over all the corpus's tokens at once: it is not a mean of the sentences' F1."""
    f1 = label_f1(*(scores.pop(prefix + name) for name in LABEL_COUNTS))
    scores |= {f"{prefix}label_f1": f1.weighted, f"{prefix}keep_f1": f1.keep, f"{prefix}delete_f1": f1.delete}
