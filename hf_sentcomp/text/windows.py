"""Windows over a sentence that is longer than the encoder."""

from collections.abc import Container, Iterator, Sequence

from hf_sentcomp.text.words import fold

# Where a clause is likeliest to end, best first. Without punctuation, a conjunction is the best sign.
_AFTER = {**dict.fromkeys(".!?;…", 4), **dict.fromkeys(":—–", 3), ",": 2}
_BEFORE = frozenset(["and", "but", "so", "then", "и", "а", "но", "потом"])
# Such a text is really many sentences, and a model keeps about one clause of whatever it is shown.
_WINDOW = 64


def windows(words: Sequence[str], sizes: Sequence[int], room: int, bound: Container[int] = ()) -> Iterator[slice]:
    """Cut `words` if their `sizes` sum to more than `room`, each time at the best break in a window's second half.

    A word in `bound` is parted from the one before it only if there is no other way.
    """

    def quality(cut: int) -> int:
        return _AFTER.get(words[cut - 1], (fold(words[cut]) in _BEFORE) - 5 * (cut in bound))

    start = used = 0
    for end, size in enumerate(sizes if sum(sizes) > room else ()):
        while used + size > min(room, _WINDOW):
            cut = max(range(end, (start + end) // 2, -1), key=quality)
            yield slice(start, cut)
            start, used = cut, sum(sizes[cut:end])
        used += size
    if words:
        yield slice(start, len(words))
