"""Self-attention as one ONNX Runtime operator. Its optimiser finds the pattern only in graphs that have a mask."""

from typing import Any

import torch
from torch import Tensor, nn

_BERT_LIKE = ("BertSelfAttention", "RobertaSelfAttention", "XLMRobertaSelfAttention", "ElectraSelfAttention")


def fuse_attention(model: nn.Module) -> None:
    """Replace BERT's self-attention in a `model` that will be exported for unpadded input. Other kinds stay."""
    for module in list(model.modules()):
        inner: Any = getattr(module, "self", None)
        if type(inner).__name__ in _BERT_LIKE and not inner.is_causal:
            module.self = _FusedSelfAttention(inner)


class _FusedSelfAttention(nn.Module):
    def __init__(self, attention: Any) -> None:
        super().__init__()
        parts = attention.query, attention.key, attention.value
        self.weight = nn.Parameter(torch.cat([part.weight for part in parts]).T.contiguous())
        self.bias = nn.Parameter(torch.cat([part.bias for part in parts]))
        self.heads = attention.num_attention_heads

    def forward(self, hidden: Tensor, *_: Any, **__: Any) -> tuple[Tensor, None]:
        return _Attention.apply(hidden, self.weight, self.bias, self.heads), None


class _Attention(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, hidden: Tensor, weight: Tensor, bias: Tensor, heads: int) -> Tensor:
        query, key, value = (hidden @ weight + bias).unflatten(-1, (3, heads, -1)).permute(2, 0, 3, 1, 4)
        return nn.functional.scaled_dot_product_attention(query, key, value).transpose(1, 2).flatten(2)

    @staticmethod
    def symbolic(graph: Any, hidden: Any, weight: Any, bias: Any, heads: int) -> Any:
        return graph.op("com.microsoft::Attention", hidden, weight, bias, num_heads_i=heads).setType(hidden.type())
