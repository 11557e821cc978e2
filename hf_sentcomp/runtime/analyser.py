"""Words in, scores and trees out, on whichever runner."""

from collections.abc import Callable, Container, Sequence
from typing import Any, NamedTuple, Protocol

from hf_sentcomp.runtime.encoding import Encoded, Reads, WordEncoder
from hf_sentcomp.syntax.spanning import spanning_tree
from hf_sentcomp.syntax.tree import ROOT, Parse
from hf_sentcomp.text.windows import windows
from hf_sentcomp.text.words import is_punctuation

STEPWISE_MODEL = "sentcomp-seq2seq"
"""The one model type that is never exported: it decodes in a loop, which a traced graph cannot hold."""


class ModelFacts(NamedTuple):
    """What running a model needs to know beyond its graph and tokenizer."""

    window: int
    tags: list[str]
    relations: list[str]
    reads: Reads = "words"


class Runner(Protocol):
    batches: bool
    """Whether it gains from many sentences at once, and spreads them over the cores itself."""

    def run(self, sentences: Sequence[Encoded]) -> list[Sequence[Any]]:
        """For each sentence, the arrays of `WordScorer.OUTPUTS`."""
        ...


class Analysis(NamedTuple):
    """A model's view of one window of a sentence. The scores are probabilities of staying, one for each word."""

    words: Sequence[str]
    keep: list[float]
    given_head: list[float]  # if the word's head stays
    light: list[float]  # in an edit that keeps most of the words
    parse: Parse | None


class Analyser:
    def __init__(self, runner: Runner, encoder: WordEncoder, facts: ModelFacts) -> None:
        self.runner = runner
        self.parses = bool(facts.relations)
        self.needs_parses = encoder.tagged
        self._encoder = encoder
        self._facts = facts

    def analyse(
        self,
        sentences: Sequence[Sequence[str]],
        bound: Callable[[Sequence[str]], Container[int]] = lambda _: (),
        given: Sequence[Parse] = (),
    ) -> list[list[Analysis]]:
        """The windows of each sentence: one, unless it is longer than the encoder.

        `bound` is as for `windows`. A model that `needs_parses` reads the tags of those that are `given`.
        """
        parts = []
        for row, words in enumerate(sentences):
            labels = (given[row].tags, given[row].relations) if given else ()
            pieces = self._encoder.pieces(words, *labels)
            sizes, room = list(map(len, pieces)), self._encoder.room
            for window in windows(words, sizes, room, bound(words) if sum(sizes) > room else ()):
                parts.append((row, words[window], self._encoder.encode(pieces[window])))
        analyses: list[list[Analysis]] = [[] for _ in sentences]
        for (row, words, _), outputs in zip(parts, self.runner.run([part[2] for part in parts]), strict=True):
            analyses[row].append(self._analysis(words, outputs))
        return analyses

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        if not self.parses:
            raise ValueError("This model has no syntax heads, so it cannot serve as a parser.")
        return [_join([window.parse for window in found if window.parse]) for found in self.analyse(sentences)]

    def _analysis(self, words: Sequence[str], outputs: Sequence[Any]) -> Analysis:
        if not self.parses:
            keep = outputs[0].tolist()
            return Analysis(words, keep, keep, keep, None)
        keep, given_head, light, tags, relations = (output.tolist() for output in outputs[:-1])
        heads = spanning_tree(outputs[-1], [place for place, word in enumerate(words) if is_punctuation(word)])
        names = self._facts.relations
        relations = ["parataxis" if names[relation] == "root" else names[relation] for relation in relations]
        relations[heads.index(ROOT)] = "root"
        parse = Parse(words, [self._facts.tags[tag] for tag in tags], heads, relations)
        return Analysis(words, keep, given_head, light, parse)


def _join(parts: list[Parse]) -> Parse:
    """One tree of a sentence's windows, in which each later window stands beside the first."""
    words: list[str] = []
    tags: list[str] = []
    heads: list[int] = []
    relations: list[str] = []
    for part in parts:
        top, offset = (parts[0].heads.index(ROOT), len(words)) if words else (ROOT, 0)
        heads += [top if head == ROOT else head + offset for head in part.heads]
        relations += ["parataxis" if words and relation == "root" else relation for relation in part.relations]
        tags += part.tags
        words += part.words
    return Parse(words, tags, heads, relations)
