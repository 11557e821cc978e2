"""Needleman-Wunsch alignment of a sentence with its compression, and the keep/delete labels that follow from it."""

from collections.abc import Hashable, Sequence

from hf_sentcomp.text.words import RUN, fold


def align(source: Sequence[Hashable], target: Sequence[Hashable]) -> list[tuple[int, int]]:
    """The `(source index, target index)` pairs of equal items in the best global alignment.

    The best alignment has the most matches, and among those the fewest gaps, so that a repeated "the" is taken from
    the phrase that was kept.
    """
    match = len(target) + 1  # worth more than all the bonuses for adjacent matches together
    columns: dict[Hashable, list[int]] = {}
    for j, item in enumerate(target):
        columns.setdefault(item, []).append(j)

    # Gaps cost nothing, so only matching cells can raise a score. A path is (score, i, j, the path before it).
    best: list[tuple] = [(0,)] * (len(target) + 1)  # the best path within the rows so far and the first j columns
    above: dict[int, tuple] = {}
    for i, item in enumerate(source):
        row = {}
        for j in columns.get(item, ()):
            diagonal = above.get(j - 1)
            if diagonal and diagonal[0] + 1 > best[j][0]:
                row[j] = (diagonal[0] + 1 + match, i, j, diagonal)
            else:
                row[j] = (best[j][0] + match, i, j, best[j])
        for j, path in row.items():
            while j < len(target) and best[j + 1][0] < path[0]:
                best[j + 1] = path
                j += 1
        above = row

    pairs = []
    path = best[-1]
    while path[0]:
        _, i, j, path = path
        pairs.append((i, j))
    return pairs[::-1]


def label_words(words: Sequence[str], compression: Sequence[str]) -> list[int]:
    """1 for each of `words` that the `compression` keeps, else 0.

    Case is ignored, and words are compared by their runs of letters and digits, so "1 1" keeps "1-1" and "Obama" keeps
    "Obama's". A word is kept when at least half of its runs are.
    """
    runs = [_runs(word) for word in words]
    owners = [index for index, parts in enumerate(runs) for _ in parts]
    matched = [0] * len(words)
    for i, _ in align([run for parts in runs for run in parts], [run for word in compression for run in _runs(word)]):
        matched[owners[i]] += 1
    return [int(2 * count >= len(parts)) for count, parts in zip(matched, runs, strict=True)]


def _runs(word: str) -> list[str]:
    return RUN.findall(fold(word)) or [word]
