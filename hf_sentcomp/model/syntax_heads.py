"""The small heads that turn word vectors into a tagged dependency tree, and score words on its edges."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

_MAX_DISTANCE = 16


class SyntaxScores(NamedTuple):
    """Logits for each word. Candidate heads are the root, at 0, and then the words."""

    tags: Tensor  # (batch, words, tags)
    arcs: Tensor  # (batch, words, 1 + words)
    relations: Tensor  # (batch, words, relations)
    given_head: Tensor  # (batch, words): added to the keep logit once the word's head is known to stay
    light: Tensor  # (batch, words): added to the keep logit in a light edit


class SyntaxHeads(nn.Module):
    """A biaffine parser (Dozat and Manning 2017) with a bias for each distance."""

    def __init__(self, hidden_size: int, head_size: int, tags: int, relations: int) -> None:
        super().__init__()
        self.project = nn.Linear(hidden_size, 5 * head_size)
        self.tag = nn.Linear(head_size, tags + 1)
        self.arc = nn.Linear(head_size, head_size)
        self.distance = nn.Embedding(2 * _MAX_DISTANCE + 2, 1)
        self.edge = nn.Linear(head_size, relations + 1)

    def forward(self, hidden: Tensor, first_pieces: Tensor, last_pieces: Tensor, heads: Tensor | None) -> SyntaxScores:
        """Score the words of `hidden` (batch, tokens, size). Edges are scored on `heads`, or else on the best arcs."""
        # The last piece carries a Russian word's case ending.
        words = take(hidden, first_pieces) + take(hidden, last_pieces)
        vectors = self.project(torch.cat([hidden[:, :1], words], dim=1))
        own, arc_from, arc_to, edge_from, edge_to = vectors.chunk(5, dim=-1)

        places = torch.arange(vectors.shape[1], device=hidden.device)
        offsets = places[None, :] - places[1:, None]
        buckets = (offsets.clamp(-_MAX_DISTANCE, _MAX_DISTANCE) + _MAX_DISTANCE + 1) * (places > 0)
        arcs = self.arc(gelu(arc_from[:, 1:])) @ gelu(arc_to).transpose(1, 2) + self.distance(buckets)[..., 0]
        padding = torch.cat([torch.zeros_like(first_pieces[:, :1]), first_pieces], dim=1) < 0
        arcs = arcs.masked_fill(padding[:, None, :] | (offsets == 0), -1e4)

        edges = self.edge(gelu(edge_from[:, 1:] + take(edge_to, arcs.argmax(-1) if heads is None else heads)))
        tags = self.tag(gelu(own[:, 1:]))
        return SyntaxScores(tags[..., :-1], arcs, edges[..., :-1], edges[..., -1], tags[..., -1])


def take(vectors: Tensor, indices: Tensor) -> Tensor:
    """`vectors[b, indices[b, w]]`, with padding read as 0. A flat lookup copies whole rows, unlike `gather`."""
    batch, length, size = vectors.shape
    starts = torch.arange(batch, device=indices.device)[:, None] * length
    return nn.functional.embedding(indices.clamp(min=0) + starts, vectors.reshape(-1, size))
