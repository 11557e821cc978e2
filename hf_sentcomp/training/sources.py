"""A recipe's files as training examples."""

import json
import random
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from statistics import fmean

from hf_sentcomp.alignment import label_words
from hf_sentcomp.corpora.gigaword import unmask
from hf_sentcomp.corpora.labelling import candidates, prune_all
from hf_sentcomp.corpora.pairs import Pair, read_headlines, read_pairs
from hf_sentcomp.corpora.resolution import Dropped, Labelled, label_pair, limit_rate
from hf_sentcomp.files.documents import DOCUMENT_SUFFIXES, pieces
from hf_sentcomp.files.rows import MissingColumnError
from hf_sentcomp.files.tables import TEXT_COLUMN, Row, read_table
from hf_sentcomp.files.text_files import read_lines, suffix_of
from hf_sentcomp.syntax.parsers import load_parser
from hf_sentcomp.text.words import word_texts
from hf_sentcomp.training.examples import Example
from hf_sentcomp.training.google_copy import repair
from hf_sentcomp.training.recipe import Recipe, Source
from hf_sentcomp.training.treebanks import read_treebank
from hf_sentcomp.training.unlabelled import sentences_of


def read_examples(source: Source, rng: random.Random, recipe: Recipe) -> list[Example]:
    if source.ilp:
        found = _pruned(source, recipe.parser)
    elif source.format in ("treebank", "google_copy"):
        found = _treebank(source) if source.format == "treebank" else _google_copy(source, rng)
    elif not recipe.labelled or (source.format != "pairs" and recipe.teacher):
        found = map(Example, read_sentences(source))
    elif source.format == "pairs":
        found = _pairs(source)
    else:
        raise ValueError(f"{source.file} has no labels. Give it `ilp: true`, or give the recipe a `teacher`.")
    if not (examples := list(islice(found, source.rows))):
        kind = "sentence whose compression deletes words from it" if recipe.labelled else "sentence"
        raise ValueError(f"{source.file} has no {kind}.")
    print(f"{source.file.name}: {len(examples):,} usable sentences", file=sys.stderr)
    return examples


def read_sentences(source: Source) -> Iterator[list[str]]:
    if source.format != "text":
        return filter(None, (word_texts(pair.sentence) for pair in _headlines(source)))
    if suffix_of(source.file) in DOCUMENT_SUFFIXES:
        return sentences_of(piece.text for piece in pieces(read_lines(source.file), "block", source.file))
    return sentences_of(row.text("sentence") for row in read_table(source.file, columns=[TEXT_COLUMN]))


def _headlines(source: Source) -> Iterator[Pair]:
    clean = _from_gigaword if source.format == "gigaword" else str
    for sentence, headlines, kind in read_headlines(source.file):
        yield Pair(clean(sentence), list(map(clean, headlines)), kind)


def _from_gigaword(text: str) -> str:
    """The corpus cuts clitics off their words, which no raw text does."""
    return unmask(text).replace(" 's ", "'s ").replace(" n't ", "n't ")


def _pruned(source: Source, parser: str) -> Iterator[Example]:
    for _, result in prune_all(
        lambda: candidates(_headlines(source), ""), load_parser(parser), max_rate=source.max_rate
    ):
        if isinstance(result, Labelled):
            yield Example(result.words, list(map(float, result.labels)))


def _pairs(source: Source) -> Iterator[Example]:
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


def _treebank(source: Source) -> Iterator[Example]:
    for words, tags, heads, relations in read_treebank(source.file):
        yield Example(list(words), tags=list(tags), heads=list(heads), relations=list(relations))


def _google_copy(source: Source, rng: random.Random) -> Iterator[Example]:
    for row in read_table(source.file, columns=["words", "labels", "pos", "dep", "cased_row"]):
        in_cased_file = row.values.pop("cased_row") is not None
        if not in_cased_file and (repaired := repair(**row.values, rng=rng)):
            yield Example(repaired[0], list(map(float, repaired[1])))
