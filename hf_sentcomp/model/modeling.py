"""The one definition of the network. The fast CPU path is exported from it."""

from typing import Any, Self

from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from transformers import AutoModel, AutoModelForTokenClassification, PreTrainedModel
from transformers.modeling_outputs import TokenClassifierOutput

from hf_sentcomp.model.configuration import SentCompConfig
from hf_sentcomp.model.syntax_heads import SyntaxHeads, SyntaxScores
from hf_sentcomp.runtime.encoding import IGNORED

# Weights of the other losses beside that of the keep labels.
_SYNTAX_WEIGHT = 0.5
_SCORE_WEIGHT = 0.5


class SentCompForTokenClassification(PreTrainedModel):
    """Tags each word delete (0) or keep (1) on its first piece, and may parse the sentence in the same pass."""

    config_class = SentCompConfig
    base_model_prefix = "sentcomp"
    _supports_sdpa = True

    def __init__(self, config: SentCompConfig) -> None:
        super().__init__(config)
        size = config.encoder.hidden_size
        self.encoder = AutoModel.from_config(config.encoder)
        if hasattr(self.encoder, "pooler"):
            self.encoder.pooler = None  # it gets no gradient, which distributed training refuses
        self.classifier = nn.Linear(size, 2)
        self.syntax = (
            SyntaxHeads(size, config.head_size, len(config.tags), len(config.relations)) if config.relations else None
        )
        self.post_init()

    @classmethod
    def from_encoder(cls, name_or_path: str, **config: Any) -> Self:
        """A pretrained encoder under new heads. `config` goes to `SentCompConfig`."""
        encoder = AutoModel.from_pretrained(name_or_path, dtype="float32", use_safetensors=True)
        encoder.config.name_or_path = ""  # a local path must not be saved with the model
        model = cls(SentCompConfig(encoder.config, **config))
        weights = encoder.state_dict()
        model.encoder.load_state_dict({name: weights[name] for name in model.encoder.state_dict()})
        return model

    def get_input_embeddings(self) -> nn.Module:
        return self.encoder.get_input_embeddings()

    def set_input_embeddings(self, value: nn.Module) -> None:
        self.encoder.set_input_embeddings(value)

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        token_type_ids: Tensor | None = None,
        labels: Tensor | None = None,
        first_pieces: Tensor | None = None,
        last_pieces: Tensor | None = None,
        tags: Tensor | None = None,
        heads: Tensor | None = None,
        relations: Tensor | None = None,
        light_keep: Tensor | None = None,
    ) -> TokenClassifierOutput:
        """Return logits of shape (batch, tokens, 2), and the loss if there are `labels`.

        `labels` is (batch, tokens), and may hold probabilities. The arguments after it are (batch, words), come
        together, and train the syntax heads: the places of each word's pieces, its tag, its head (0 for the root, else
        counted from 1), its relation, and its label in a light edit. -100 marks what is padding or unknown.
        """
        segments = {} if token_type_ids is None else {"token_type_ids": token_type_ids}
        hidden = self.encoder(input_ids=input_ids, attention_mask=attention_mask, **segments)[0]
        logits = self.classifier(hidden)
        if labels is None:
            return TokenClassifierOutput(logits=logits)

        keep = keep_logits(logits)
        loss = binary_loss(keep, labels, labels >= 0)
        if self.syntax is not None and first_pieces is not None:
            places = first_pieces.clamp(min=0)
            word_labels = labels.gather(1, places).masked_fill(first_pieces < 0, IGNORED)
            scores = self.syntax(hidden, first_pieces, last_pieces, heads)
            loss = loss + _heads_loss(scores, keep.gather(1, places), word_labels, tags, heads, relations, light_keep)
        return TokenClassifierOutput(loss=loss, logits=logits)


def keep_logits(logits: Tensor) -> Tensor:
    """The log-odds of keeping, from a token classifier's two logits."""
    return logits[..., 1].float() - logits[..., 0].float()


def _heads_loss(
    scores: SyntaxScores, keep: Tensor, labels: Tensor, tags: Tensor, heads: Tensor, relations: Tensor, light: Tensor
) -> Tensor:
    syntax = sum(
        cross_entropy(logits.flatten(0, 1).float(), targets.flatten(), reduction="sum")
        for logits, targets in [(scores.tags, tags), (scores.arcs, heads), (scores.relations, relations)]
    ) / (labels.numel())
    head_labels = labels.gather(1, (heads - 1).clamp(min=0)).clamp(min=0) * (heads > 0) * (labels >= 0)
    # A word cannot be likelier than its head; with soft labels, their quotient is the conditional probability.
    given_head = binary_loss(keep + scores.given_head, (labels / head_labels.clamp(min=1e-3)).clamp(max=1), head_labels)
    return _SYNTAX_WEIGHT * syntax + _SCORE_WEIGHT * (given_head + binary_loss(keep + scores.light, light, light >= 0))


def binary_loss(logits: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
    """Averaged over all places, labelled or not, so that a target weighs the same in any mix of corpora."""
    return binary_cross_entropy_with_logits(logits.float(), targets.float().clamp(min=0), weights.float())


AutoModelForTokenClassification.register(SentCompConfig, SentCompForTokenClassification)
