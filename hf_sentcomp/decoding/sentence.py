"""One analysed sentence as a tree of choices, and the tokens that a choice keeps."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, compress, pairwise
from typing import NamedTuple

import regex

from hf_sentcomp.decoding.cues import find_cues
from hf_sentcomp.decoding.grammar import CLAUSE, clause_ties, needed_by_head, phrase_ties
from hf_sentcomp.decoding.knapsack import Tree
from hf_sentcomp.decoding.meaning import Tie, meaning_ties, together
from hf_sentcomp.decoding.punctuation import separator_owners, surviving_separators
from hf_sentcomp.decoding.raising import repair_names, restructure, without_reporting_verbs
from hf_sentcomp.decoding.ties import TiedTree
from hf_sentcomp.decoding.values import word_values
from hf_sentcomp.runtime.analyser import Analysis
from hf_sentcomp.syntax.tree import ROOT, Parse
from hf_sentcomp.text.articles import article_before
from hf_sentcomp.text.markup import Kind
from hf_sentcomp.text.source import Source
from hf_sentcomp.text.words import is_punctuation

_APART = regex.compile(r"[\s,;:.!?—–…，。、]|--")
_PLAIN_WORD = regex.compile(r"\p{L}[\p{L}\p{M}'’-]*\.?")
_READABLE = regex.compile(r"[\p{Latin}\p{Cyrillic}]")
_UNREADABLE = regex.compile(r"[[\p{L}\p{Mc}]--\p{Latin}--\p{Cyrillic}]", regex.V1)


class Choices(NamedTuple):
    """A sentence's `tree` for the knapsack, and the places of the words in each of its nodes."""

    tree: Tree
    groups: list[list[int]]


