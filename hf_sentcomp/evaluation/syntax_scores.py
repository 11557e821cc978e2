"""The statistics that need a parser."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from hf_sentcomp.evaluation.scores import overlap_f1
from hf_sentcomp.evaluation.statistics import CHECKED, LABEL_COUNTS
from hf_sentcomp.syntax.evaluator import MAX_TREE_DISTANCE, tree_distance
from hf_sentcomp.syntax.tree import ROOT, Parse, Parser
from hf_sentcomp.text.words import fold, is_punctuation


def relation_f1(predicted: Parse, gold: Parse) -> float:
    """The method of RASP-F1: the F1 of (head word, relation, dependent word) triples, punctuation aside."""
    return overlap_f1(_triples(predicted), _triples(gold))


class SyntaxScorer:
    """Parses each distinct text once, however many systems are scored."""

    def __init__(self, parser: Parser, tokenize: Callable[[str], list[str]]) -> None:
        self._parser = parser
        self._tokenize = tokenize
        self._parses: dict[str, Parse] = {}

    def columns(
        self, sources: Sequence[str], predictions: Sequence[str], references: Sequence[Sequence[str]]
    ) -> dict[str, np.ndarray]:
        parses = self._parses
        texts = dict.fromkeys([*sources, *predictions, *(text for row in references for text in row)])
        new = [text for text in texts if text not in parses]
        parses.update(zip(new, self._parser.parse([self._tokenize(text) for text in new]), strict=True))

        rows = []
        for source, prediction, golds in zip(sources, predictions, references, strict=True):
            distance = tree_distance(parses[source], parses[prediction])
            gold_distances = np.array([tree_distance(parses[source], parses[gold]) for gold in golds])
            relations = np.mean([relation_f1(parses[prediction], parses[gold]) for gold in golds])
            passed, gold_passed = distance <= MAX_TREE_DISTANCE, np.mean(gold_distances <= MAX_TREE_DISTANCE)
            rows.append((relations, distance, passed, gold_distances.mean(), gold_passed))
        names = ("relation_f1", "tree_distance", "syntax_pass", "gold_tree_distance", "gold_syntax_pass")
        return dict(zip(names, np.array(rows).T, strict=True))


def checked_columns(columns: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Kuvshinova's "with evaluator": F1 covers accepted sentences only, and a rejected one has a rate of 1."""
    accepted = columns["syntax_pass"]
    checked = {CHECKED + name: columns[name] * accepted for name in ("word_f1", "slahan_f1", *LABEL_COUNTS)}
    return checked | {CHECKED + name: np.where(accepted, columns[name], 1) for name in ("word_rate", "char_rate")}


def _triples(parse: Parse) -> list[tuple[str | None, str, str]]:
    return [
        (None if head == ROOT else fold(parse.words[head]), relation, fold(word))
        for word, head, relation in zip(parse.words, parse.heads, parse.relations, strict=True)
        if not is_punctuation(word)
    ]
