"""Evaluator-LM and Evaluator-SLM of Zhao, Luo and Aizawa (2018)."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from transformers import AutoConfig, AutoModelForMaskedLM, PreTrainedModel
from transformers.utils import ModelOutput

from hf_sentcomp.model.configuration import SentCompConfig
from hf_sentcomp.model.recurrent import RecurrentEncoder


class EvaluatorConfig(SentCompConfig):
    model_type = "sentcomp-evaluator"
    __init__ = SentCompConfig.__init__  # or transformers would generate one that checks nothing


@dataclass
class EvaluatorOutput(ModelOutput):
    """`log_probs` is (batch, words), with 0 for padding."""

    loss: Tensor | None = None
    log_probs: Tensor | None = None


class EvaluatorModel(PreTrainedModel):
    """Predicts word t from the forward state at t - 1 and the backward state at t + 1, so that it never sees itself.

    It is the SLM if its encoder also reads tags and relations, and else the LM.
    """

    config_class = EvaluatorConfig
    _supports_sdpa = True

    def __init__(self, config: EvaluatorConfig) -> None:
        super().__init__(config)
        if not config.encoder.separate_directions:
            raise ValueError("An evaluator needs `separate_directions`, or upper layers would show a word to itself.")
        self.encoder = RecurrentEncoder(config.encoder)
        self.output = nn.Linear(config.encoder.hidden_size, config.encoder.vocab_size)
        self.post_init()

    def get_input_embeddings(self) -> nn.Module:
        return self.encoder.embed_tokens

    def contexts(self, input_ids: Tensor, attention_mask: Tensor | None = None) -> Tensor:
        """What each word between the start and end markers is predicted from: (batch, words, 2 × state_size)."""
        ahead, behind = self.encoder.states(input_ids, attention_mask)
        return torch.cat([ahead[:, :-2], behind[:, 2:]], dim=-1)

    def forward(self, input_ids: Tensor, attention_mask: Tensor, return_loss: bool = True) -> EvaluatorOutput:
        """The loss is the words' mean negative log-probability. `return_loss` tells `Trainer` that no labels come."""
        step = self.config.encoder.inputs
        present = attention_mask[:, 2 * step :: step].bool()  # a word has at least the end marker after it
        logits = self.output(self.contexts(input_ids, attention_mask)[present])
        losses = cross_entropy(logits.float(), input_ids[:, step:-step:step][present], reduction="none")
        log_probs = losses.new_zeros(present.shape).masked_scatter(present, -losses)
        return EvaluatorOutput(loss=losses.mean() if return_loss else None, log_probs=log_probs)


AutoConfig.register(EvaluatorConfig.model_type, EvaluatorConfig)
AutoModelForMaskedLM.register(EvaluatorConfig, EvaluatorModel)
