"""Labels for the punctuation of a pair whose words were resolved."""

from collections.abc import Sequence

from hf_sentcomp.text.words import is_punctuation

_PLAIN = dict.fromkeys(["«", "»", "“", "”", "„", "``", "''"], '"') | dict.fromkeys(["–", "—", "−", "--"], "-")
_CLOSERS = {'"': '"', "(": ")", "[": "]"}


def plain_marks(words: Sequence[str]) -> list[str]:
    """`words` with one kind of quotation mark and of dash, as a headline often has other kinds than its article."""
    return [_PLAIN.get(word, word) for word in words]


def label_marks(words: Sequence[str], target: Sequence[str], links: dict[int, int], kept: Sequence[int]) -> list[int]:
    """Labels for all of `words`, given `kept` and `links` (target to source), which count no punctuation.

    A mark stays if the target has it after the same word, or if it stands among words that were put back. Quotes and
    brackets stay in pairs, if something between them does.
    """
    words, target = plain_marks(words), plain_marks(target)
    wanted: set[tuple[int | None, str]] = set()
    j = -1
    for word in target:
        if is_punctuation(word):
            wanted.add((links.get(j), word))
        else:
            j += 1

    labels: list[int] = []
    opened: list[int] = []
    i = last_kept = -1
    for word in words:
        if not is_punctuation(word):
            i += 1
            last_kept = i if kept[i] else last_kept
            labels.append(kept[i])
        elif opened and word == _CLOSERS[words[opened[-1]]]:
            start = opened.pop()
            labels[start] = int(
                any(labels[start:]) and (word == '"' or word in target or any(labels[start - 1 : start]))
            )
            labels.append(labels[start])
        elif word in _CLOSERS:
            opened.append(len(labels))
            labels.append(0)
        else:
            asked = (last_kept, word) in wanted and any(kept[i + 1 :])
            restored = all(kept[max(i, 0) : i + 2]) and not {i, i + 1} <= set(links.values())
            labels.append(int(asked or restored))
            wanted.discard((last_kept, word))
    return labels
