"""The one scorer, behind the `evaluate` metric, `sentcomp evaluate` and the benchmarks."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any

from hf_sentcomp import __version__
from hf_sentcomp.evaluation.inputs import as_references, as_texts, check_lengths
from hf_sentcomp.evaluation.significance import RESAMPLES, SEED, compare, confidence_intervals
from hf_sentcomp.evaluation.statistics import Statistics
from hf_sentcomp.evaluation.syntax_scores import SyntaxScorer, checked_columns
from hf_sentcomp.evaluation.text_scores import rouge_columns, text_columns
from hf_sentcomp.syntax.parsers import load_parser
from hf_sentcomp.syntax.tree import Parser
from hf_sentcomp.text.words import word_texts


class Scorer:
    """A test set, and the settings under which systems are scored on it.

    Each item of `references` is one string or several. `pretokenized` takes the tokens to be the text between spaces.
    `parser` is a name for `load_parser`, or a `Parser`.
    """

    def __init__(
        self,
        sources: Iterable[str],
        references: Iterable[str | Iterable[str]],
        *,
        pretokenized: bool = False,
        rouge: bool = False,
        parser: str | Parser | None = None,
    ) -> None:
        self.sources = as_texts("sources", sources)
        self.references = as_references(references)
        check_lengths(sources=self.sources, references=self.references)
        self.tokenize = str.split if pretokenized else word_texts
        self._rouge = rouge
        self._syntax = None
        if parser is not None:
            self._syntax = SyntaxScorer(load_parser(parser) if isinstance(parser, str) else parser, self.tokenize)

        sizes = set(map(len, self.references))
        fields = {
            "version": __version__,
            "data": hashlib.sha256(json.dumps([self.sources, self.references]).encode()).hexdigest()[:8],
            "n": len(self.sources),
            "refs": min(sizes) if len(sizes) == 1 else f"{min(sizes)}-{max(sizes)}",
            "tok": "spaces" if pretokenized else "words",
            "parser": "none" if parser is None else parser if isinstance(parser, str) else type(parser).__name__,
        }
        self.signature = "|".join(["sentcomp", *(f"{key}:{value}" for key, value in fields.items())])

    def statistics(self, predictions: Iterable[str]) -> Statistics:
        """Each sentence's statistics, for example `statistics(predictions)["word_f1"]`."""
        texts = as_texts("predictions", predictions, allow_empty=True)
        check_lengths(sources=self.sources, predictions=texts)
        columns = text_columns(self.sources, texts, self.references, self.tokenize)
        if self._rouge:
            columns |= rouge_columns(texts, self.references)
        if self._syntax:
            columns |= self._syntax.columns(self.sources, texts, self.references)
            columns |= checked_columns(columns)
        return Statistics.from_columns(columns)

    def summarize(
        self, statistics: Statistics, *, intervals: bool = False, baseline: Statistics | None = None
    ) -> dict[str, Any]:
        """The corpus scores and their signature, with "intervals" and a "comparison" with `baseline` if asked for."""
        result: dict[str, Any] = {**statistics.scores(), "signature": self.signature}
        if intervals:
            result["intervals"] = confidence_intervals(statistics)
        if baseline is not None:
            result["comparison"] = compare(statistics, baseline)
        if intervals or baseline is not None:
            result["signature"] += f"|resamples:{RESAMPLES}|seed:{SEED}"
        return result

    def score(
        self, predictions: Iterable[str], *, intervals: bool = False, baseline: Iterable[str] | None = None
    ) -> dict[str, Any]:
        """`summarize` for a system's outputs, where `baseline` is another system's."""
        other = None
        if baseline is not None:
            texts = as_texts("baseline", baseline, allow_empty=True)
            check_lengths(sources=self.sources, baseline=texts)
            other = self.statistics(texts)
        return self.summarize(self.statistics(predictions), intervals=intervals, baseline=other)
