"""Rewards for REINFORCE. A reward is any callable from a list of samples to one number for each."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import NamedTuple, Self

import torch
from transformers import AutoConfig, AutoTokenizer, PreTrainedTokenizerBase

from hf_sentcomp.model.checkpoint import word_encoder
from hf_sentcomp.model.language_model import EvaluatorConfig, EvaluatorModel
from hf_sentcomp.training.features import DataCollatorForSentenceCompression


class Sample(NamedTuple):
    """A sentence, its tags and relations in Universal Dependencies, and which of its words a policy kept."""

    words: Sequence[str]
    tags: Sequence[str]
    relations: Sequence[str]
    kept: Sequence[bool]

    @property
    def compression(self) -> list[str]:
        return list(compress(self.words, self.kept))

    @property
    def rate(self) -> float:
        return sum(self.kept) / len(self.kept)


Reward = Callable[[Sequence[Sample]], Sequence[float]]


@dataclass(frozen=True)
class RateReward:
    """Zhao's R_CR: 1 at the rate a / (a + b), and 0 at either end. A greater a + b makes the peak narrower."""

    a: float = 2
    b: float = 2

    def __post_init__(self) -> None:
        if not (self.a > 0 and self.b > 0):
            raise ValueError(f"a and b must be above 0, not {self.a!r} and {self.b!r}")

    def __call__(self, samples: Sequence[Sample]) -> list[float]:
        best = self.a / (self.a + self.b)
        return [(sample.rate / best) ** self.a * ((1 - sample.rate) / (1 - best)) ** self.b for sample in samples]


class FluencyReward:
    """Zhao's R_SLM: the geometric mean of the kept words' probabilities, or 0 if none is kept.

    The words keep the tags and relations that they had in the source.
    """

    def __init__(self, model: EvaluatorModel, tokenizer: PreTrainedTokenizerBase) -> None:
        self.model = model.eval()
        self._encoder = word_encoder(tokenizer)
        self._collate = DataCollatorForSentenceCompression(tokenizer)

    @classmethod
    def from_pretrained(cls, name_or_path: str | Path, device: str | torch.device = "cpu") -> Self:
        if not isinstance(AutoConfig.from_pretrained(name_or_path), EvaluatorConfig):
            raise ValueError(f"{name_or_path} is not an evaluator. Train one from a recipe with `head: evaluator`.")
        model = EvaluatorModel.from_pretrained(name_or_path, use_safetensors=True)
        return cls(model.to(device), AutoTokenizer.from_pretrained(name_or_path))

    @torch.inference_mode()
    def __call__(self, samples: Sequence[Sample]) -> list[float]:
        kept = (compress(self._encoder.pieces(*sample[:3]), sample.kept) for sample in samples)
        texts = [tuple(self._encoder.encode(list(pieces)).input_ids) for pieces in kept]
        distinct = list(dict.fromkeys(texts))  # a confident policy draws the same sample again and again
        batch = self._collate([{"input_ids": ids, "attention_mask": [1] * len(ids)} for ids in distinct])
        output = self.model(**{name: value.to(self.model.device) for name, value in batch.items()}, return_loss=False)
        totals = dict(zip(distinct, output.log_probs.sum(1).tolist(), strict=True))
        sizes = (sum(sample.kept) for sample in samples)
        return [math.exp(totals[text] / size) if size else 0.0 for text, size in zip(texts, sizes, strict=True)]
