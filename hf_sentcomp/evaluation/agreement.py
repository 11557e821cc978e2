"""Agreement between two sets of labels."""

from collections import Counter
from collections.abc import Hashable, Sequence


def cohen_kappa(first: Sequence[Sequence[Hashable]], second: Sequence[Sequence[Hashable]]) -> float:
    """Cohen's κ over all the tokens of two labellings, each a list of labels for each sentence."""
    if len(first) != len(second):
        raise ValueError(f"one set has {len(first)} sentences and the other {len(second)}: label the same sentences")
    for number, (ours, theirs) in enumerate(zip(first, second, strict=True), 1):
        if len(ours) != len(theirs):
            raise ValueError(f"sentence {number} has {len(ours)} labels in one set and {len(theirs)} in the other")
    pairs = [pair for ours, theirs in zip(first, second, strict=True) for pair in zip(ours, theirs, strict=True)]
    ours_used, theirs_used = (Counter(pair[side] for pair in pairs) for side in (0, 1))
    if len(ours_used | theirs_used) < 2:
        raise ValueError("κ is undefined unless at least two different labels are used")
    by_chance = sum(count * theirs_used[label] for label, count in ours_used.items()) / len(pairs) ** 2
    observed = sum(ours == theirs for ours, theirs in pairs) / len(pairs)
    return (observed - by_chance) / (1 - by_chance)
