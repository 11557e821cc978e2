"""How much of a score, or of a difference between two systems, is the luck of the test set."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from hf_sentcomp.evaluation.statistics import Statistics

RESAMPLES = 1000
SEED = 0


class Comparison(TypedDict):
    difference: float
    interval: tuple[float, float]
    p_value: float


def confidence_intervals(statistics: Statistics) -> dict[str, tuple[float, float]]:
    """The 95% percentile bootstrap interval of each score."""
    return dict(zip(statistics.scores(), _central(_bootstrap(statistics)), strict=True))


def compare(system: Statistics, baseline: Statistics) -> dict[str, Comparison]:
    """Each score of `system` minus that of `baseline`, on the same sentences.

    The interval is a paired bootstrap. The p-value is two-sided, by approximate randomisation (Riezler and Maxwell
    2005): the two outputs for each sentence are swapped at random.
    """
    ours, theirs = system.values.mean(0), baseline.values.mean(0)
    gaps = (baseline.values - system.values) / len(system)
    rng = np.random.default_rng(SEED)
    shifts = np.array([(rng.random(len(system)) < 0.5) @ gaps for _ in range(RESAMPLES)])
    by_chance = _score_rows(system, ours + shifts) - _score_rows(system, theirs - shifts)
    observed = np.subtract(*_score_rows(system, [ours, theirs]))
    as_large = (np.abs(by_chance) >= np.abs(observed) - 1e-12).sum(0)  # rounding must not break a tie
    intervals = _central(_bootstrap(system) - _bootstrap(baseline))
    return {
        name: Comparison(difference=float(difference), interval=interval, p_value=(int(count) + 1) / (RESAMPLES + 1))
        for name, difference, interval, count in zip(system.scores(), observed, intervals, as_large, strict=True)
    }


def _bootstrap(statistics: Statistics) -> np.ndarray:
    """(resamples, scores). The fixed seed draws the same sentences for every system, which pairs them."""
    rng, size = np.random.default_rng(SEED), len(statistics)
    draws = (np.bincount(rng.integers(size, size=size), minlength=size) for _ in range(RESAMPLES))
    return _score_rows(statistics, [counts @ statistics.values / size for counts in draws])


def _score_rows(statistics: Statistics, means: Sequence[np.ndarray] | np.ndarray) -> np.ndarray:
    return np.array([list(statistics.scores(row).values()) for row in means])


def _central(samples: np.ndarray) -> list[tuple[float, float]]:
    return [(low, high) for low, high in np.percentile(samples, [2.5, 97.5], axis=0).T.tolist()]
