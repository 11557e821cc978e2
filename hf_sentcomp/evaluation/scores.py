"""The formulas: each F1 that is published for sentence compression. docs/metrics.md says how they differ."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple
from unicodedata import normalize

from hf_sentcomp.text.words import RUN, fold


class LabelF1(NamedTuple):
    weighted: float
    keep: float
    delete: float


def word_runs(text: str) -> list[str]:
    """What word F1 and ROUGE count: runs of letters and digits, so that no tokeniser's choices move the score."""
    return RUN.findall(fold(normalize("NFC", text)))


def word_f1(prediction: str, references: Sequence[str]) -> float:
    """The F1 of the words shared with each reference, averaged over the references."""
    predicted = word_runs(prediction)
    return sum(overlap_f1(predicted, word_runs(reference)) for reference in references) / len(references)


def overlap_f1(predicted: Sequence[Hashable], gold: Sequence[Hashable]) -> float:
    """The F1 of two multisets, and 0 if either is empty."""
    distinct = set(predicted)
    if len(distinct) == len(predicted):  # the usual case, and five times as fast
        shared = len(distinct.intersection(gold))
    else:
        shared = (Counter(predicted) & Counter(gold)).total()
    return 2 * shared / (len(predicted) + len(gold)) if shared else 0.0


def slahan_f1(predicted: Sequence[str], gold: Sequence[str]) -> float:
    """The F1 of Kamigaito and Okumura (2020): a token is right if it occurs anywhere on the other side, as written."""
    correct = sum(map(set(gold).__contains__, predicted))
    found = sum(map(set(predicted).__contains__, gold))
    return 2 * correct * found / (correct * len(gold) + found * len(predicted)) if correct else 0.0


def label_f1(tokens: float, predicted: float, gold: float, both: float) -> LabelF1:
    """Kuvshinova's (2020) F1, from how many of the `tokens` are kept in the prediction, in the gold and in both.

    A label that neither side uses has an F1 of 0 and no weight, as in scikit-learn.
    """
    keep = 2 * both / (predicted + gold) if both else 0.0
    neither = tokens - predicted - gold + both
    delete = 2 * neither / (2 * tokens - predicted - gold) if neither > 1e-12 else 0.0
    return LabelF1((keep * gold + delete * (tokens - gold)) / tokens if tokens else 0.0, keep, delete)
