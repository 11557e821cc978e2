"""An `Analyser` for a PyTorch model that is already loaded, and may still be trained."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from hf_sentcomp.model.checkpoint import model_facts, word_encoder
from hf_sentcomp.model.word_scorer import TorchRunner
from hf_sentcomp.runtime.analyser import STEPWISE_MODEL, Analyser
from hf_sentcomp.runtime.export_cache import cached_export
from hf_sentcomp.runtime.loading import exported_analyser

_SAMPLES = 32


def runs_exported(model: PreTrainedModel) -> bool:
    """Whether the export is the faster way to run `model`."""
    return model.device.type == "cpu" and model.config.model_type != STEPWISE_MODEL


def torch_analyser(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> Analyser:
    facts = model_facts(model, tokenizer)
    return Analyser(TorchRunner(model), word_encoder(tokenizer, facts.window), facts)


def onnx_analyser(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> Analyser:
    """The fast CPU path for the weights as they are now."""

    def export_model(destination: Path) -> None:
        from hf_sentcomp.model.export import export

        export(model, tokenizer, destination)

    return exported_analyser(cached_export(_contents(model, tokenizer), export_model))


class WeightsWatch:
    """Notices when a model's weights change, cheaply enough to be asked on every call.

    A tensor's version counts changes in place. Fused optimisers and writes through `.data` bypass it, so some bytes of
    each tensor are compared as well.
    """

    def __init__(self, model: PreTrainedModel) -> None:
        self._parts = [part for module in model.modules() for part in (module._modules, module._parameters) if part]
        self._weights = list(model.parameters())
        contents = (_bytes(weight) for weight in self._weights if weight.is_cpu)
        self._samples = [content[:: len(content) // _SAMPLES | 1] for content in contents]
        self._first = self._stamp()

    def changed(self) -> bool:
        return self._stamp() != self._first

    def _stamp(self) -> tuple[list[Any], ...]:
        return (
            [id(value) for part in self._parts for value in part.values()],
            [(weight.data_ptr(), weight.is_inference() or weight._version) for weight in self._weights],
            [sample.tobytes() for sample in self._samples],
        )


def find_device(name: str | None) -> torch.device | None:
    """The device called `name`, or else a GPU if there is one."""
    if name is None:
        return torch.device("cuda") if torch.cuda.is_available() else None
    try:
        return torch.empty(0, device=name).device
    except (RuntimeError, AssertionError) as error:
        raise ValueError(f"The device {name!r} cannot be used: {error}") from error


def _contents(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> Iterator[Any]:
    yield f"{model.config.to_json_string()} {tokenizer.model_max_length}".encode()
    yield tokenizer.backend_tokenizer.to_str().encode()
    yield from (_bytes(weight.cpu()) for weight in model.state_dict().values())


def _bytes(weight: torch.Tensor) -> np.ndarray:
    return weight.detach().reshape(-1).view(torch.uint8).numpy()
