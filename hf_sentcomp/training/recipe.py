"""A recipe: everything that decides a training run, in one short YAML file."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, get_args

import yaml

Format = Literal["pairs", "treebank", "google_copy"]


@dataclass(frozen=True, kw_only=True)
class Source:
    """One training file, and how it is used."""

    file: Path
    format: Format = "pairs"
    rows: int | None = None
    repeat: int = 1
    max_rate: float | None = None
    light: bool = False
    self_train: bool = False

    def __post_init__(self) -> None:
        if self.format not in get_args(Format):
            raise ValueError(f"format must be one of {', '.join(get_args(Format))}, not {self.format!r}")


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """See docs/training.md for the meaning of each field."""

    train: list[Source]
    dev: list[Source] = field(default_factory=list)
    base: str | None = None
    teacher: "Recipe | None" = None
    syntax: bool = False
    vocabulary: int | None = None
    layers: list[int] | None = None
    dropout: float | None = None
    unpunctuated: float = 0.0
    head_learning_rate: float | None = None
    half_precision_weights: bool = False
    arguments: dict[str, Any] = field(default_factory=dict)


def read_recipe(path: Path, data: Path | None = None) -> Recipe:
    """Read a recipe whose files lie in the folder `data`, or else beside it."""
    try:
        fields = dict(yaml.safe_load(path.read_bytes()))
        for split in fields.keys() & {"train", "dev"}:
            sources = [Source(**{"file": source} if isinstance(source, str) else source) for source in fields[split]]
            fields[split] = [replace(source, file=(data or path.parent) / source.file) for source in sources]
        recipe = Recipe(**fields)
    except (TypeError, ValueError, yaml.YAMLError) as error:
        raise ValueError(f"{path} is not a recipe: {error}") from error
    for source in (*recipe.train, *recipe.dev):
        if not source.file.is_file():
            raise FileNotFoundError(f"{path} needs {source.file}. Give the folder of its data with --data.")
    if "teacher" in fields:
        return replace(recipe, teacher=read_recipe(path.parent / fields["teacher"], data))
    return recipe
