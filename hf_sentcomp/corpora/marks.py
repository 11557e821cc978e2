"""Labels for punctuation, once the words have theirs."""

from collections.abc import Mapping, Sequence

from hf_sentcomp.text.words import is_punctuation

STOPS = {".", "!", "?"}
_PLAIN = dict.fromkeys(["«", "»", "“", "”", "„", "``", "''"], '"') | dict.fromkeys(["–", "—", "−", "--"], "-")
_CLOSERS = {'"': '"', "(": ")", "[": "]"}


def plain_marks(words: Sequence[str]) -> list[str]:
    """`words` with one kind of quotation mark and of dash, as a headline often has other kinds than its article."""
    return [_PLAIN.get(word, word) for word in words]


def label_marks(
    words: Sequence[str], kept: Sequence[int], target: Sequence[str] = (), links: Mapping[int, int] = {}
) -> list[int]:
    """Labels for all of `words`, given `kept` and `links` (target to source), which count no punctuation.

    A mark stays if the target has it after the same word, or if it stands between kept words that the target does not
    both have. Quotes and brackets stay in pairs, if something between them does. The final stop stays.
    """
    linked = set(links.values())
    wanted = _marks_after(target, links)
    labels: list[int] = []
    opened: list[tuple[str, int]] = []
    i = last_kept = -1
    for word, mark in zip(words, plain_marks(words), strict=True):
        if not is_punctuation(word):
            i += 1
            last_kept = i if kept[i] else last_kept
            labels.append(kept[i])
        elif opened and mark == opened[-1][0]:
            _, start = opened.pop()
            # Brackets go when what they explain does: "the federation (IIHF)" becomes "IIHF".
            labels[start] = int(any(labels[start:]) and (mark == '"' or any(labels[start - 1 : start])))
            labels.append(labels[start])
        elif mark in _CLOSERS:
            opened.append((_CLOSERS[mark], len(labels)))
            labels.append(0)
        else:
            asked = (last_kept, mark) in wanted and any(kept[i + 1 :])
            wanted.discard((last_kept, mark))
            labels.append(int(asked or (all(kept[max(i, 0) : i + 2]) and not {i, i + 1} <= linked)))
    labels[-1] |= words[-1] in STOPS
    return labels


def _marks_after(target: Sequence[str], links: Mapping[int, int]) -> set[tuple[int | None, str]]:
    """Each mark of the target, with the source index of the word before it."""
    marks = set()
    j = -1
    for word, mark in zip(target, plain_marks(target), strict=True):
        if is_punctuation(word):
            marks.add((links.get(j), mark))
        else:
            j += 1
    return marks
