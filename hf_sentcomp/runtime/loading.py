"""An `Analyser` for a checkpoint. With its export in the cache, PyTorch is never imported."""

import json
import mmap
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from hf_sentcomp import BUNDLED_MODEL
from hf_sentcomp.runtime.analyser import STEPWISE_MODEL, Analyser, ModelFacts
from hf_sentcomp.runtime.encoding import WordEncoder
from hf_sentcomp.runtime.export_cache import cached_export
from hf_sentcomp.runtime.onnx_runner import FACTS_FILE, TOKENIZER_FILE, OnnxRunner

_CHECKPOINT_FILES = ["*.safetensors", "*.json", "*.txt", "*.model"]


def load_analyser(name: str | Path | None = None, device: str | None = None) -> Analyser:
    """The checkpoint in a folder or on the Hub, by default the bundled one: on `device`, or else on a GPU if any."""
    folder = checkpoint_folder(name)
    stepwise = json.loads((folder / "config.json").read_bytes()).get("model_type") == STEPWISE_MODEL
    if stepwise or (device != "cpu" and (device or shutil.which("nvidia-smi"))):  # asking PyTorch takes seconds
        from hf_sentcomp.model.checkpoint import load_checkpoint
        from hf_sentcomp.model.in_memory import find_device, torch_analyser

        if target := find_device(device) or (stepwise and "cpu"):
            model, tokenizer = load_checkpoint(folder)
            return torch_analyser(model.to(target), tokenizer)

    def export_checkpoint(destination: Path) -> None:
        from hf_sentcomp.model.checkpoint import load_checkpoint
        from hf_sentcomp.model.export import export

        export(*load_checkpoint(folder), destination)

    return exported_analyser(cached_export(_contents(folder), export_checkpoint))


def exported_analyser(folder: Path) -> Analyser:
    facts = ModelFacts(**json.loads((folder / FACTS_FILE).read_bytes()))
    encoder = WordEncoder(Tokenizer.from_file(str(folder / TOKENIZER_FILE)), facts.window, facts.reads)
    return Analyser(OnnxRunner(folder), encoder, facts)


def checkpoint_folder(name: str | Path | None) -> Path:
    folder = Path(name or BUNDLED_MODEL).expanduser()
    if not folder.exists():
        from huggingface_hub import snapshot_download

        try:
            folder = Path(snapshot_download(str(name), allow_patterns=_CHECKPOINT_FILES, ignore_patterns="*/*"))
        except (OSError, ValueError) as error:
            raise OSError(f"The model {name} is not a folder, and could not be had from the Hub: {error}") from error
    if not (folder / "config.json").is_file() or not any(folder.glob("*.safetensors")):
        raise FileNotFoundError(f"{name} is not a model: it needs a config.json, and weights in safetensors.")
    return folder


def _contents(folder: Path) -> Iterator[Any]:
    for path in sorted(path for pattern in _CHECKPOINT_FILES for path in folder.glob(pattern) if path.stat().st_size):
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            yield content
