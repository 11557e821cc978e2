"""The statistics that need only the text."""

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from hf_sentcomp.alignment import align, label_words
from hf_sentcomp.evaluation.scores import overlap_f1, slahan_f1, word_runs
from hf_sentcomp.evaluation.statistics import LABEL_COUNTS
from hf_sentcomp.text.words import fold, is_punctuation

_NAMES = (
    *("word_f1", "slahan_f1", "exact_match"),
    *("word_rate", "char_rate", "gold_word_rate", "gold_char_rate"),
    *("empty", "non_extractive", "gold_non_extractive"),
    *LABEL_COUNTS,
)
_ROUGE = ("rouge1", "rouge2", "rougeL")


class Deletion(NamedTuple):
    """The source tokens that a compression keeps, and whether it has no words but those, in their order."""

    kept: set[int]
    extractive: bool


def find_deletion(source: Sequence[str], compression: Sequence[str]) -> Deletion:
    pairs = align(_fold_all(source), _fold_all(compression))
    if len(pairs) == len(compression):  # the usual case, and twice as fast as looking inside the tokens
        return Deletion({index for index, _ in pairs}, True)
    kept = {index for index, label in enumerate(label_words(source, compression)) if label}
    remaining = iter(word_runs(" ".join(source)))
    # "a" and "an" change with the word after them, so they are no sign of rewriting.
    return Deletion(kept, all(run in remaining for run in word_runs(" ".join(compression)) if run not in ("a", "an")))


def text_columns(
    sources: Sequence[str],
    predictions: Sequence[str],
    references: Sequence[Sequence[str]],
    tokenize: Callable[[str], list[str]],
) -> dict[str, np.ndarray]:
    """One value for each sentence under each name. Where there are several references it is the mean over them."""
    rows = []
    for source, prediction, golds in zip(sources, predictions, references, strict=True):
        tokens, our_tokens, our_runs = tokenize(source), tokenize(prediction), word_runs(prediction)
        words, characters = _count_words(tokens) or 1, len(source.strip())
        ours = find_deletion(tokens, our_tokens)
        for gold in golds:
            gold_tokens, gold_runs = tokenize(gold), word_runs(gold)
            theirs = find_deletion(tokens, gold_tokens)
            rows.append(
                (
                    overlap_f1(our_runs, gold_runs),
                    slahan_f1(our_tokens, gold_tokens),
                    bool(our_runs) and our_runs == gold_runs,
                    _count_words(our_tokens) / words,
                    len(prediction.strip()) / characters,
                    _count_words(gold_tokens) / words,
                    len(gold.strip()) / characters,
                    not our_tokens,
                    not ours.extractive,
                    not theirs.extractive,
                    len(tokens),
                    len(ours.kept),
                    len(theirs.kept),
                    len(ours.kept & theirs.kept),
                )
            )
    sizes = np.array([len(golds) for golds in references])
    means = np.add.reduceat(np.array(rows, dtype=float), sizes.cumsum() - sizes).T / sizes
    return dict(zip(_NAMES, means, strict=True))


def rouge_columns(predictions: Sequence[str], references: Sequence[Sequence[str]]) -> dict[str, np.ndarray]:
    """ROUGE F1 against the best reference, without stemming."""
    from rouge_score.rouge_scorer import RougeScorer

    # The library's own tokeniser keeps only a-z and 0-9, which leaves nothing of a Russian sentence.
    scorer = RougeScorer(_ROUGE, tokenizer=SimpleNamespace(tokenize=word_runs))
    rows = list(map(scorer.score_multi, references, predictions))
    return {name: np.array([row[name].fmeasure for row in rows], dtype=float) for name in _ROUGE}


def _count_words(tokens: Sequence[str]) -> int:
    return len(tokens) - sum(map(is_punctuation, tokens))


def _fold_all(tokens: Sequence[str]) -> list[str]:
    return fold("\n".join(tokens)).split("\n") if tokens else []
