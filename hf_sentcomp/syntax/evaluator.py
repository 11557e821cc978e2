"""Kuvshinova's (2020) syntax evaluator: a good compression parses as a subtree of its source."""

from collections.abc import Sequence

from hf_sentcomp.alignment import align
from hf_sentcomp.syntax.parsers import load_parser
from hf_sentcomp.syntax.tree import ROOT, Parse, Parser
from hf_sentcomp.text.words import fold, is_punctuation, word_texts

MAX_TREE_DISTANCE = 0.1


def tree_distance(source: Parse, compression: Parse) -> float:
    """The share of the compression's tokens whose head is not the one that they had in the source.

    A word that the source lacks counts as moved, but added punctuation, such as a final stop, does not. Deleting
    everything is at distance 1.
    """
    if not compression.words:
        return float(bool(source.words))
    origin = {j: i for i, j in align(_forms(source), _forms(compression))} | {ROOT: ROOT}
    moved = sum(
        origin.get(head) != source.heads[origin[j]] if j in origin else not is_punctuation(word)
        for j, (word, head) in enumerate(zip(compression.words, compression.heads, strict=True))
    )
    return moved / len(compression.words)


def check_syntax(sources: Sequence[str], compressions: Sequence[str], parser: Parser | None = None) -> list[bool]:
    """Whether each compression is within `MAX_TREE_DISTANCE` of its source. The default parser is Stanza."""
    if isinstance(sources, str) or isinstance(compressions, str):
        raise ValueError("check_syntax takes lists of sentences: put a single sentence in a list")
    if len(sources) != len(compressions):
        raise ValueError(f"{len(sources)} sources but {len(compressions)} compressions: give one for each source")
    parses = (parser or load_parser()).parse([word_texts(text) for text in (*sources, *compressions)])
    pairs = zip(parses[: len(sources)], parses[len(sources) :], strict=True)
    return [tree_distance(source, compression) <= MAX_TREE_DISTANCE for source, compression in pairs]


def _forms(parse: Parse) -> list[str]:
    """An article that was changed to agree with its new neighbour is still the same word."""
    return ["a" if form == "an" else form for form in map(fold, parse.words)]
