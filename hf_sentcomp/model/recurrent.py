"""The bidirectional recurrent encoder of both papers. It takes a transformer's place under any of our heads."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, PreTrainedConfig, PreTrainedModel
from transformers.modeling_outputs import BaseModelOutput

from hf_sentcomp.model.syntax_heads import take

CELLS = {"rnn": nn.RNN, "lstm": nn.LSTM}


class RecurrentConfig(PreTrainedConfig):
    """
    Args:
        inputs: The ids that stand for one word, whose embeddings are concatenated: 3 for a word, tag and relation.
        state_size: The width of each direction.
        separate_directions: Keep the directions apart in every layer, as a language model must.
    """

    model_type = "sentcomp-recurrent"

    def __init__(
        self,
        vocab_size: int = 50_000,
        inputs: int = 3,
        embedding_size: int = 128,
        state_size: int = 512,
        num_hidden_layers: int = 1,
        cell: str = "rnn",
        dropout: float = 0.0,
        separate_directions: bool = False,
        **kwargs: Any,
    ) -> None:
        self.vocab_size = vocab_size
        self.inputs = inputs
        self.embedding_size = embedding_size
        self.state_size = state_size
        self.num_hidden_layers = num_hidden_layers
        self.cell = cell
        self.dropout = dropout
        self.separate_directions = separate_directions
        super().__init__(**kwargs | {"hidden_size": 2 * state_size})


class RecurrentEncoder(PreTrainedModel):
    config_class = RecurrentConfig
    _supports_sdpa = True  # it has no attention, so whatever its wrapper asks for will do

    def __init__(self, config: RecurrentConfig) -> None:
        super().__init__(config)
        self.embed_tokens = nn.Embedding(config.vocab_size, config.embedding_size)
        self.dropout = nn.Dropout(config.dropout)
        upper = config.state_size if config.separate_directions else config.hidden_size
        sizes = [config.inputs * config.embedding_size, *[upper] * (config.num_hidden_layers - 1)]
        # A module for each direction, not packed sequences: those run several times slower on a CPU, and do not export.
        self.forwards, self.backwards = (
            nn.ModuleList(CELLS[config.cell](size, config.state_size, batch_first=True) for size in sizes)
            for _ in range(2)
        )
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.Embedding):
            nn.init.normal_(module.weight, std=0.2)
        elif isinstance(module, nn.RNNBase):
            module.reset_parameters()

    def embed(self, input_ids: Tensor) -> Tensor:
        """(batch, words, inputs × embedding_size)."""
        width = self.config.inputs * self.config.embedding_size
        return self.dropout(self.embed_tokens(input_ids).reshape(input_ids.shape[0], -1, width))

    def states(self, input_ids: Tensor, attention_mask: Tensor | None) -> tuple[Tensor, Tensor]:
        """Each word's forward and backward state, (batch, words, state_size). Padding never reaches a word."""
        ahead = behind = self.embed(input_ids)
        present = torch.ones_like(input_ids) if attention_mask is None else attention_mask
        present = present[:, :: self.config.inputs].long()
        mirrored = present.sum(1, keepdim=True) - present.cumsum(1)
        for depth, (forwards, backwards) in enumerate(zip(self.forwards, self.backwards, strict=True)):
            if depth and not self.config.separate_directions:
                ahead = behind = torch.cat([ahead, behind], dim=-1)
            ahead = self.dropout(forwards(ahead)[0])
            behind = self.dropout(take(backwards(take(behind, mirrored))[0], mirrored))
        return ahead, behind

    def forward(self, input_ids: Tensor, attention_mask: Tensor | None = None) -> BaseModelOutput:
        return BaseModelOutput(self.to_pieces(torch.cat(self.states(input_ids, attention_mask), dim=-1)))

    def to_pieces(self, words: Tensor) -> Tensor:
        """A word's vector at each of its ids, which is how a transformer's output is laid out."""
        return torch.stack([words] * self.config.inputs, dim=2).flatten(1, 2)


AutoConfig.register(RecurrentConfig.model_type, RecurrentConfig)
AutoModel.register(RecurrentConfig, RecurrentEncoder)
