"""A text that the model has read. It can then be compressed to any length at almost no cost."""

from collections.abc import Sequence
from itertools import chain
from typing import NotRequired, TypedDict

from hf_sentcomp.decoding.budgets import Cap, caps_of
from hf_sentcomp.decoding.joint_limits import Limit, best_under
from hf_sentcomp.decoding.knapsack import best_subtree
from hf_sentcomp.decoding.phrases import find_phrases, phrase_bonuses
from hf_sentcomp.decoding.regions import fit_regions
from hf_sentcomp.decoding.selection import Kept, Selection
from hf_sentcomp.decoding.sentence import Sentence
from hf_sentcomp.options import Options
from hf_sentcomp.syntax.evaluator import MAX_TREE_DISTANCE, tree_distance
from hf_sentcomp.syntax.tree import Parser
from hf_sentcomp.text.markup import Kind
from hf_sentcomp.text.rendering import Renderer, spans
from hf_sentcomp.text.source import CONTENT, Source

_PROSE = (Kind.WORD, Kind.ATOM)


class WordResult(TypedDict):
    word: str
    start: int
    end: int
    score: float
    kept: bool


class Compression(TypedDict):
    """The result for one text. docs/usage.md describes each key."""

    compression: str
    spans: list[tuple[int, int]]
    ratio: float
    complete: bool
    words: NotRequired[list[WordResult]]


