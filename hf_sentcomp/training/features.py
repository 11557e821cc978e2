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
from hf_sentcomp.text.windows import windows
from hf_sentcomp.text.words import word_texts


def encode_dataset(
    dataset: Dataset, tokenizer: PreTrainedTokenizerBase, *, syntax: SentCompConfig | None = None
) -> Dataset:
    """Turn rows of `words` and `labels`, or of `sentence` and `compression`, into features for `Trainer`.

    A sentence longer than the encoder becomes several rows. With the configuration of a model that has `syntax` heads,
    the columns `tags`, `heads`, `relations` and `light_keep` become their targets, wherever they are filled.
    """
    columns = set(dataset.column_names)
    if not (columns >= {"words", "labels"} or columns >= {"sentence", "compression"}):
        raise ValueError(f"Need the columns words and labels, or sentence and compression; found {sorted(columns)}.")

    def encode(batch: Mapping[str, list[Any]]) -> dict[str, list[Any]]:
        encoder = word_encoder(tokenizer)
        rows = (dict(zip(batch, values, strict=True)) for values in zip(*batch.values(), strict=True))
        features = [feature for row in rows for feature in _features(row, encoder, syntax)]
        return {name: [feature[name] for feature in features] for name in (features[0] if features else ())}

    # Casting to the input's types would turn the -100 of a `ClassLabel` column into an error.
    plain = dataset.rename_column("labels", "keep") if "labels" in columns else dataset
    return plain.map(encode, batched=True, batch_size=20_000, remove_columns=plain.column_names, desc="Encoding")


def _features(row: dict[str, Any], encoder: WordEncoder, syntax: SentCompConfig | None) -> Iterator[dict[str, Any]]:
    if "words" in row and "keep" in row:
        words, labels = row["words"], row["keep"]
    elif isinstance(row["sentence"], str) and isinstance(row["compression"], str):
        words = word_texts(row["sentence"])
        labels = label_words(words, word_texts(row["compression"]))
    else:
        raise ValueError(f"A sentence and its compression must both be text: {row}")
    if labels is not None and len(labels) != len(words):
        raise ValueError(f"{len(labels)} labels for the {len(words)} words of: {' '.join(words)}")

    pieces = encoder.pieces(words)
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

    def __call__(self, features: list[dict[str, Any]]) -> dict[str, torch.Tensor]:
        padding = {"input_ids": self.tokenizer.pad_token_id or 0, "attention_mask": 0}
        return {
            name: pad_sequence(
                [torch.as_tensor(feature[name]) for feature in features],
                batch_first=True,
                padding_value=padding.get(name, IGNORED),
            )
            for name in features[0]
        }
