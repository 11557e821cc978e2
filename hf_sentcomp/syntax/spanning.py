"""From scores for every arc to a tree."""

from collections.abc import Sequence

import numpy as np

from hf_sentcomp.syntax.tree import ROOT


def spanning_tree(arcs: np.ndarray, leaves: list[int]) -> list[int]:
    """Each word's head, from `arcs` of shape (words, 1 + words) whose column 0 is the root. `leaves` head nothing.

    Each word takes its best head. Words that this leaves in a cycle or under a second root are joined to the tree by
    the change that loses least.
    """
    scores = arcs.copy()
    if len(leaves) < len(arcs):
        scores[:, [leaf + 1 for leaf in leaves]] = scores[leaves, 0] = -1e9
    heads = (scores.argmax(1) - 1).tolist()
    if heads.count(ROOT) == 1 and len(_below(heads.index(ROOT), heads)) == len(heads):
        return heads

    losses = scores.max(1, keepdims=True) - scores
    root = int(np.lexsort((-scores[:, 0], losses[:, 0]))[0])
    heads[root] = ROOT
    while len(joined := _below(root, heads)) < len(heads):
        loose = _tops(heads, set(joined))
        row, column = divmod(int(losses[loose][:, np.add(joined, 1)].argmin()), len(joined))
        heads[loose[row]] = joined[column]
    return heads


def _below(root: int, heads: list[int]) -> list[int]:
    children: list[list[int]] = [[] for _ in range(len(heads) + 1)]
    for word, head in enumerate(heads):
        children[head].append(word)
    found = [root]
    for word in found:
        found += children[word]
    return found


def _tops(heads: list[int], joined: set[int]) -> list[int]:
    """The words outside the tree that are a root or in a cycle: those that climbing never leaves behind."""
    words = set(range(len(heads))) - joined
    while (above := {word if heads[word] == ROOT else heads[word] for word in words}) != words:
        words = above
    return sorted(words)


def as_tree(heads: Sequence[int], leaves: list[int]) -> list[int]:
    """The tree nearest to the `heads` of some other parser, which may have cycles, several roots or none."""
    arcs = -np.abs(np.subtract.outer(np.arange(len(heads)), np.arange(-1, len(heads)))).astype(float)
    arcs[range(len(heads)), np.add(heads, 1)] = 1
    np.fill_diagonal(arcs[:, 1:], -np.inf)
    return spanning_tree(arcs, leaves)