class Document:
    def __init__(self, source: Source, sentences: list[Sentence], parser: Parser) -> None:
        self._source = source
        self._sentences = sentences
        self._parser = parser
        self._renderer = Renderer(source)
        self._size = sum(len(sentence.words) for sentence in sentences)

    def compress(self, options: Options = Options()) -> Compression:  # noqa: B008 - it is frozen
        source = self._source
        phrases = find_phrases(source, options.keep)
        shares = {cap: cap.most / size for cap in caps_of(options) if (size := cap.measure(source.text)) > cap.most}
        ratio = None if options.ratio == 1 else options.ratio
        complete = True
        if shares:
            kept, text, complete = self._within_caps(shares, ratio, phrases)
            complete = complete and not (options.syntax_check and self._rejected(kept))
        elif ratio is None and (options.ratio or options.capped):
            kept, text = Kept(list(range(len(source.tokens))), {}, [one.words for one in self._sentences]), source.text
        else:
            selection = Selection(source, self._sentences, ratio, phrase_bonuses(phrases))
            if ratio is None:
                nodes = [best_subtree(tree) for tree in selection.trees]
            else:
                nodes = best_under(selection.trees, [self._ratio_limit(selection, ratio)])
            kept = selection.kept(nodes)
            if options.syntax_check and (rejected := self._rejected(kept)):
                kept = selection.kept([[True] * len(row) if at in rejected else row for at, row in enumerate(nodes)])
            text = self._render(kept)

        share = sum(map(len, kept.words)) / self._size if self._size else float(text == source.text)
        result = Compression(compression=text, spans=spans(source, kept.tokens), ratio=share, complete=complete)
        if options.return_words:
            result["words"] = self._words(kept)
        return result

    def fit(self, regions: Sequence[tuple[int, int, int | None]]) -> list[str] | None:
        """Shorten each `(start, end, max_chars)` region to its own cap, or return None if that takes a fragment.

        The regions tile the text, as subtitle cues do. Tags do not count, and a region with no cap stays as it is.
        """
        return fit_regions(self._source, self._sentences, self._renderer, regions)

    def _within_caps(
        self, shares: dict[Cap, float], ratio: float | None, phrases: list[list[range]]
    ) -> tuple[Kept, str, bool]:
        """Whole clauses if they fit, and else a fragment. `shares` is the part of the text that each cap allows."""
        caps, share = list(shares), min(ratio or 1, *shares.values())
        best = None
        for fragment in (False, True):
            selection = Selection(self._source, self._sentences, share, phrase_bonuses(phrases), fragment=fragment)
            kept, text = self._choose(selection, caps, [self._ratio_limit(selection, ratio)] if ratio else [])
            present = set(kept.tokens) if phrases else set()
            found = sum(any(self._holds(present, mention) for mention in mentions) for mentions in phrases)
            has_clause = any(kept.words) if self._sentences else len(kept.tokens) == len(self._source.tokens)
            if has_clause and found == len(phrases):
                return kept, text, not fragment
            if best is None or (found, has_clause) > best[0]:
                best = (found, has_clause), kept, text
        assert best
        return best[1], best[2], False

    def _choose(self, selection: Selection, caps: list[Cap], others: list[Limit]) -> tuple[Kept, str]:
        """Solve with the tokens' costs, measure the text, and take any excess off the room."""
        skeleton = "".join(self._renderer.skeleton.values())
        tight = any(2 * cap.measure(skeleton) > cap.most for cap in caps)
        limits = []
        for cap in caps:
            costs = selection.costs(cap.token_cost(self._source))
            unspaced = len(self._renderer.skeleton) - 1 if cap.measure is len else 0  # a line's first word
            limits.append(
                Limit(costs, cap.most + min(unspaced, 1) if tight else cap.most + unspaced - cap.measure(skeleton))
            )
        while True:
            nodes = best_under(selection.trees, limits + others)
            kept = selection.kept(nodes)
            text = self._render(kept, tight=tight)
            excesses = [cap.measure(text) - cap.most for cap in caps]
            if max(excesses) <= 0:
                return kept, text
            limits = [
                limit._replace(most=limit.spent(nodes) - excess) if excess > 0 else limit
                for limit, excess in zip(limits, excesses, strict=True)
            ]
            if min(limit.most for limit in limits) < 0:
                return Kept([], {}, [[] for _ in self._sentences]), ""

    def _ratio_limit(self, selection: Selection, ratio: float) -> Limit:
        """A ratio is only an aim: it gives way to one whole clause, and to what must stay."""
        costs = selection.costs(lambda token: self._source.kinds[token] in _PROSE)
        clause = min((row[0] for row in costs[: len(self._sentences)]), default=0)
        required = Limit(costs, 0).spent(selection.required())
        return Limit(costs, max(round(ratio * self._size), clause, required))

    def _holds(self, present: set[int], mention: range) -> bool:
        return all(token in present for token in mention if self._source.kinds[token] in CONTENT)

    def _rejected(self, kept: Kept) -> set[int]:
        """The sentences whose compression fails Kuvshinova's evaluator."""
        present = set(kept.tokens)
        rows = [row for row, words in enumerate(kept.words) if 0 < len(words) < len(self._sentences[row].words)]
        sources = [self._sentences[row].analysis.words for row in rows]
        shortened = [
            [word for word, token in zip(words, self._sentences[row].tokens, strict=True) if token in present]
            for row, words in zip(rows, sources, strict=True)
        ]
        parses = self._parser.parse([*sources, *shortened])
        return {
            row
            for row, before, after in zip(rows, parses, parses[len(rows) :], strict=False)
            if tree_distance(before, after) > MAX_TREE_DISTANCE
        }

    def _render(self, kept: Kept, *, tight: bool = False) -> str:
        return "".join(chain.from_iterable(self._renderer.pieces(kept.tokens, kept.edits, tight=tight)))

    def _words(self, kept: Kept) -> list[WordResult]:
        present, source = set(kept.tokens), self._source
        scores = {
            token: score for one in self._sentences for token, score in zip(one.tokens, one.analysis.keep, strict=True)
        }
        return [
            WordResult(
                word=source.text[start:end], start=start, end=end, score=scores.get(index, 1.0), kept=index in present
            )
            for index, (_, start, end) in enumerate(source.tokens)
            if source.kinds[index] is not Kind.TAG
        ]
