"""A recipe: everything that decides a training run, in one short YAML file. docs/training.md explains each field."""

import re
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import yaml

from hf_sentcomp.runtime.encoding import Reads

RECIPE_SUFFIXES = (".yaml", ".yml")


class _Loader(yaml.SafeLoader):
    """Reads `1e-4` as a number, as YAML 1.2 does. PyYAML asks for `1.0e-4`."""


_Loader.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"\d+\.?\d*[eE][-+]?\d+$"), None)


class _Choices:
    """Checks the fields that have a fixed set of values."""

    def __post_init__(self: Any) -> None:
        for one in fields(self):
            if get_origin(one.type) is Literal and (value := getattr(self, one.name)) not in get_args(one.type):
                raise ValueError(f"{one.name} must be one of {', '.join(get_args(one.type))}, not {value!r}")


@dataclass(frozen=True, kw_only=True)
class Source(_Choices):
    """One training file, and how it is used."""

    file: Path
    format: Literal["pairs", "text", "treebank", "google_copy", "gigaword"] = "pairs"
    rows: int | None = None
    repeat: int = 1
    max_rate: float | None = None
    light: bool = False
    self_train: bool = False
    ilp: bool = False


@dataclass(frozen=True, kw_only=True)
class Network(_Choices):
    """A recurrent network that is trained from nothing. The defaults are those of Zhao et al."""

    head: Literal["tagger", "seq2seq", "evaluator"] = "tagger"
    reads: Reads = "tagged"
    cell: Literal["rnn", "lstm"] = "rnn"
    vocabulary: int = 50_000
    embedding_size: int = 128
    state_size: int = 512
    layers: int = 1
    dropout: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Reinforce:
    """The rewards and the estimator of a run on unlabelled text. What is None has `ReinforceTrainer`'s default."""

    a: float = 2
    b: float = 2
    evaluator_weight: float = 1
    calibrate: bool = False
    samples: int | None = None
    anchor: float | None = None
    log_with: list[str] | None = None


@dataclass(frozen=True, kw_only=True)
class Recipe:
    name: str
    train: list[Source]
    dev: list[Source] = field(default_factory=list)
    base: "str | Recipe | None" = None
    teacher: "str | Recipe | None" = None
    evaluator: "str | Recipe | None" = None
    network: Network | None = None
    vectors: Path | None = None
    reinforce: Reinforce | None = None
    parser: str = "bundled"
    syntax: bool = False
    vocabulary: int | None = None
    layers: list[int] | None = None
    dropout: float | None = None
    freeze_embeddings: bool = False
    soft_labels: float = 0.0
    unpunctuated: float = 0.0
    head_learning_rate: float | None = None
    half_precision_weights: bool = False
    arguments: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.network and (self.base or self.reinforce or self.syntax or self.vocabulary or self.layers):
            raise ValueError("a new `network` takes no base, reinforce, syntax, vocabulary or layers beside it")
        if self.vectors and not self.network:
            raise ValueError("`vectors` are for a new `network`")
        if self.evaluator and not self.reinforce:
            raise ValueError("an `evaluator` is for `reinforce`")

    @property
    def files(self) -> list[Path]:
        return [*(source.file for source in (*self.train, *self.dev)), *filter(None, [self.vectors])]

    @property
    def stages(self) -> dict[str, "Recipe"]:
        """The recipes that must be trained before this one, by the field that names them."""
        return {name: value for name, value in vars(self).items() if isinstance(value, Recipe)}

    @property
    def labelled(self) -> bool:
        """Whether the run learns from keep labels."""
        return not (self.reinforce or (self.network and self.network.head == "evaluator"))


def read_recipe(path: Path, data: Path | None = None, *, small: bool = False) -> Recipe:
    """Read a recipe whose files lie in the folder `data`, or else beside it. `small` applies its `small` section."""
    return _read(path, data, small, ())


def _read(path: Path, data: Path | None, small: bool, users: tuple[Path, ...]) -> Recipe:
    if path.resolve() in users:
        raise ValueError(f"{path} needs its own result")
    folder = data or path.parent
    try:
        values = dict(yaml.load(path.read_bytes(), _Loader) or {})
        changes = dict(values.pop("small", {}))
        for name, value in changes.items() if small else ():
            values[name] = values.get(name, {}) | value if isinstance(value, dict) else value
        for split in values.keys() & {"train", "dev"}:
            sources = [Source(**{"file": source} if isinstance(source, str) else source) for source in values[split]]
            values[split] = [replace(source, file=folder / source.file) for source in sources]
        readers: dict[str, Any] = {"network": Network, "reinforce": Reinforce}
        values |= {name: readers[name](**values[name]) for name in values.keys() & readers}
        values |= {"vectors": folder / values["vectors"]} if values.get("vectors") else {}
        recipe = Recipe(name=path.stem, **values)
    except (TypeError, ValueError, yaml.YAMLError) as error:
        raise ValueError(f"{path} is not a recipe: {error}") from error
    stages: dict[str, Any] = {
        name: _read(path.parent / values[name], data, small, (*users, path.resolve()))
        for name in ("base", "teacher", "evaluator")
        if str(values.get(name)).lower().endswith(RECIPE_SUFFIXES)
    }
    return replace(recipe, **stages)


def check_files(recipe: Recipe) -> None:
    """Name a missing file now, not after hours of training the stages before it."""
    for file in recipe.files:
        if not file.is_file():
            raise FileNotFoundError(f"{recipe.name} needs {file}. Give the folder of a recipe's data with --data.")
    for stage in recipe.stages.values():
        check_files(stage)
