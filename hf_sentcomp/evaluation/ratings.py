"""What filled rating sheets say: each system's mean, how far the raters agree, and which differences are real."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import fmean
from typing import Any

import numpy as np
from scipy import stats

from hf_sentcomp.evaluation.rating_sheets import CRITERIA, KeyRow


def summarize_ratings(
    key: Sequence[KeyRow], sheets: Mapping[str, Mapping[str, Mapping[str, int]]]
) -> dict[str, dict[str, list[dict[str, Any]]]]:
    """The "systems", "agreement" and "comparisons" under each criterion. `sheets` has `read_sheet` for each rater."""
    summary = {}
    for criterion in CRITERIA:
        raters = {rater: sheet[criterion] for rater, sheet in sheets.items()}
        # The sentence is the unit: two raters of one sentence are not two samples of a system.
        systems: dict[str, dict[str, float]] = defaultdict(dict)
        for item, sentence, system in key:
            if given := [grades[item] for grades in raters.values() if item in grades]:
                systems[system][sentence] = fmean(given)
        summary[criterion] = {
            "systems": [
                {"system": name, "mean": fmean(means.values()), "sentences": len(means)}
                for name, means in systems.items()
            ],
            "agreement": [{"raters": [a, b], **_agreement(raters[a], raters[b])} for a, b in combinations(raters, 2)],
            "comparisons": [
                {"systems": [a, b], **_comparison(systems[a], systems[b])} for a, b in combinations(systems, 2)
            ],
        }
    return summary


def _agreement(first: Mapping[str, int], second: Mapping[str, int]) -> dict[str, Any]:
    """Pearson's r, which is None if either rater gave every shared item the same grade."""
    ours, theirs = _shared(first, second)
    varies = len(set(ours)) > 1 and len(set(theirs)) > 1
    return {"pearson": float(stats.pearsonr(ours, theirs).statistic) if varies else None, "items": len(ours)}


def _comparison(first: Mapping[str, float], second: Mapping[str, float]) -> dict[str, Any]:
    """Wilcoxon's signed-rank test, two-sided, on the sentences that were rated for both."""
    differences = np.subtract(*_shared(first, second)).round(9)  # equal differences must tie in rank
    return {
        "difference": float(differences.mean()) if differences.size else None,
        "p_value": float(stats.wilcoxon(differences).pvalue) if differences.any() else 1.0,
        "sentences": differences.size,
    }


def _shared(first: Mapping[str, float], second: Mapping[str, float]) -> tuple[list[float], list[float]]:
    both = [name for name in first if name in second]
    return [first[name] for name in both], [second[name] for name in both]
