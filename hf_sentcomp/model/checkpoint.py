"""Loading a model with its tokenizer, for the parts that run on PyTorch."""

from pathlib import Path

from tokenizers import Tokenizer
from transformers import AutoModelForTokenClassification, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase

from hf_sentcomp.runtime.analyser import ModelFacts
from hf_sentcomp.runtime.encoding import MAX_WINDOW, WordEncoder


def load_checkpoint(name_or_path: str | Path) -> tuple[PreTrainedModel, PreTrainedTokenizerBase]:
    model = AutoModelForTokenClassification.from_pretrained(name_or_path, use_safetensors=True)
    return model, AutoTokenizer.from_pretrained(name_or_path)


def word_encoder(tokenizer: PreTrainedTokenizerBase, window: int | None = None) -> WordEncoder:
    if not tokenizer.is_fast:
        raise ValueError(f"{type(tokenizer).__name__} is not backed by the tokenizers library, which this needs.")
    return WordEncoder(Tokenizer.from_str(tokenizer.backend_tokenizer.to_str()), window or tokenizer.model_max_length)


def model_facts(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> ModelFacts:
    config = getattr(model.config, "encoder", model.config)
    # RoBERTa spends two of its positions on padding.
    window = min(tokenizer.model_max_length, getattr(config, "max_position_embeddings", MAX_WINDOW) - 2)
    return ModelFacts(window, getattr(model.config, "tags", []), getattr(model.config, "relations", []))
