"""Unlabelled text as features for `ReinforceTrainer`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from datasets import Dataset
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from hf_sentcomp.compressor import Compressor
from hf_sentcomp.model.in_memory import onnx_analyser, runs_exported, torch_analyser
from hf_sentcomp.syntax.tree import Parser
from hf_sentcomp.text.source import Source
from hf_sentcomp.training.examples import Example, to_dataset
from hf_sentcomp.training.features import SENTENCE_COLUMNS, encode_dataset


def encode_texts(
    texts: Iterable[str], model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, parser: Parser | str | None = None
) -> Dataset:
    """A row for each sentence of `texts`, with its words and parse for the rewards, and `model`'s present scores.

    `parser` is as for the pipeline.
    """
    if isinstance(texts, str):
        raise TypeError("encode_texts takes an iterable of texts, not one str: put it in a list")
    return encode_sentences(list(sentences_of(texts)), model, tokenizer, parser)


def sentences_of(texts: Iterable[str]) -> Iterator[list[str]]:
    for source in map(Source.from_text, texts):
        yield from ([source.tokens[token].text for token in sentence] for sentence in source.prose())


def encode_sentences(
    sentences: Sequence[list[str]], model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, parser: Any
) -> Dataset:
    if not sentences:
        raise ValueError("The texts hold no sentence.")
    analyser = (onnx_analyser if runs_exported(model) else torch_analyser)(model, tokenizer)
    windows = [window for found in Compressor(analyser, parser).analyse(sentences) for window in found]
    examples = [
        Example([*tree.words], window.keep, tags=[*tree.tags], heads=[*tree.heads], relations=[*tree.relations])
        for window in windows
        if (tree := window.parse)
    ]
    features = encode_dataset(to_dataset(examples), tokenizer, syntax=model.config if analyser.parses else None)
    for column, name in zip(SENTENCE_COLUMNS, ("words", "tags", "relations"), strict=True):
        features = features.add_column(column, [getattr(example, name) for example in examples])
    return features
