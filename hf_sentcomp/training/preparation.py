"""From a recipe to the model and the data that a run begins with."""

import random
from collections import Counter
from itertools import chain
from pathlib import Path

from datasets import Dataset, DatasetDict
from transformers import AutoConfig, AutoTokenizer, set_seed

from hf_sentcomp import BUNDLED_MODEL
from hf_sentcomp.model.checkpoint import load_checkpoint
from hf_sentcomp.model.configuration import SentCompConfig
from hf_sentcomp.model.modeling import SentCompForTokenClassification
from hf_sentcomp.runtime.loading import load_analyser
from hf_sentcomp.training.examples import Example, read_examples, to_dataset, unpunctuated
from hf_sentcomp.training.features import encode_dataset
from hf_sentcomp.training.recipe import Recipe
from hf_sentcomp.training.shrinking import keep_layers, trim_vocabulary
from hf_sentcomp.training.teaching import teach
from hf_sentcomp.training.treebanks import RELATIONS, TAGS


def prepare(recipe: Recipe, start: Path, features: Path, seed: int) -> None:
    """Save the model to `start` from and the encoded `features`, so that a resumed run sees exactly the same."""
    set_seed(seed)
    rng = random.Random(seed)
    corpora = [read_examples(source, rng) for source in recipe.train]
    dev = [example for source in recipe.dev for example in read_examples(source, rng)] or _hold_out(corpora[0], rng)

    base = recipe.base or BUNDLED_MODEL
    if isinstance(AutoConfig.from_pretrained(base), SentCompConfig):
        model, tokenizer = load_checkpoint(base)
        if model.syntax:
            teach(list(chain.from_iterable(corpora)), load_analyser(base))
    else:
        labels = {"tags": TAGS, "relations": RELATIONS} if recipe.syntax else {}
        model = SentCompForTokenClassification.from_encoder(base, **labels)
        tokenizer = AutoTokenizer.from_pretrained(base)
    if recipe.vocabulary:
        words = Counter(word for corpus in corpora for example in corpus for word in example.words)
        tokenizer = trim_vocabulary(model, tokenizer, words, recipe.vocabulary)
    if recipe.layers:
        keep_layers(model, recipe.layers)
    if recipe.dropout is not None:
        model.config.encoder.update(
            dict.fromkeys(["hidden_dropout_prob", "attention_probs_dropout_prob"], recipe.dropout)
        )
    model.save_pretrained(start)
    tokenizer.save_pretrained(start)

    def encode(examples: list[Example]) -> Dataset:
        return encode_dataset(to_dataset(examples), tokenizer, syntax=model.config if model.syntax else None)

    examples = [
        unpunctuated(example) if rng.random() < recipe.unpunctuated else example
        for source, corpus in zip(recipe.train, corpora, strict=True)
        for example in corpus * source.repeat
    ]
    DatasetDict(train=encode(examples), dev=encode(dev)).save_to_disk(features)


def _hold_out(corpus: list[Example], rng: random.Random) -> list[Example]:
    """Take a tenth of `corpus` out of it, up to 1,000 sentences."""
    if len(corpus) < 10:
        raise ValueError(f"Only {len(corpus)} pairs are usable; at least 10 are needed to set a tenth aside as dev.")
    rng.shuffle(corpus)
    return [corpus.pop() for _ in range(min(len(corpus) // 10, 1000))]
