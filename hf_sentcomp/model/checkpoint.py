"""Loading a model with its tokenizer, for the parts that run on PyTorch."""

from pathlib import Path
from typing import Any

from tokenizers import Tokenizer
from transformers import AutoModelForTokenClassification, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase

from hf_sentcomp.runtime.analyser import ModelFacts
from hf_sentcomp.runtime.encoding import MAX_WINDOW, Reads, WordEncoder


def load_checkpoint(
    name_or_path: str | Path, kind: Any = AutoModelForTokenClassification
) -> tuple[PreTrainedModel, PreTrainedTokenizerBase]:
    model = kind.from_pretrained(name_or_path, use_safetensors=True)
    return model, AutoTokenizer.from_pretrained(name_or_path)


def word_encoder(tokenizer: PreTrainedTokenizerBase, window: int | None = None) -> WordEncoder:
    if not tokenizer.is_fast:
        raise ValueError(f"{type(tokenizer).__name__} is not backed by the tokenizers library, which this needs.")
    backend = Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
    return WordEncoder(backend, window or tokenizer.model_max_length, _reads(tokenizer))


def model_facts(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> ModelFacts:
    config = getattr(model.config, "encoder", model.config)
    # RoBERTa spends two of its positions on padding.
    window = min(tokenizer.model_max_length, getattr(config, "max_position_embeddings", MAX_WINDOW) - 2)
    return ModelFacts(
        window, getattr(model.config, "tags", []), getattr(model.config, "relations", []), _reads(tokenizer)
    )


def _reads(tokenizer: PreTrainedTokenizerBase) -> Reads:
    return tokenizer.init_kwargs.get("reads", "words")
