"""All the choices that a text offers, and the tokens that stay once they are made."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, compress
from typing import NamedTuple

from hf_sentcomp.decoding.knapsack import Tree
from hf_sentcomp.decoding.sentence import Sentence
from hf_sentcomp.syntax.tree import ROOT
from hf_sentcomp.text.markup import Kind
from hf_sentcomp.text.source import Source

# More for each word than any prose is worth, so that headings, code and links are the last to go.
_MARKUP_VALUE = 3.0


class Kept(NamedTuple):
    """The `tokens` that stay, in order, their respellings, and the places of the words kept of each sentence."""

    tokens: list[int]
    edits: dict[int, str]
    words: list[list[int]]


class Selection:
    """`trees` has one tree for each of the `sentences`, and then a single node for each verbatim block."""

    def __init__(
        self,
        source: Source,
        sentences: Sequence[Sentence],
        share: float | None,
        phrases: Mapping[range, float],
        *,
        fragment: bool = False,
    ) -> None:
        """`phrases` are ranges of tokens that stay whole, each with the bonus for keeping it."""
        self._source = source
        self._sentences = sentences
        self._starts = [sentence.tokens[0] for sentence in sentences]
        self._blocks = [span.start for span in source.sentences if source.kinds[span.start] is Kind.VERBATIM]
        bonuses = {index: _MARKUP_VALUE * 10 for index, kind in enumerate(source.kinds) if kind is Kind.ATOM}
        within: dict[int, list[range]] = {}
        for phrase, bonus in phrases.items():
            bonuses |= {index: bonuses.get(index, 0) + bonus for index in phrase}
            within.setdefault(self._sentence_of(phrase.start), []).append(phrase)
        self._bonuses = bonuses
        self._choices = [
            sentence.choices(share, bonuses, within.get(row, ()), fragment=fragment)
            for row, sentence in enumerate(sentences)
        ]
        self.trees = [choices.tree for choices in self._choices] + [
            Tree([ROOT], [_MARKUP_VALUE * len(source.tokens[block].text.split()) + bonuses.get(block, 0)])
            for block in self._blocks
        ]

    def costs(self, cost: Callable[[int], int]) -> list[list[int]]:
        """The cost of each node of each tree, from that of each token."""
        wrappers: dict[int, list[int]] = {}
        for token, inside in self._source.wrappers.items():
            wrappers.setdefault(self._sentence_of(max(token, inside.start)), []).append(token)
        return [
            sentence.costs(choices, cost, wrappers.get(row, ()))
            for row, (sentence, choices) in enumerate(zip(self._sentences, self._choices, strict=True))
        ] + [[cost(block)] for block in self._blocks]

    def required(self) -> list[list[bool]]:
        """The fewest nodes that hold all the phrases, links and inline code."""
        rows = [[False] * len(tree.parents) for tree in self.trees]
        for sentence, choices, row in zip(self._sentences, self._choices, rows, strict=False) if self._bonuses else ():
            for node, group in reversed(list(enumerate(choices.groups))):
                if row[node] or any(sentence.tokens[word] in self._bonuses for word in group):
                    row[node] = row[max(choices.tree.parents[node], 0)] = True
        return rows

    def kept(self, nodes: Sequence[Sequence[bool]]) -> Kept:
        """What stays if these `nodes` of the trees do."""
        words = [
            sorted(chain(*compress(choices.groups, row))) for choices, row in zip(self._choices, nodes, strict=False)
        ]
        tokens = list(compress(self._blocks, (row[0] for row in nodes[len(words) :])))
        edits: dict[int, str] = {}
        for sentence, places in zip(self._sentences, words, strict=True):
            tokens += sentence.realise(places, edits) if places else ()
        if wrappers := self._source.wrappers:
            content = [
                sentence.tokens[word] for sentence, row in zip(self._sentences, words, strict=True) for word in row
            ]
            tokens += [
                token
                for token, inside in wrappers.items()
                if bisect_left(content, inside.start) < bisect_left(content, inside.stop)
            ]
        return Kept(sorted(set(tokens)), edits, words)

    def _sentence_of(self, token: int) -> int:
        return max(0, bisect_right(self._starts, token) - 1)
