"""An `Analyser` for a PyTorch model that is already loaded, and may still be trained."""

from collections.abc import Iterator
from typing import Any

import torch
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from hf_sentcomp.model.checkpoint import model_facts, word_encoder
from hf_sentcomp.model.word_scorer import TorchRunner
from hf_sentcomp.runtime.analyser import Analyser
from hf_sentcomp.runtime.export_cache import cached_export
from hf_sentcomp.runtime.loading import exported_analyser

_SAMPLES = 16


def torch_analyser(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> Analyser:
    facts = model_facts(model, tokenizer)
    return Analyser(TorchRunner(model), word_encoder(tokenizer, facts.window), facts)


def onnx_analyser(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> Analyser:
    """The fast CPU path for the weights as they are now."""

    def export_model(destination: Any) -> None:
        from hf_sentcomp.model.export import export

        export(model, tokenizer, destination)

    return exported_analyser(cached_export(_contents(model, tokenizer), export_model))


def weights_stamp(model: PreTrainedModel) -> list[Any]:
    """Changes when the weights do, and is cheap enough to take on every call.

    A tensor's version counts changes in place. Fused optimisers and writes through `.data` bypass it, so some values
    of each tensor are read as well.
    """
    stamp: list[Any] = [model.device]
    for weight in model.parameters():
        stamp += [weight.data_ptr(), weight.is_inference() or weight._version]
        if weight.is_cpu:
            flat = weight.detach().reshape(-1)
            stamp.append(flat[:: max(1, len(flat) // _SAMPLES)].tolist())
    return stamp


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
    for weight in model.state_dict().values():
        yield weight.reshape(-1).view(torch.uint8).numpy()
