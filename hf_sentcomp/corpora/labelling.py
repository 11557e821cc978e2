"""Both labellers over a stream of pairs, and the rows that come of them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import compress, islice
from typing import Any, NamedTuple

from hf_sentcomp.corpora.pairs import Pair
from hf_sentcomp.corpora.resolution import Dropped, Labelled, label_pair, limit_rate
from hf_sentcomp.syntax.tree import Parser
from hf_sentcomp.text.words import is_punctuation, word_texts

METHODS = ("align", "ilp")
MAX_ILP_WORDS = 300  # more is a paragraph, not a sentence, and the constraints grow with the square
_PARSE_BATCH = 256


class Candidate(NamedTuple):
    """A sentence and one shorter version of it. `target` is empty if there is none."""

    id: str
    sentence: str
    target: str
    is_headline: bool = False
    compression: str = ""  # the corpus's own wording of the kept words, if it has one


class Outcome(NamedTuple):
    candidate: Candidate
    result: Labelled | Dropped


def candidates(pairs: Iterable[Pair], name: str) -> Iterator[Candidate]:
    """One candidate for each target, with the id `name:row:target`."""
    for row, pair in enumerate(pairs, 1):
        for number, target in enumerate(pair.targets or [""], 1):
            yield Candidate(f"{name}:{row}:{number}", pair.sentence, target, pair.kind == "headline")


def align_all(stream: Iterable[Candidate], *, max_rate: float | None = None) -> Iterator[Outcome]:
    """Kuvshinova's method."""
    return (Outcome(each, label_pair(each.sentence, each.target, max_rate=max_rate)) for each in stream)


def prune_all(
    read: Callable[[], Iterable[Candidate]], parser: Parser, *, max_rate: float | None = None
) -> Iterator[Outcome]:
    """Zhao's method. It calls `read` twice: to count the words, then to label."""
    from hf_sentcomp.corpora.ilp import TreePruner  # scipy is slow to load

    pruner = TreePruner(each.sentence for each in read())
    stream = iter(read())
    while batch := list(islice(stream, _PARSE_BATCH)):
        sentences = [word_texts(each.sentence) for each in batch]
        parses = parser.parse([words if len(words) <= MAX_ILP_WORDS else [] for words in sentences])
        for each, words, parse in zip(batch, sentences, parses, strict=True):
            if all(map(is_punctuation, parse.words)):
                yield Outcome(each, Dropped("too long" if len(words) > MAX_ILP_WORDS else "empty"))
            else:
                yield Outcome(each, limit_rate(Labelled(words, pruner.label(parse, each.target)), max_rate))


def to_row(candidate: Candidate, labelled: Labelled) -> dict[str, Any]:
    """A row of a labelled table. Its `compression` follows the labels, as the target may be a paraphrase."""
    return {
        "id": candidate.id,
        "sentence": candidate.sentence,
        "compression": candidate.compression or " ".join(compress(labelled.words, labelled.labels)),
        "headline": candidate.target if candidate.is_headline else "",
        "words": labelled.words,
        "labels": labelled.labels,
    }


class Tally:
    """How many pairs were labelled, at what rate, and how many were dropped for each reason."""

    def __init__(self) -> None:
        self.labelled = 0
        self.dropped: Counter[str] = Counter()
        self._rates = 0.0

    def add(self, result: Labelled | Dropped) -> None:
        if isinstance(result, Dropped):
            self.dropped[result.reason] += 1
        else:
            self.labelled += 1
            self._rates += result.rate

    def __str__(self) -> str:
        rate = f" (mean rate {self._rates / self.labelled:.2f})" if self.labelled else ""
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.dropped.most_common())
        return f"{self.labelled:,} labelled{rate}; dropped: {reasons or 'none'}"
