"""Shorten English and Russian sentences by deleting words.

Importing this package makes `pipeline("sentence-compression")` and the Auto classes know its model.
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hf_sentcomp.registration import register_with_transformers

if TYPE_CHECKING:
    from hf_sentcomp.compressor import Compressor as Compressor
    from hf_sentcomp.evaluation.trainer_metrics import compute_metrics as compute_metrics
    from hf_sentcomp.model.configuration import SentCompConfig as SentCompConfig
    from hf_sentcomp.model.modeling import SentCompForTokenClassification as SentCompForTokenClassification
    from hf_sentcomp.options import Options as Options
    from hf_sentcomp.pipeline import SentenceCompressionPipeline as SentenceCompressionPipeline
    from hf_sentcomp.syntax.evaluator import check_syntax as check_syntax
    from hf_sentcomp.syntax.evaluator import tree_distance as tree_distance
    from hf_sentcomp.syntax.parsers import load_parser as load_parser
    from hf_sentcomp.training.features import DataCollatorForSentenceCompression as DataCollatorForSentenceCompression
    from hf_sentcomp.training.features import encode_dataset as encode_dataset
    from hf_sentcomp.training.reinforce import ReinforceTrainer as ReinforceTrainer
    from hf_sentcomp.training.rewards import FluencyReward as FluencyReward
    from hf_sentcomp.training.rewards import RateReward as RateReward
    from hf_sentcomp.training.rewards import Sample as Sample
    from hf_sentcomp.training.unlabelled import encode_texts as encode_texts

__version__ = "0.1.0"

BUNDLED_MODEL = str(Path(__file__).with_name("bundled"))
METRIC_PATH = str(Path(__file__).with_name("evaluation") / "metric" / "sentence_compression.py")

# Loaded on first use: PyTorch and transformers take seconds, and the command line needs neither.
_MODULES = {
    "Compressor": "compressor",
    "DataCollatorForSentenceCompression": "training.features",
    "FluencyReward": "training.rewards",
    "Options": "options",
    "RateReward": "training.rewards",
    "ReinforceTrainer": "training.reinforce",
    "Sample": "training.rewards",
    "SentCompConfig": "model.configuration",
    "SentCompForTokenClassification": "model.modeling",
    "SentenceCompressionPipeline": "pipeline",
    "check_syntax": "syntax.evaluator",
    "compute_metrics": "evaluation.trainer_metrics",
    "encode_dataset": "training.features",
    "encode_texts": "training.unlabelled",
    "load_parser": "syntax.parsers",
    "tree_distance": "syntax.evaluator",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return ["BUNDLED_MODEL", "METRIC_PATH", *_MODULES]


register_with_transformers()
