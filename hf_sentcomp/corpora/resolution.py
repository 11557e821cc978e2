"""Kuvshinova's (2020) corpus method: align a pair, put the source's words back, and drop what stays unclear."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hf_sentcomp.alignment import align, label_words
from hf_sentcomp.corpora.lemmas import lemma
from hf_sentcomp.corpora.marks import label_marks, plain_quotes
from hf_sentcomp.corpora.soundness import is_grammatical, loses_negation
from hf_sentcomp.text.words import fold, is_punctuation, word_texts

MIN_SHARED = 0.6  # of the target's words; with fewer it says something else, and the matches are chance
_RUN = re.compile(r"\w+")


class Labelled(NamedTuple):
    """A sentence's words, and 1 for each that is kept."""

    words: list[str]
    labels: list[int]


class Dropped(NamedTuple):
    """A pair that gives no labels worth learning from."""

    reason: str


def label_pair(sentence: str, target: str, *, max_rate: float | None = None) -> Labelled | Dropped:
    """The words of `sentence` that `target` keeps, inflects or replaces.

    `max_rate` drops a pair that keeps a greater share of the words, punctuation aside.
    """
    words, target_words = word_texts(sentence), word_texts(target)
    source, short = _bare(words), _bare(target_words)
    if not source or not short:
        return Dropped("empty")

    runs = iter(_RUN.findall(" ".join(source)))
    if all(run in runs for run in _RUN.findall(" ".join(short))):
        labels = label_words(plain_quotes(words), plain_quotes(target_words))
        kept = [label for word, label in zip(words, labels, strict=True) if not is_punctuation(word)]
    else:
        links = _link(source, short)
        if len(links) < MIN_SHARED * len(short):
            return Dropped("too few shared words")
        restored = _restore(links, len(source), len(short))
        if restored is None:
            return Dropped("unclear swap")
        kept = [int(i in restored) for i in range(len(source))]
        if not is_grammatical(source, kept, {i: short[j] for j, i in links.items()}):
            return Dropped("broken grammar")
        labels = label_marks(words, target_words, links, kept)

    if loses_negation(source, kept):
        return Dropped("lost negation")
    if max_rate is not None and sum(kept) / len(kept) > max_rate:
        return Dropped("rate too high")
    if words[-1] in {".", "!", "?"}:  # headlines omit it, which says nothing about the sentence
        labels[-1] = 1
    return Labelled(words, labels)


def _bare(words: Sequence[str]) -> list[str]:
    return [fold(word) for word in words if not is_punctuation(word)]


def _link(source: list[str], target: list[str]) -> dict[int, int]:
    """The source index of each target word that the source has in some form."""
    keys = [word if word in source else _other_form(word, source) for word in target]
    return {j: i for i, j in align(source, keys)}


def _other_form(word: str, source: list[str]) -> str:
    """`word` as the source inflects it. Only words that begin alike are looked up, as the dictionary is slow."""
    beginning = word[:3]
    return next((other for other in source if other.startswith(beginning) and lemma(other) == lemma(word)), word)


def _restore(links: dict[int, int], source_length: int, target_length: int) -> set[int] | None:
    """The linked source words and those that the target replaced, or None if a swap touches a deletion."""
    kept = set(links.values())
    for (j, i), (next_j, next_i) in pairwise([(-1, -1), *sorted(links.items()), (target_length, source_length)]):
        if next_j - j > 1:
            if next_i - i > next_j - j:
                return None
            kept.update(range(i + 1, next_i))
    return kept
