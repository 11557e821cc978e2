"""Kuvshinova's (2020) corpus method: align a pair, put the source's words back, and drop what stays unclear."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hf_sentcomp.alignment import align, label_words
from hf_sentcomp.corpora.marks import STOPS, label_marks, plain_marks
from hf_sentcomp.corpora.soundness import forms_fit, is_clause, is_linking, loses_negation, verbs_agree
from hf_sentcomp.text.lemmas import lemma
from hf_sentcomp.text.words import RUN, fold, is_punctuation, word_texts

MIN_SHARED = 0.6  # of the target's words; with fewer it says something else, and the matches are chance
MAX_GROWTH = 1  # words by which a phrase may be longer than its replacement; beyond that, some were deleted
MIN_PART = 4  # words in the part of a headline that stands for all of it
_PART_BOUNDARY = re.compile(r"[:;|]\s|\s[-–—]\s|(?<=\w{4})[.!?]\s")


class Labelled(NamedTuple):
    """A sentence's words, and 1 for each that is kept."""

    words: list[str]
    labels: list[int]

    @property
    def rate(self) -> float:
        """The share of the words that is kept, punctuation aside."""
        kept = _bare_labels(self.words, self.labels)
        return sum(kept) / max(len(kept), 1)


class Dropped(NamedTuple):
    """A pair that gives no labels worth learning from."""

    reason: str


def label_pair(sentence: str, target: str, *, max_rate: float | None = None) -> Labelled | Dropped:
    """The words of `sentence` that `target` keeps, inflects or replaces.

    A headline often adds a quotation or a source to its claim, so if `target` fails as a whole, its longest part is
    tried. `max_rate` drops a pair that keeps a greater share of the words.
    """
    words = word_texts(sentence)
    # The colon of "Speaker: claim" stands for a verb, and no deletion can put it there.
    result = Dropped("broken grammar") if ": " in target and ":" not in words else _resolve(words, word_texts(target))
    if isinstance(result, Dropped):
        part = max(_PART_BOUNDARY.split(target), key=len)
        if part != target and len(part.split()) >= MIN_PART:
            result = _resolve(words, word_texts(part))
    return limit_rate(result, max_rate)


def limit_rate(result: Labelled | Dropped, max_rate: float | None) -> Labelled | Dropped:
    """Kuvshinova's rate filter."""
    if max_rate is not None and not 0 < max_rate <= 1:
        raise ValueError(f"the greatest rate is a share in (0, 1], such as 0.7, but is {max_rate}")
    if max_rate is not None and isinstance(result, Labelled) and result.rate > max_rate:
        return Dropped("rate too high")
    return result


def _resolve(words: list[str], target_words: list[str]) -> Labelled | Dropped:
    source, target = _bare(words), _bare(target_words)
    if not source or not target:
        return Dropped("empty")

    runs = iter(RUN.findall(" ".join(source)))
    if all(run in runs for run in RUN.findall(" ".join(target))):
        labels = label_words(plain_marks(words), plain_marks(target_words))
        labels[-1] |= words[-1] in STOPS  # headlines omit it, which says nothing about the sentence
        kept = _bare_labels(words, labels)
    else:
        links = _link(source, target)
        if len(links) < MIN_SHARED * len(target):
            return Dropped("too few shared words")
        restored = _restore(source, target, links)
        if restored is None:
            return Dropped("unclear swap")
        kept = [int(i in restored) for i in range(len(source))]
        if not forms_fit(source, kept, {i: target[j] for j, i in links.items()}):
            return Dropped("broken grammar")
        labels = label_marks(words, kept, target_words, links)

    if loses_negation(source, kept):
        return Dropped("lost negation")
    if not is_clause(plain_marks(words), labels):
        return Dropped("broken grammar")
    return Labelled(words, labels)


def _bare(words: Sequence[str]) -> list[str]:
    return [fold(word) for word in words if not is_punctuation(word)]


def _bare_labels(words: Sequence[str], labels: Sequence[int]) -> list[int]:
    return [label for word, label in zip(words, labels, strict=True) if not is_punctuation(word)]


def _link(source: list[str], target: list[str]) -> dict[int, int]:
    """The source index of each target word that the source has in some form."""
    keys = [word if word in source else _other_form(word, source) for word in target]
    links = {j: i for i, j in align(source, keys)}
    # Any two sentences share an "in": it counts only before a linked word, or right after one.
    return {j: i for j, i in links.items() if j + 1 in links or links.get(j - 1) == i - 1 or not is_linking(source[i])}


def _other_form(word: str, source: list[str]) -> str:
    """`word` as the source inflects it. Only words that begin alike are looked up, as the dictionary is slow."""
    beginning = word[:3]
    return next((other for other in source if other.startswith(beginning) and lemma(other) == lemma(word)), word)


def _restore(source: list[str], target: list[str], links: dict[int, int]) -> set[int] | None:
    """The linked source words and those that the target replaced, or None if a swap's bounds are unclear."""
    kept = set(links.values())
    for (j, i), (next_j, next_i) in pairwise([(-1, -1), *links.items(), (len(target), len(source))]):
        missing, added = range(i + 1, next_i), target[j + 1 : next_j]
        same_form_follows = next_j < len(target) and source[next_i] == target[next_j]
        if moved := _moved_phrase(source, added, kept):
            kept.update(moved)
        elif missing and len(added) == 1 and same_form_follows and verbs_agree(source[missing[-1]], added[0]):
            kept.add(missing[-1])  # even beside a deletion, the verb stands right before what it governs
        elif added and len(missing) > len(added) + MAX_GROWTH:
            return None
        elif added:
            kept.update(missing)
    return kept


def _moved_phrase(source: list[str], added: list[str], taken: set[int]) -> range | None:
    """Where else the source has `added` word for word, if the target only moved it.

    A phrase with no preposition of its own may depend on the word before it, so that has to be `taken` too.
    """
    if not added or is_linking(added[-1]):
        return None
    starts = (i for i in range(len(source)) if source[i : i + len(added)] == added)
    places = (range(i, i + len(added)) for i in starts if i == 0 or i - 1 in taken or is_linking(added[0]))
    return next(filter(taken.isdisjoint, places), None)
