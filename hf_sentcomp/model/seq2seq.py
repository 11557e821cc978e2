"""The sequence-to-sequence baseline of Zhao, Luo and Aizawa (2018), whose target is the sequence of labels."""

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention
from transformers import AutoConfig, AutoModelForTokenClassification, PreTrainedModel
from transformers.modeling_outputs import TokenClassifierOutput

from hf_sentcomp.model.configuration import SentCompConfig
from hf_sentcomp.model.modeling import binary_loss, keep_logits
from hf_sentcomp.model.recurrent import RecurrentEncoder
from hf_sentcomp.runtime.analyser import STEPWISE_MODEL

_START = 2


class Seq2SeqConfig(SentCompConfig):
    model_type = STEPWISE_MODEL
    __init__ = SentCompConfig.__init__  # or transformers would generate one that checks nothing


class Seq2SeqForTokenClassification(PreTrainedModel):
    """An LSTM decoder with Luong's attention. Step t reads word t and label t - 1, as in Filippova et al. (2015)."""

    config_class = Seq2SeqConfig
    _supports_sdpa = True

    def __init__(self, config: Seq2SeqConfig) -> None:
        super().__init__(config)
        encoder, size = config.encoder, config.encoder.state_size
        self.encoder = RecurrentEncoder(encoder)
        self.decoder = nn.LSTM(encoder.inputs * encoder.embedding_size + _START + 1, size, batch_first=True)
        self.query = nn.Linear(size, 2 * size)
        self.classifier = nn.Sequential(nn.Linear(3 * size, size), nn.Tanh(), nn.Linear(size, 2))
        self.post_init()

    def get_input_embeddings(self) -> nn.Module:
        return self.encoder.embed_tokens

    def forward(self, input_ids: Tensor, attention_mask: Tensor, labels: Tensor | None = None) -> TokenClassifierOutput:
        """Logits of shape (batch, tokens, 2). Only in training does a step read the true label of the one before."""
        step = self.config.encoder.inputs
        ahead, behind = self.encoder.states(input_ids, attention_mask)
        memory, present = torch.cat([ahead, behind], dim=-1), attention_mask[:, None, ::step].bool()
        words = self.encoder.embed(input_ids)
        summary = behind[None, :, 0].to(words.dtype).contiguous()
        state = summary, torch.zeros_like(summary)

        def decode(words: Tensor, previous: Tensor, state: tuple[Tensor, Tensor]) -> tuple[Tensor, tuple]:
            hidden, state = self.decoder(torch.cat([words, nn.functional.one_hot(previous, _START + 1)], -1), state)
            context = scaled_dot_product_attention(self.query(hidden), memory, memory, present)
            return self.classifier(torch.cat([hidden, context], dim=-1)), state

        previous = torch.full_like(input_ids[:, :1], _START)
        if self.training and labels is not None:
            logits, _ = decode(words[:, 1:], torch.cat([previous, labels[:, step:-step:step] > 0.5], dim=1), state)
        else:
            steps = []
            for word in words[:, 1:].split(1, dim=1):
                scores, state = decode(word, previous, state)
                steps.append(scores)
                previous = scores.argmax(-1)
            logits = torch.cat(steps, dim=1)
        logits = self.encoder.to_pieces(nn.functional.pad(logits, (0, 0, 1, 0)))  # the start marker has no label
        loss = None if labels is None else binary_loss(keep_logits(logits), labels, labels >= 0)
        return TokenClassifierOutput(loss=loss, logits=logits)


AutoConfig.register(Seq2SeqConfig.model_type, Seq2SeqConfig)
AutoModelForTokenClassification.register(Seq2SeqConfig, Seq2SeqForTokenClassification)
