"""The tree + ILP labeller of Zhao, Luo and Aizawa (2018), restated for Universal Dependencies."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

from hf_sentcomp.corpora.marks import label_marks
from hf_sentcomp.corpora.soundness import is_negation
from hf_sentcomp.syntax.tree import ROOT, Parse
from hf_sentcomp.text.lemmas import lemma
from hf_sentcomp.text.words import fold, is_punctuation, word_texts

HEADLINE_WEIGHT = 5
DEPTH_WEIGHT = -0.5  # the paper gives no sign; docs/datasets.md compares the two
RATES = 0.4, 0.7
_ARGUMENTS = {"nsubj", "csubj", "obj"}
# In the paper's trees a preposition or copula is the head, so it cannot be lost from under its noun.
_TIED = {*_ARGUMENTS, "case", "cop", "fixed"}


class TreePruner:
    """Labels parsed sentences. `corpus` holds the sentences that give words their inverse document frequency."""

    def __init__(self, corpus: Iterable[str], *, depth_weight: float = DEPTH_WEIGHT) -> None:
        self.depth_weight = depth_weight
        self.size = 0
        self.frequencies: Counter[str] = Counter()
        for sentence in corpus:
            self.size += 1
            self.frequencies.update(set(map(fold, word_texts(sentence))))

    def label(self, parse: Parse, headline: str = "", rates: tuple[float, float] = RATES) -> list[int]:
        """1 for each word of `parse` that stays. It needs at least one word that is not punctuation."""
        chosen = best_subtree(parse, self.scores(parse, headline), rates)
        kept = [keep for word, keep in zip(parse.words, chosen, strict=True) if not is_punctuation(word)]
        return label_marks(parse.words, kept)

    def scores(self, parse: Parse, headline: str = "") -> list[float]:
        """TF-IDF, multiplied for a noun or verb of the headline, plus the depth term."""
        counts = Counter(map(fold, parse.words))
        wanted = set(map(lemma, word_texts(headline)))
        scores = []
        for i, (word, tag) in enumerate(zip(parse.words, parse.tags, strict=True)):
            weight = counts[fold(word)] * math.log((1 + self.size) / (1 + self.frequencies[fold(word)]))
            if wanted and tag in {"NOUN", "PROPN", "VERB"} and lemma(word) in wanted:
                weight *= HEADLINE_WEIGHT
            scores.append(0.0 if is_punctuation(word) else weight + self.depth_weight * _depth(parse.heads, i))
        return scores


def best_subtree(parse: Parse, scores: Sequence[float], rates: tuple[float, float] = RATES) -> list[int]:
    """The subtree with the highest score under the paper's rules.

    The root always stays, a word needs its head, and a head needs its subject, object, preposition and negation.
    Where the other rules contradict each other, they are given up in this order: every prepositional object stays;
    every subject and object stays; every adjective goes; the length is within `rates` of the sentence's.
    """
    n = len(scores)
    relations = np.array([relation.partition(":")[0] for relation in parse.relations])
    heads = np.array(parse.heads)
    dependents = np.flatnonzero(heads != ROOT)
    tied = np.isin(relations, list(_TIED)) | [is_negation(fold(word)) for word in parse.words]
    word_minus_head = np.eye(n)[dependents] - np.eye(n)[heads[dependents]]
    counted = [not is_punctuation(word) for word in parse.words]
    prepositional = np.isin(np.arange(n), heads[(relations == "case") & (np.array(parse.tags) == "ADP")])

    def all_of(chosen: np.ndarray, label: int) -> LinearConstraint:
        return LinearConstraint(chosen, label * chosen.sum(), label * chosen.sum())

    rules = [
        LinearConstraint(word_minus_head, np.where(tied[dependents], 0, -1), 0),
        all_of(heads == ROOT, 1),
        LinearConstraint(counted, *np.multiply(rates, sum(counted))),
        all_of(relations == "amod", 0),
        all_of(np.isin(relations, list(_ARGUMENTS)), 1),
        all_of(prepositional, 1),
    ]
    # Keeping every word obeys the first two rules, so this ends.
    while (best := milp(-np.array(scores), integrality=1, bounds=Bounds(0, 1), constraints=rules).x) is None:
        rules.pop()
    return [round(x) for x in best]


def _depth(heads: Sequence[int], i: int) -> int:
    """Capped at the sentence's length, as some parsers return cycles."""
    depth = 0
    while (i := heads[i]) != ROOT and depth < len(heads):
        depth += 1
    return depth