class Sentence:
    """A sentence, or one window of a long one. A place is an index into `tokens`, which lists those the model saw."""

    def __init__(self, source: Source, tokens: Sequence[int], analysis: Analysis, parse: Parse) -> None:
        self.tokens = tokens
        self.analysis = analysis
        self._source = source
        is_word = [not is_punctuation(word) for word in analysis.words]
        self._is_word = is_word if any(is_word) else [True] * len(is_word)
        relations = [
            relation if word else "punct" for relation, word in zip(parse.relations, self._is_word, strict=True)
        ]
        self.parse = parse = repair_names(parse._replace(relations=relations))
        self.words = list(compress(range(len(tokens)), self._is_word))
        marks = [place for place, word in enumerate(self._is_word) if not word and tokens[place] not in source.wrappers]
        self._finals = [mark for mark in marks if mark > self.words[-1]]
        self._owners = separator_owners(parse, self._is_word, marks[: len(marks) - len(self._finals)])

        cues = without_reporting_verbs(parse, find_cues(analysis.words))
        self._tree = restructure(parse, analysis.keep, cues)
        self._ties = [*self._spelling_ties(), *meaning_ties(parse, cues), *phrase_ties(parse, cues)]
        self._clause_ties = list(clause_ties(parse, analysis.given_head, cues))

    def choices(
        self,
        share: float | None,
        bonuses: Mapping[int, float],
        phrases: Sequence[range] = (),
        *,
        fragment: bool = False,
    ) -> Choices:
        """`bonuses` and `phrases`, which stay whole, are by token. A `fragment` may lack its subject, say."""
        heads, relations = self._tree.heads, self._tree.relations
        in_phrase, in_clause = needed_by_head(self._tree)
        tree = TiedTree(heads, in_phrase if fragment else in_clause)
        whole = (together(word for word in self.words if self.tokens[word] in phrase) for phrase in phrases)
        for word, needed in chain(self._ties, () if fragment else self._clause_ties, *whole):
            if self._is_word[word] and self._is_word[needed]:
                tree.require(word, needed)
        groups, parents = tree.groups(self.words)

        values, losses = word_values(self.analysis, share)
        at_root = set(groups[0])
        for word in self.words:
            loss = losses[word] + (CLAUSE.get(relations[word], 0) if fragment and in_clause[word] else 0)
            values[word] += loss + bonuses.get(self.tokens[word], 0)
            if heads[word] != ROOT and heads[word] not in at_root:  # for the root it is the same in every choice
                values[heads[word]] -= loss
        totals = [sum(map(values.__getitem__, group)) for group in groups]
        return Choices(Tree(parents, totals), groups)

    def costs(self, choices: Choices, cost: Callable[[int], int], tags: Sequence[int]) -> list[int]:
        """Each node's `cost` by token, with that of the punctuation and `tags` that would stay with it."""
        root, wrappers = choices.groups[0][0], self._source.wrappers
        own = {word: cost(self.tokens[word]) for word in self.words}
        marks = {
            self.tokens[mark]: owners[0] if owners else self._is_word.index(True, mark)
            for mark, owners in self._owners.items()
        }
        marks |= {self.tokens[mark]: root for mark in self._finals}
        for token in tags:
            inside = (word for group in choices.groups for word in group if self.tokens[word] in wrappers[token])
            marks[token] = next(inside, root)
        for token, word in marks.items():
            own[word] += cost(token)
        return [sum(map(own.__getitem__, group)) for group in choices.groups]

    def realise(self, words: Sequence[int], edits: dict[int, str]) -> list[int]:
        """The tokens that stay with `words`, quotes and brackets aside. Respellings are added to `edits`."""
        kept = [False] * len(self.tokens)
        for word in words:
            kept[word] = True
        marks = surviving_separators(self.parse, self._is_word, self._owners, kept)
        texts, last = self.analysis.words, words[-1]
        finals = self._finals
        if last != self.words[-1]:
            finals = finals[-1:]
            if texts[last].endswith(".") and [texts[mark] for mark in finals] == ["."]:
                finals = []  # "U.S." ends the sentence too
            elif not finals and texts[self.words[-1]].endswith(".") and not texts[last].endswith("."):
                edits[self.tokens[last]] = self._spelling(last) + "."
        for word, following in pairwise(words):
            if texts[word].lower() in ("a", "an") and not kept[self._is_word.index(True, word + 1)]:
                edits.update(self._article(word, following))
        first = self.tokens[words[0]]
        if words[0] != self.words[0] and texts[self.words[0]][0].isupper() and self._source.kinds[first] is Kind.WORD:
            spelling = edits.get(first) or self._spelling(words[0])
            if spelling.islower() and _PLAIN_WORD.fullmatch(spelling):  # not iPhone, not a URL
                edits[first] = spelling[0].title() + spelling[1:]
        return [self.tokens[place] for place in chain(words, marks, finals)]

    def _article(self, word: int, following: int) -> Iterator[tuple[int, str]]:
        if self.parse.tags[word] == "DET":
            old, noun = self.analysis.words[word], self.analysis.words[following]
            shouting = old.isupper() and all(text.isupper() or not text.isalpha() for text in self.analysis.words)
            ending = article_before(noun.lower() if shouting and len(noun) > 3 else noun)[1:]
            yield self.tokens[word], old[0] + (ending.upper() if shouting else ending)

    def _spelling(self, place: int) -> str:
        _, start, end = self._source.tokens[self.tokens[place]]
        return self._source.text[start:end]

    def _spelling_ties(self) -> Iterator[Tie]:
        """Words with no space between them stay together. So does a sentence in a script that we cannot read."""
        texts, source = self.analysis.words, self._source
        spans = [source.tokens[self.tokens[word]] for word in self.words]
        for (left, right), (before, after) in zip(pairwise(self.words), pairwise(spans), strict=True):
            between = source.text[before.end : after.start]
            if between != " " and not _APART.search(between):
                yield from together((left, right))
        letters = "".join(texts)
        if len(_UNREADABLE.findall(letters)) >= len(letters) / 2 or not _READABLE.search(letters):
            yield from together(self.words)
