"""Labelled words to the model's inputs and targets, and batches of those."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import torch
from datasets import Dataset
from torch.nn.utils.rnn import pad_sequence
from transformers import PreTrainedTokenizerBase

from hf_sentcomp.alignment import label_words
from hf_sentcomp.model.checkpoint import word_encoder
from hf_sentcomp.model.configuration import SentCompConfig
from hf_sentcomp.runtime.encoding import IGNORED, WordEncoder
from hf_sentcomp.syntax.parsers import load_parser
from hf_sentcomp.text.windows import windows
from hf_sentcomp.text.words import word_texts

SENTENCE_COLUMNS = ("sentence_words", "sentence_tags", "sentence_relations")
"""Text that the collator passes on as it is, for rewards to read."""


def encode_dataset(
    dataset: Dataset,
    tokenizer: PreTrainedTokenizerBase,
    *,
    syntax: SentCompConfig | None = None,
    parser: str = "bundled",
) -> Dataset:
    """Turn rows of `words` and `labels`, or of `sentence` and `compression`, into features for `Trainer`.

    A sentence longer than the encoder becomes several rows. With the configuration of a model that has `syntax` heads,
    the columns `tags`, `heads`, `relations` and `light_keep` become their targets, wherever they are filled. For a
    model that reads tags, `parser` (a name for `load_parser`) gives them to the rows that have none.
    """
    columns = set(dataset.column_names)
    if not (columns >= {"words", "labels"} or columns >= {"sentence", "compression"}):
        raise ValueError(f"Need the columns words and labels, or sentence and compression; found {sorted(columns)}.")

    def encode(batch: Mapping[str, list[Any]]) -> dict[str, list[Any]]:
        encoder = word_encoder(tokenizer)
        rows = [_labelled(dict(zip(batch, values, strict=True))) for values in zip(*batch.values(), strict=True)]
        if untagged := [row for row in rows if encoder.tagged and not row.get("relations")]:
            for row, parse in zip(untagged, load_parser(parser).parse([row["words"] for row in untagged]), strict=True):
                row |= {"tags": parse.tags, "relations": parse.relations}
        features = [feature for row in rows for feature in _features(row, encoder, syntax)]
        return {name: [feature[name] for feature in features] for name in (features[0] if features else ())}

    # Casting to the input's types would turn the -100 of a `ClassLabel` column into an error.
    plain = dataset.rename_column("labels", "keep") if "labels" in columns else dataset
    return plain.map(encode, batched=True, batch_size=20_000, remove_columns=plain.column_names, desc="Encoding")


def _labelled(row: dict[str, Any]) -> dict[str, Any]:
    if not ("words" in row and "keep" in row):
        if not (isinstance(row["sentence"], str) and isinstance(row["compression"], str)):
            raise ValueError(f"A sentence and its compression must both be text: {row}")
        words = word_texts(row["sentence"])
        return row | {"words": words, "keep": label_words(words, word_texts(row["compression"]))}
    if row["keep"] is not None and len(row["keep"]) != len(row["words"]):
        raise ValueError(f"{len(row['keep'])} labels for the {len(row['words'])} words of: {' '.join(row['words'])}")
    return row


def _features(row: dict[str, Any], encoder: WordEncoder, syntax: SentCompConfig | None) -> Iterator[dict[str, Any]]:
    words, labels = row["words"], row["keep"]
    pieces = encoder.pieces(words, row.get("tags", ()), row.get("relations", ()))
    for window in windows(words, [len(word) for word in pieces], encoder.room):
        input_ids, first_pieces, last_pieces = encoder.encode(pieces[window])
        token_labels = [type(labels[0])(IGNORED) if labels else float(IGNORED)] * len(input_ids)
        for place, label in zip(first_pieces, labels[window] if labels else (), strict=False):
            token_labels[place] = label
        feature = {"input_ids": input_ids, "attention_mask": [1] * len(input_ids), "labels": token_labels}
        if syntax is not None:
            feature |= {"first_pieces": first_pieces, "last_pieces": last_pieces, **_targets(row, window, syntax)}
        yield feature


def _targets(row: dict[str, Any], window: slice, config: SentCompConfig) -> dict[str, list[Any]]:
    unknown = [IGNORED] * (window.stop - window.start)
    light = row["light_keep"][window] if row.get("light_keep") else unknown
    targets: dict[str, list[Any]] = {
        "tags": unknown,
        "heads": unknown,
        "relations": unknown,
        "light_keep": list(map(float, light)),
    }
    if row.get("heads") and len(row["heads"]) == len(unknown):  # a window is not a tree
        targets["tags"] = [config.tags.index(tag) for tag in row["tags"]]
        targets["heads"] = [head + 1 for head in row["heads"]]
        targets["relations"] = [config.relations.index(relation) for relation in row["relations"]]
    return targets


@dataclass
class DataCollatorForSentenceCompression:
    """Pads the features of `encode_dataset` into a batch."""

    tokenizer: PreTrainedTokenizerBase

    def __call__(self, features: list[dict[str, Any]]) -> dict[str, Any]:
        padding = {"input_ids": self.tokenizer.pad_token_id or 0, "attention_mask": 0}
        batch = {name: [feature[name] for feature in features] for name in features[0]}
        for name in batch.keys() - SENTENCE_COLUMNS:
            batch[name] = pad_sequence(list(map(torch.as_tensor, batch[name])), True, padding.get(name, IGNORED))
        return batch
