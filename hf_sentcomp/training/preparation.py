"""From a recipe to the model and the data that a run begins with."""

import random
from collections import Counter
from itertools import chain
from pathlib import Path

from datasets import Dataset, DatasetDict
from transformers import AutoConfig, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase, set_seed

from hf_sentcomp import BUNDLED_MODEL
from hf_sentcomp.model.checkpoint import load_checkpoint
from hf_sentcomp.model.configuration import SentCompConfig
from hf_sentcomp.model.modeling import SentCompForTokenClassification
from hf_sentcomp.runtime.loading import load_analyser
from hf_sentcomp.training.examples import Example, to_dataset, unpunctuated
from hf_sentcomp.training.features import encode_dataset
from hf_sentcomp.training.recipe import Recipe
from hf_sentcomp.training.shrinking import keep_layers, trim_vocabulary
from hf_sentcomp.training.sources import read_examples
from hf_sentcomp.training.teaching import teach
from hf_sentcomp.training.treebanks import RELATIONS, TAGS
from hf_sentcomp.training.unlabelled import encode_sentences
from hf_sentcomp.training.word_level import new_network


def prepare(recipe: Recipe, start: Path, features: Path, seed: int) -> None:
    """Save the model to `start` from and the encoded `features`, so that a resumed run sees exactly the same."""
    if recipe.reinforce and recipe.dev:
        raise ValueError("Reinforcement learning takes no dev pairs. Score its result with `sentcomp evaluate`.")
    set_seed(seed)
    rng = random.Random(seed)
    corpora = [read_examples(source, rng, recipe) for source in recipe.train]
    dev = [example for source in recipe.dev for example in read_examples(source, rng, recipe)]
    if not dev and not recipe.reinforce:
        dev = _hold_out(corpora[0], rng)
    model, tokenizer = _start(recipe, list(chain.from_iterable(corpora)))
    model.save_pretrained(start)
    tokenizer.save_pretrained(start)

    def encode(examples: list[Example]) -> Dataset:
        syntax = model.config if getattr(model, "syntax", None) else None
        return encode_dataset(to_dataset(examples), tokenizer, syntax=syntax, parser=recipe.parser)

    examples = [
        unpunctuated(example) if rng.random() < recipe.unpunctuated else example
        for source, corpus in zip(recipe.train, corpora, strict=True)
        for example in corpus * source.repeat
    ]
    if recipe.reinforce:
        splits = {"train": encode_sentences([example.words for example in examples], model, tokenizer, recipe.parser)}
    else:
        splits = {"train": encode(examples), "dev": encode(dev)}
    DatasetDict(splits).save_to_disk(features)


def _start(recipe: Recipe, examples: list[Example]) -> tuple[PreTrainedModel, PreTrainedTokenizerBase]:
    """The model before its first step. A teacher fills in what `examples` lack, or the base if only it parses."""
    base = str(recipe.base or recipe.teacher or BUNDLED_MODEL)
    teacher = load_analyser(str(recipe.teacher)) if recipe.teacher else None
    if recipe.network:
        model, tokenizer = new_network(recipe.network, (example.words for example in examples), recipe.vectors)
    elif recipe.reinforce or isinstance(AutoConfig.from_pretrained(base), SentCompConfig):
        model, tokenizer = load_checkpoint(base)
        if getattr(model, "syntax", None) and not recipe.reinforce and not (teacher and teacher.parses):
            teach(examples, load_analyser(base), 0 if teacher else recipe.soft_labels)
    else:
        labels = {"tags": TAGS, "relations": RELATIONS} if recipe.syntax else {}
        model = SentCompForTokenClassification.from_encoder(base, **labels)
        tokenizer = AutoTokenizer.from_pretrained(base)
    if teacher:
        teach(examples, teacher, recipe.soft_labels)

    if recipe.vocabulary:
        words = Counter(word for example in examples for word in example.words)
        tokenizer = trim_vocabulary(model, tokenizer, words, recipe.vocabulary)
    if recipe.layers:
        keep_layers(model, recipe.layers)
    if recipe.dropout is not None:
        encoder = getattr(model.config, "encoder", model.config)
        names = ("hidden_dropout_prob", "attention_probs_dropout_prob", "dropout")
        encoder.update({name: recipe.dropout for name in names if hasattr(encoder, name)})
    return model, tokenizer


def _hold_out(corpus: list[Example], rng: random.Random) -> list[Example]:
    """Take a tenth of `corpus` out of it, up to 1,000 sentences."""
    if len(corpus) < 10:
        raise ValueError(f"Only {len(corpus)} pairs are usable; at least 10 are needed to set a tenth aside as dev.")
    rng.shuffle(corpus)
    return [corpus.pop() for _ in range(min(len(corpus) // 10, 1000))]
