"""A training sentence with its targets."""

from dataclasses import dataclass, replace
from itertools import accumulate

from datasets import Dataset, Features, List, Value

from hf_sentcomp.syntax.tree import ROOT
from hf_sentcomp.text.words import is_punctuation

_COLUMNS = {
    "words": "string",
    "labels": "float32",
    "light_keep": "float32",
    "tags": "string",
    "heads": "int32",
    "relations": "string",
}


@dataclass(slots=True)
class Example:
    """A sentence with the targets that are known for it. `hint` is a headline or rewrite that gave no labels."""

    words: list[str]
    labels: list[float] | None = None
    light_keep: list[float] | None = None
    tags: list[str] | None = None
    heads: list[int] | None = None
    relations: list[str] | None = None
    hint: str | None = None


def unpunctuated(example: Example) -> Example:
    """The example as a transcript would have it, or itself if its tree hangs on a punctuation mark."""
    stays = [not is_punctuation(word) for word in example.words]
    heads = example.heads or []
    if not any(stays) or any(head != ROOT and not stays[head] for head in heads):
        return example
    places = list(accumulate(stays, initial=0))
    columns = {name: getattr(example, name) for name in _COLUMNS}
    columns["heads"] = [ROOT if head == ROOT else places[head] for head in heads]
    for name, values in columns.items():
        columns[name] = [value for value, stay in zip(values, stays, strict=True) if stay] if values else None
    return replace(example, **columns)


def to_dataset(examples: list[Example]) -> Dataset:
    features = Features({name: List(Value(dtype)) for name, dtype in _COLUMNS.items()})
    return Dataset.from_dict({name: [getattr(example, name) for example in examples] for name in _COLUMNS}, features)
