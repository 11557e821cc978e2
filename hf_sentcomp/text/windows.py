"""Windows over a sentence that is longer than the encoder."""

from collections.abc import Iterator, Sequence

from hf_sentcomp.text.words import fold

# Where a clause is likeliest to end, best first. Without punctuation, a conjunction is the best sign.
_AFTER = {**dict.fromkeys(".!?;…", 4), **dict.fromkeys(":—–", 3), ",": 2}
_BEFORE = frozenset(["and", "but", "so", "then", "и", "а", "но", "потом"])


def windows(words: Sequence[str], sizes: Sequence[int], room: int) -> Iterator[slice]:
    """Cut `words` into runs whose `sizes` sum to at most `room`, at the best break in the second half of each run."""
    start = 0
    if sum(sizes) > room:
        used = 0
        for end, size in enumerate(sizes):
            while used + size > room:
                cuts = range(end, (start + end) // 2, -1)
                cut = max(cuts, key=lambda cut: _AFTER.get(words[cut - 1], 0) + (fold(words[cut]) in _BEFORE))
                yield slice(start, cut)
                start, used = cut, sum(sizes[cut:end])
            used += size
    if words:
        yield slice(start, len(words))
