"""Where a paragraph's sentences begin."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

import sentencex

from hf_sentcomp.text.markup import Kind
from hf_sentcomp.text.words import Word, encodable, language_of

_INNER_STOP = re.compile(r"[.!?…。！？](?:[^\w\s]{0,9}+\s|[*_<{]|(?<=[。！？]).)")
# The library would not split inside quotation marks, however many sentences they hold.
_QUOTES = str.maketrans(dict.fromkeys('"“”„«»\r\n', " "))
_ENDS_IN_STOP = re.compile(r"[.!?…:](?:[^\w\s]|</\w+>)*\Z")
_BLOCK_TAG = re.compile(r"<(?:p|div|li|t[dh]|d[td]|blockquote)\b", re.IGNORECASE)
_SUBTITLE_WIDTH = 45


def sentence_starts(
    text: str, tokens: Sequence[Word], kinds: Sequence[Kind], lines: Sequence[tuple[int, int]]
) -> list[int]:
    """The index of each sentence's first token. `lines` are the spans of the paragraph's lines in `text`."""
    found = {0}
    if len(lines) > 1:
        offsets = [token.start for token in tokens]
        found.update(bisect_left(offsets, start) for start in _unwrapped_lines(text, lines))
    if "<" in text:
        found.update(index for index, token in enumerate(tokens) if _BLOCK_TAG.match(token.text))
    if _INNER_STOP.search(text):
        found.update(_after_stops(text, tokens, kinds))
    return sorted(found - {len(tokens)})


def _after_stops(text: str, tokens: Sequence[Word], kinds: Sequence[Kind]) -> Iterator[int]:
    plain = list(encodable(text).translate(_QUOTES))
    for (_, start, end), kind in zip(tokens, kinds, strict=True):
        if kind in (Kind.TAG, Kind.ATOM):
            plain[start:end] = (" " if kind is Kind.TAG else "X") * (end - start)
    ends = [token.end for token in tokens]
    for sentence in sentencex.get_sentence_boundaries(language_of(token.text for token in tokens), "".join(plain)):
        end = sentence["start_index"] + len(sentence["text"].rstrip())
        last = bisect_left(ends, end)
        if last == len(tokens) or ends[last] != end:
            continue
        first = last + 1
        while first < len(tokens) and tokens[first].start == ends[first - 1] and kinds[first] is not Kind.WORD:
            first += 1  # closing quotes and tags
        if first < len(tokens) and (tokens[last].text in ".。" or _may_begin(tokens, kinds, first)):
            yield first


def _may_begin(tokens: Sequence[Word], kinds: Sequence[Kind], first: int) -> bool:
    """After an abbreviation, or the "!" of a quotation, only a capital shows that a new sentence has begun."""
    words = (tokens[index].text for index in range(first, len(tokens)) if kinds[index] is Kind.WORD)
    return not next(words, "")[:1].islower()


def _unwrapped_lines(text: str, lines: Sequence[tuple[int, int]]) -> Iterator[int]:
    """The starts of lines that follow a break made on purpose, as in a list of headlines, not by wrapping."""
    contents = [text[start:end] for start, end in lines]
    width = max(map(len, contents))
    has_stop = _ENDS_IN_STOP.search(contents[-1][-20:]) is not None
    for (above, below), (start, _) in zip(pairwise(contents), lines[1:], strict=True):
        fill = (len(above) + 1 + len(below.partition(" ")[0])) / max(width, 1)
        lower = below.lstrip("\"'«“(*_")[:1].islower()
        if has_stop:
            wrapped = lower or fill > 0.7 or width <= _SUBTITLE_WIDTH
        else:
            wrapped = lower and (fill > 1 or not contents[0].islower())
        if not wrapped and not above.endswith(","):
            yield start
