"""The best rooted subtrees under a budget: a tree knapsack, by dynamic programming."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

# So many trees share a budget exactly. More would take quadratic time.
EXACT_TREES = 128


class Tree(NamedTuple):
    """Nodes in preorder, so the root is node 0. A node can be kept only with its parent."""

    parents: Sequence[int]
    values: Sequence[float]


def best_subtree(tree: Tree) -> list[bool]:
    """The subtree of greatest value that holds the root, at any cost."""
    parents, gains = tree.parents, list(tree.values)
    for node in range(len(gains) - 1, 0, -1):
        if gains[node] > 0:
            gains[parents[node]] += gains[node]
    kept = [True]
    for node in range(1, len(gains)):
        kept.append(gains[node] > 0 and kept[parents[node]])
    return kept


def best_within(trees: Sequence[Tree], costs: Sequence[Sequence[int]], capacity: int) -> list[list[bool]]:
    """The subtrees, any of them empty, of greatest total value whose nodes cost `capacity` at most."""
    if len(trees) == 1:
        return [_Table(trees[0], costs[0], capacity).subtree()]
    frontiers = [_Table(tree, cost, capacity).rows[0].copy() for tree, cost in zip(trees, costs, strict=True)]
    shares = _share(frontiers, capacity) if len(trees) <= EXACT_TREES else _share_by_price(frontiers, capacity)
    return [_Table(*problem).subtree() for problem in zip(trees, costs, shares, strict=True)]


class _Table:
    """`rows[node, room]` is the best value from the nodes that follow in preorder, given that `node`'s parent stays."""

    def __init__(self, tree: Tree, costs: Sequence[int], capacity: int) -> None:
        count, width = len(costs), min(capacity, sum(costs)) + 1
        self._costs = costs
        self._after = list(range(1, count + 1))  # the first node past each node's descendants
        self.rows = rows = np.zeros((count + 1, width))
        for node in range(count - 1, -1, -1):
            after, cost, parent = self._after[node], costs[node], tree.parents[node]
            if node and self._after[parent] < after:
                self._after[parent] = after
            rows[node] = rows[after]
            if cost < width:
                reachable = rows[node, cost:]
                np.maximum(reachable, rows[node + 1, : width - cost] + tree.values[node], out=reachable)

    def subtree(self) -> list[bool]:
        kept = [False] * len(self._costs)
        node, room = 0, self.rows.shape[1] - 1
        while node < len(kept):
            if self.rows[node, room] > self.rows[self._after[node], room]:
                kept[node] = True
                node, room = node + 1, room - self._costs[node]
            else:
                node = self._after[node]
        return kept


def _share(frontiers: Sequence[np.ndarray], capacity: int) -> list[int]:
    """Split `capacity` for the greatest sum of `frontier[share]`: a multiple-choice knapsack."""
    width = min(capacity, sum(len(frontier) - 1 for frontier in frontiers)) + 1
    bests = [np.zeros(width)]
    for frontier in frontiers:
        best = bests[-1] + frontier[0]
        for cost in np.flatnonzero(np.diff(frontier[:width]) > 0) + 1:
            np.maximum(best[cost:], bests[-1][: width - cost] + frontier[cost], out=best[cost:])
        bests.append(best)
    shares, room = [], width - 1
    for frontier, before in zip(frontiers[::-1], bests[-2::-1], strict=True):
        offers = frontier[: room + 1]
        shares.append(int(np.argmax(offers + before[room::-1][: len(offers)])))
        room -= shares[-1]
    return shares[::-1]


def _share_by_price(frontiers: Sequence[np.ndarray], capacity: int) -> list[int]:
    """`_share` in linear time, by Lagrangian relaxation. It falls short of the best by less than one tree's value.

    Each tree buys what is worth the price at which the capacity just suffices. The trees that are nearest to another
    choice then share their part, and what is left over, exactly.
    """
    sizes = [len(frontier) for frontier in frontiers]
    starts = np.cumsum([0, *sizes[:-1]])
    values, costs = np.concatenate(frontiers), np.concatenate([np.arange(size) for size in sizes])

    def buy(price: float) -> tuple[np.ndarray, np.ndarray]:
        gains = values - price * costs
        regrets = np.repeat(np.maximum.reduceat(gains, starts), sizes) - gains
        return np.minimum.reduceat(np.where(regrets > 0, capacity, costs), starts), regrets

    low, high = 0.0, float(values.max()) + 1
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if buy(middle)[0].sum() > capacity else (low, middle)
    shares, regrets = buy(high)
    extra = buy(low)[0] - shares  # repeated sentences tie at the price: the first of them get the room
    shares += extra * (np.cumsum(extra) <= capacity - shares.sum())

    regrets[starts + shares] = np.inf
    core = np.argsort(np.minimum.reduceat(regrets, starts), kind="stable")[:EXACT_TREES]
    shares[core] = _share([frontiers[tree] for tree in core], int(capacity - shares.sum() + shares[core].sum()))
    return shares.tolist()
