"""The best subtrees under several limits at once."""

import math
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np

from hf_sentcomp.decoding.knapsack import Tree, best_within

# The integer program's time grows quickly with its size.
_EXACT_NODES = 400


class Limit(NamedTuple):
    """The kept nodes' costs, given tree by tree, must sum to between `least` and `most`."""

    costs: Sequence[Sequence[int]]
    most: float
    least: int = 0

    def spent(self, kept: Sequence[Sequence[bool]]) -> int:
        return sum(cost for cost, stays in zip(chain(*self.costs), chain(*kept), strict=True) if stays)


def best_under(trees: Sequence[Tree], limits: Sequence[Limit]) -> list[list[bool]]:
    """The best subtrees under upper `limits`. Nearly always one limit decides, and its own optimum is the answer."""
    for limit in limits:
        kept = best_within(trees, limit.costs, int(limit.most))
        if all(other is limit or other.spent(kept) <= other.most for other in limits):
            return kept
    if sum(len(tree.values) for tree in trees) <= _EXACT_NODES and (exact := solve_exactly(trees, limits)):
        return exact
    # Charge each node the greatest share that it takes of any limit, which keeps within them all.
    scale = int(max(limit.most for limit in limits))
    rates = [scale / max(limit.most, 0.5) for limit in limits]
    costs = [
        [
            max(math.ceil(cost * rate) for cost, rate in zip(node, rates, strict=True))
            for node in zip(*tree, strict=True)
        ]
        for tree in zip(*(limit.costs for limit in limits), strict=True)
    ]
    return best_within(trees, costs, scale)


def solve_exactly(trees: Sequence[Tree], limits: Sequence[Limit]) -> list[list[bool]] | None:
    """The best subtrees as an integer program, or None if no choice meets the `limits`."""
    from scipy.optimize import Bounds, LinearConstraint, milp  # takes half a second, which most runs are spared
    from scipy.sparse import eye_array

    starts = list(accumulate((len(tree.values) for tree in trees), initial=0))
    parents = [start + max(parent, 0) for start, tree in zip(starts, trees, strict=False) for parent in tree.parents]
    nodes = eye_array(starts[-1], format="csr")
    result = milp(
        -np.concatenate([tree.values for tree in trees]),
        integrality=1,
        bounds=Bounds(0, 1),
        constraints=[
            LinearConstraint(nodes - nodes[parents], ub=0),
            *(LinearConstraint(np.concatenate(limit.costs), limit.least, limit.most) for limit in limits),
        ],
        options={"mip_rel_gap": 0},
    )
    return [(result.x[start:end] > 0.5).tolist() for start, end in pairwise(starts)] if result.success else None
