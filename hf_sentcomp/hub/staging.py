"""Exactly what is sent to the Hub. Files are chosen by name, so that nothing else in a folder can leave by accident."""

import json
import re
import shutil
from collections.abc import Iterable
from importlib.metadata import requires
from pathlib import Path
from typing import Any

from huggingface_hub import DatasetCard, SpaceCardData

import hf_sentcomp
from hf_sentcomp.corpora.builder import RESTRICTED_TAG
from hf_sentcomp.runtime.loading import checkpoint_folder

_MODEL_FILES = [
    *["README.md", "config.json", "model*.safetensors", "model.safetensors.index.json"],
    *["tokenizer.json", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json"],
    *["vocab.txt", "vocab.json", "merges.txt", "sentencepiece*.model", "spiece.model"],
]
_PRIVATE = re.compile(
    r"\bhf_[A-Za-z0-9]{30,}|(?<![\w.:/])(?:/home|/Users|/root|/tmp|/mnt|[A-Z]:\\+Users)[/\\][^\s\"']+"
)
_APP = """from hf_sentcomp import Compressor
from hf_sentcomp.demo import serve

serve(Compressor.load(), host="0.0.0.0").block_thread()
"""


def stage_model(source: str | None, folder: Path) -> None:
    """The weights, configuration, tokenizer and card; by default those of the bundled model."""
    if source and not Path(source).is_dir():
        raise FileNotFoundError(f"{source} is not a folder")
    checkpoint = checkpoint_folder(source)
    _copy(checkpoint, (path for pattern in _MODEL_FILES for path in checkpoint.glob(pattern)), folder)
    for path in folder.glob("*config.json"):
        settings = json.loads(path.read_bytes(), object_hook=_without_paths)
        path.write_text(json.dumps(settings, indent=2) + "\n", encoding="utf-8")
    if not (folder / "README.md").exists():
        from hf_sentcomp.training.card import write_card

        write_card(folder, name=checkpoint.resolve().name)


def stage_dataset(source: str, folder: Path, *, public: bool) -> None:
    """The card of a folder from dataset_scripts/, and the Parquet files that it lists."""
    root = Path(source)
    card = DatasetCard((root / "README.md").read_text(encoding="utf-8")).data
    if public and RESTRICTED_TAG in (card.get("tags") or ()):
        raise ValueError(f"The terms of {source} do not allow redistribution, so it can only go to a private repo.")
    listed = [entry["path"] for config in card.get("configs") or () for entry in config["data_files"]]
    patterns = [pattern for entry in listed for pattern in ([entry] if isinstance(entry, str) else entry)]
    shards = [
        path for pattern in patterns if ".." not in pattern for path in root.glob(pattern) if path.suffix == ".parquet"
    ]
    if not shards:
        raise ValueError(f"The card of {source} lists no Parquet file. Build the folder with dataset_scripts/.")
    _copy(root, [root / "README.md", *shards], folder)


def stage_metric(name: str, folder: Path) -> None:
    """`evaluate.load` looks for a script with the name of its Space."""
    script = Path(hf_sentcomp.METRIC_PATH)
    shutil.copyfile(script, folder / f"{name}.py")
    card = script.with_name("README.md").read_text(encoding="utf-8")
    (folder / "README.md").write_text(
        card.replace("---\n", "---\nsdk: static\napp_file: README.md\n", 1), encoding="utf-8"
    )


def stage_demo(folder: Path) -> None:
    """A Gradio Space that carries the package and its bundled model."""
    import gradio

    package = Path(hf_sentcomp.__file__).parent
    files = (path for path in package.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    _copy(package.parent, files, folder)
    (folder / "app.py").write_text(_APP)
    (folder / "requirements.txt").write_text(
        "".join(f"{line}\n" for line in requires("hf-sentcomp") or () if "extra" not in line)
    )
    card = SpaceCardData(
        title="Sentence compression",
        sdk="gradio",
        sdk_version=gradio.__version__,
        python_version="3.11",
        app_file="app.py",
        license="mit",
    )
    (folder / "README.md").write_text(f"---\n{card.to_yaml()}\n---\nShortens English and Russian by deleting words.\n")


def refuse_private_text(folder: Path) -> None:
    """Cards and settings are written by people and tools, either of which may have left a token or a path in them."""
    for path in (*folder.glob("README.md"), *folder.glob("*config.json")):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if _PRIVATE.search(line):
                raise ValueError(f"{path.name}, line {number}, holds an access token or a local path. Remove it.")


def _without_paths(settings: dict[str, Any]) -> dict[str, Any]:
    return {
        key: value for key, value in settings.items() if not key.endswith(("name_or_path", "_file", "custom_pipelines"))
    }


def _copy(root: Path, files: Iterable[Path], folder: Path) -> None:
    for file in files:
        copy = folder / file.relative_to(root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
