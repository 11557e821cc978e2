"""A text as one stream of tokens, with its sentences and the marks that depend on them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Self

from hf_sentcomp.options import MAX_TEXT_CHARS, MAX_WORD_CHARS
from hf_sentcomp.text.layout import Block, read_blocks
from hf_sentcomp.text.markup import PAIRED_MARKS, Kind, find_pairs, split_markup
from hf_sentcomp.text.sentences import sentence_starts
from hf_sentcomp.text.words import Word, is_punctuation

CONTENT = (Kind.WORD, Kind.ATOM, Kind.VERBATIM)
_UNBROKEN = re.compile(rf"(?<!\S)\S{{{MAX_WORD_CHARS + 1}}}")


@dataclass
class Source:
    """Between tokens there is only white space and the ">" of quoted lines.

    Attributes:
        sentences: Ranges of tokens, which cover them all. Each has at least one token of `CONTENT`.
        wrappers: For each quote, bracket, tag and list marker, the tokens of which one must stay for it to stay.
    """

    text: str
    tokens: list[Word] = field(default_factory=list)
    kinds: list[Kind] = field(default_factory=list)
    sentences: list[range] = field(default_factory=list)
    wrappers: dict[int, range] = field(default_factory=dict)

    @classmethod
    def from_text(cls, text: str) -> Self:
        if not isinstance(text, str):
            raise TypeError(f"A text must be a str, not {type(text).__name__}: {text!r:.60}")
        check_size(text)
        source = cls(text)
        for block in read_blocks(text):
            if block.verbatim:
                source._add_verbatim(*block.lines[0])
            else:
                source._add_paragraph(block)
        return source

    @classmethod
    def from_tokens(cls, words: Sequence[str]) -> Self:
        """One sentence, whose text is its `words` with a space between them."""
        if not isinstance(words, list | tuple) or not all(isinstance(word, str) and word.strip() for word in words):
            raise TypeError(f"With is_split_into_words, a text must be a list of tokens, none blank: {words!r:.60}")
        source = cls(" ".join(words))
        check_size(source.text)
        start = 0
        for word in words:
            source.tokens.append(Word(word, start, start + len(word)))
            start += len(word) + 1
        source.kinds = _kinds(source.tokens)
        source._close_paragraph(0, [0])
        return source

    def prose(self) -> list[list[int]]:
        """The tokens that a model reads, for each sentence: neither tags nor code."""
        return [
            [token for token in sentence if self.kinds[token] is not Kind.TAG]
            for sentence in self.sentences
            if self.kinds[sentence.start] is not Kind.VERBATIM
        ]

    def gap(self, index: int) -> str:
        """What stands before token `index`, or after the last one."""
        start = self.tokens[index - 1].end if index else 0
        return self.text[start : self.tokens[index].start if index < len(self.tokens) else None]

    def _add_verbatim(self, start: int, end: int) -> None:
        self.sentences.append(range(len(self.tokens), len(self.tokens) + 1))
        self.tokens.append(Word(self.text[start:end], start, end))
        self.kinds.append(Kind.VERBATIM)

    def _add_paragraph(self, block: Block) -> None:
        offset = block.lines[0][0]
        lines = [(start - offset, end - offset) for start, end in block.lines]
        text = self.text[offset : block.lines[-1][1]]
        if len(lines) > 1:  # blank out what begins each further line, such as "> "
            gaps = [" " * (below[0] - above[1]) for above, below in pairwise(lines)]
            text = "".join(gap + text[start:end] for gap, (start, end) in zip(["", *gaps], lines, strict=True))
        tokens: list[Word] = []
        kinds: list[Kind] = []
        for run, kind in split_markup(text):
            tokens += run
            kinds += [kind] if kind else _kinds(run)
        starts = sentence_starts(text, tokens, kinds, lines)

        first = len(self.tokens)
        if marker := self.text[block.start : offset].rstrip():
            self.tokens.append(Word(marker, block.start, block.start + len(marker)))
            self.kinds.append(Kind.TAG)
        starts = [first, *(len(self.tokens) + start for start in starts[1:])]
        self.tokens += [Word(word, start + offset, end + offset) for word, start, end in tokens] if offset else tokens
        self.kinds += kinds
        self._close_paragraph(first, starts)

    def _close_paragraph(self, first: int, starts: list[int]) -> None:
        """Make sentences and wrappers of the tokens from `first` on."""
        tokens, kinds, end = self.tokens, self.kinds, len(self.tokens)
        starts = [start for start, stop in pairwise([*starts, end]) if self._has_content(range(start, stop))]
        if not starts:
            if end > first:
                span = tokens[first].start, tokens[-1].end
                del tokens[first:], kinds[first:]
                self._add_verbatim(*span)
            return
        self.sentences += [range(*bounds) for bounds in pairwise([first, *starts[1:], end])]

        marks = [
            index
            for index in range(first, end)
            if kinds[index] is Kind.TAG or (kinds[index] is Kind.PUNCTUATION and tokens[index].text in PAIRED_MARKS)
        ]
        for opener, closer in find_pairs(self.text, tokens, marks) if marks else ():
            if self._has_content(range(opener, closer)):
                self.wrappers[opener] = self.wrappers[closer] = range(opener, closer)
            else:
                self.wrappers[opener] = self.wrappers[closer] = self._neighbour(opener, first)
        for index in marks:
            if index not in self.wrappers:
                self.wrappers[index] = range(first, end) if kinds[index] is Kind.TAG else self._neighbour(index, first)

    def _has_content(self, tokens: range) -> bool:
        return any(self.kinds[index] in CONTENT for index in tokens)

    def _neighbour(self, index: int, first: int) -> range:
        """The word that a lone mark belongs to: the one it touches, or else the one before it."""
        after, before = range(index + 1, len(self.tokens)), range(index - 1, first - 1, -1)
        opens = self.tokens[index].text in "([«„" or (self.gap(index) and not self.gap(index + 1))
        sides = (after, before) if opens else (before, after)
        near = next((other for side in sides for other in side[:20] if self.kinds[other] in CONTENT), None)
        return range(first, len(self.tokens)) if near is None else range(near, near + 1)


def _kinds(tokens: Sequence[Word]) -> list[Kind]:
    punctuation, word = Kind.PUNCTUATION, Kind.WORD
    return [punctuation if is_punctuation(text) else word for text, _, _ in tokens]


def check_size(text: str) -> None:
    if len(text) > MAX_TEXT_CHARS:
        raise ValueError(f"A text of {len(text):,} characters is over the limit of {MAX_TEXT_CHARS:,}. Split it.")
    if len(text) > MAX_WORD_CHARS and (word := _UNBROKEN.search(text)):
        raise ValueError(f"The word at character {word.start():,} is over the limit of {MAX_WORD_CHARS:,} characters.")
