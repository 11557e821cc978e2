"""A recipe's files as training examples."""

import json
import random
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate, islice
from statistics import fmean

from datasets import Dataset, Features, List, Value

from hf_sentcomp.alignment import label_words
from hf_sentcomp.corpora.pairs import Pair, read_pairs
from hf_sentcomp.corpora.resolution import Dropped, Labelled, label_pair, limit_rate
from hf_sentcomp.files.rows import MissingColumnError
from hf_sentcomp.files.tables import Row, read_table
from hf_sentcomp.syntax.tree import ROOT
from hf_sentcomp.text.words import is_punctuation, word_texts
from hf_sentcomp.training.google_copy import repair
from hf_sentcomp.training.recipe import Source
from hf_sentcomp.training.treebanks import read_treebank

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


def read_examples(source: Source, rng: random.Random) -> list[Example]:
    readers = {"pairs": _pairs, "treebank": _treebank, "google_copy": _google_copy}
    examples = list(islice(readers[source.format](source, rng), source.rows))
    if not examples:
        raise ValueError(f"{source.file} has no sentence whose compression deletes words from it.")
    print(f"{source.file.name}: {len(examples):,} usable sentences", file=sys.stderr)
    return examples


def _pairs(source: Source, rng: random.Random) -> Iterator[Example]:
    with suppress(MissingColumnError):
        yield from map(_labelled, read_table(source.file, columns=["words", "labels"]))
        return
    for pair in read_pairs(source.file):
        outcomes = [_label(pair, target, source.max_rate) for target in pair.targets]
        labelled = [outcome for outcome in outcomes if isinstance(outcome, Labelled)]
        if source.self_train:
            if not labelled and (words := word_texts(pair.sentence)):
                yield Example(words, hint=" ".join(pair.targets))
        elif labelled:
            labels = [fmean(votes) for votes in zip(*(outcome.labels for outcome in labelled), strict=True)]
            yield Example(labelled[0].words, light_keep=labels) if source.light else Example(labelled[0].words, labels)


def _label(pair: Pair, target: str, max_rate: float | None) -> Labelled | Dropped:
    """A compression made by deletion is taken at its word: its style is what the model is to learn."""
    words, target_words = word_texts(pair.sentence), word_texts(target)
    if pair.kind == "compression":
        labels = label_words(words, target_words)
        if sum(labels) >= len(target_words):
            return limit_rate(Labelled(words, labels), max_rate)
    return label_pair(pair.sentence, target, max_rate=max_rate)


def _labelled(row: Row) -> Example:
    try:
        cells = row.values["words"], row.values["labels"]
        words, labels = (json.loads(cell) if isinstance(cell, str) else cell for cell in cells)
        if words and len(words) == len(labels) and {*labels} <= {0, 1} and all(isinstance(w, str) for w in words):
            return Example(words, list(map(float, labels)))
    except (TypeError, ValueError):
        pass
    raise ValueError(f"{row.place}: `words` must be a list of words, and `labels` a list with 0 or 1 for each")


def _treebank(source: Source, rng: random.Random) -> Iterator[Example]:
    for words, tags, heads, relations in read_treebank(source.file):
        yield Example(list(words), tags=list(tags), heads=list(heads), relations=list(relations))


def _google_copy(source: Source, rng: random.Random) -> Iterator[Example]:
    for row in read_table(source.file, columns=["words", "labels", "pos", "dep", "cased_row"]):
        in_cased_file = row.values.pop("cased_row") is not None
        if not in_cased_file and (repaired := repair(**row.values, rng=rng)):
            yield Example(repaired[0], list(map(float, repaired[1])))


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
