"""The script that `evaluate.load(hf_sentcomp.METRIC_PATH)` runs. README.md is its card."""

from collections.abc import Iterable
from typing import Any

import datasets
import evaluate

from hf_sentcomp.evaluation.inputs import as_references, as_texts, check_lengths
from hf_sentcomp.evaluation.scorer import Scorer
from hf_sentcomp.syntax.tree import Parser

_INPUTS = """
Args:
    sources: the sentences before compression.
    predictions: the system's compression of each.
    references: for each sentence, one gold compression or a list of them.
    pretokenized: take the tokens to be the text between spaces.
    rouge: add ROUGE-1, ROUGE-2 and ROUGE-L.
    parser: "stanza", "bundled", a model's folder or Hub id, or a Parser. Adds the syntactic scores.
    intervals: add "intervals", the 95% bootstrap interval of each score.
    baseline: another system's compressions. Adds "comparison", a paired test of each score.
Returns:
    Scores in [0, 1], "word_f1" and "word_rate" among them, and a "signature" to report with them.
"""


class SentenceCompression(evaluate.Metric):
    """Scores for sentence compression by deletion."""

    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("string")
        return evaluate.MetricInfo(
            description="Word F1, SLAHAN F1, label F1, compression rate, ROUGE and syntactic scores for compressions.",
            citation="",
            inputs_description=_INPUTS,
            features=datasets.Features(sources=text, predictions=text, references=datasets.List(text)),
        )

    def add_batch(self, *, sources: Any = None, predictions: Any = None, references: Any = None) -> None:
        """Add sentences for the next `compute`."""
        # Left to itself, evaluate takes the schema from the first row, and cuts a lone reference into characters.
        columns: dict[str, list[Any]] = {
            "sources": as_texts("sources", sources),
            "predictions": as_texts("predictions", predictions, allow_empty=True),
            "references": as_references(references),
        }
        check_lengths(**columns)
        super().add_batch(**columns)

    def add(self, *, prediction: Any = None, reference: Any = None, **others: Any) -> None:
        """Add one sentence for the next `compute`. Its source goes in `sources`."""
        row = {"predictions": prediction, "references": reference, **others}
        self.add_batch(**{name: [value] for name, value in row.items()})

    def _compute(
        self,
        sources: Iterable[str],
        predictions: Iterable[str],
        references: Iterable[list[str]],
        *,
        pretokenized: bool = False,
        rouge: bool = False,
        parser: str | Parser | None = None,
        intervals: bool = False,
        baseline: Iterable[str] | None = None,
    ) -> dict[str, Any]:
        scorer = Scorer(sources, references, pretokenized=pretokenized, rouge=rouge, parser=parser)
        return scorer.score(predictions, intervals=intervals, baseline=baseline)
