"""Any two-label token classifier as a function from encoded sentences to word scores, and running it on PyTorch."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import PreTrainedModel

from hf_sentcomp.model.modeling import keep_logits
from hf_sentcomp.runtime.encoding import IGNORED, Encoded

_BATCH_TOKENS = 4096


class WordScorer(nn.Module):
    """Returns `keep`, and the rest of `OUTPUTS` if the model has syntax heads. Each is (batch, words, ...)."""

    OUTPUTS = ("keep", "given_head", "light", "tags", "relations", "arcs")

    def __init__(self, model: PreTrainedModel) -> None:
        super().__init__()
        if model.config.num_labels != 2:
            raise ValueError(
                f"Sentence compression needs a token classifier with two labels, delete and keep; this model has "
                f"{model.config.num_labels}: {', '.join(model.config.id2label.values())}."
            )
        self.model = model
        self.parses = getattr(model, "syntax", None) is not None
        self.sign = -1 if model.config.id2label[0].lower() in ("keep", "kept", "retain", "stay", "preserve") else 1

    def forward(
        self, input_ids: Tensor, first_pieces: Tensor, last_pieces: Tensor, attention_mask: Tensor | None = None
    ) -> tuple[Tensor, ...]:
        places = first_pieces.clamp(min=0)
        if not self.parses:
            logits = self.model(input_ids=input_ids, attention_mask=attention_mask).logits
            return ((self.sign * keep_logits(logits).gather(1, places)).sigmoid(),)
        hidden = self.model.encoder(input_ids=input_ids, attention_mask=attention_mask)[0]
        keep = keep_logits(self.model.classifier(hidden)).gather(1, places)
        scores = self.model.syntax(hidden, first_pieces, last_pieces, None)
        labels = scores.tags.argmax(-1), scores.relations.argmax(-1)
        return (
            keep.sigmoid(),
            (keep + scores.given_head).sigmoid(),
            (keep + scores.light).sigmoid(),
            *labels,
            scores.arcs.float(),
        )


class TorchRunner:
    """Runs the model as it is, on its own device, in batches of similar length."""

    batches = True

    def __init__(self, model: PreTrainedModel) -> None:
        self._scorer = WordScorer(model)

    def run(self, sentences: Sequence[Encoded]) -> list[Sequence[Any]]:
        model = self._scorer.model
        training = model.training
        model.eval()
        order = sorted(range(len(sentences)), key=lambda row: len(sentences[row].input_ids))
        outputs: dict[int, Sequence[Any]] = {}
        while order:
            size = max(1, _BATCH_TOKENS // len(sentences[order[-1]].input_ids))
            order, rows = order[:-size], order[-size:]
            outputs.update(zip(rows, self._run_batch([sentences[row] for row in rows]), strict=True))
        model.train(training)
        return [outputs[row] for row in range(len(sentences))]

    @torch.inference_mode()
    def _run_batch(self, batch: list[Encoded]) -> list[Sequence[Any]]:
        input_ids, first_pieces, last_pieces = (
            pad_sequence(list(map(torch.tensor, column)), True, IGNORED).to(self._scorer.model.device)
            for column in zip(*batch, strict=True)
        )
        outputs = self._scorer(input_ids.clamp(min=0), first_pieces, last_pieces, (input_ids >= 0).long())
        arrays = [output.cpu().numpy() for output in outputs]
        sizes = [len(sentence.first_pieces) for sentence in batch]
        return [
            [array[row, :size] if array.ndim == 2 else array[row, :size, : size + 1] for array in arrays]
            for row, size in enumerate(sizes)
        ]
