"""One training run: prepare once, train from the last checkpoint, and save the best model."""

import hashlib
import random
from collections import Counter
from dataclasses import replace
from itertools import chain
from pathlib import Path

import torch
from datasets import Dataset, DatasetDict
from transformers import AutoConfig, AutoTokenizer, Trainer, TrainingArguments, set_seed
from transformers.trainer_utils import get_last_checkpoint

from hf_sentcomp import BUNDLED_MODEL
from hf_sentcomp.evaluation.trainer_metrics import compute_metrics
from hf_sentcomp.model.checkpoint import load_checkpoint
from hf_sentcomp.model.configuration import SentCompConfig
from hf_sentcomp.model.modeling import SentCompForTokenClassification
from hf_sentcomp.runtime.loading import load_analyser
from hf_sentcomp.training.card import write_card
from hf_sentcomp.training.examples import Example, read_examples, to_dataset, unpunctuated
from hf_sentcomp.training.features import DataCollatorForSentenceCompression, encode_dataset
from hf_sentcomp.training.recipe import Recipe
from hf_sentcomp.training.shrinking import keep_layers, trim_vocabulary
from hf_sentcomp.training.teaching import teach
from hf_sentcomp.training.treebanks import RELATIONS, TAGS

_DEFAULTS = {
    "learning_rate": 5e-5,
    "num_train_epochs": 5,
    "per_device_train_batch_size": 16,
    "per_device_eval_batch_size": 32,
    "warmup_steps": 0.05,
    "weight_decay": 0.01,
    "train_sampling_strategy": "group_by_length",
    "eval_strategy": "steps",
    "eval_steps": 0.1,
    "logging_steps": 0.02,
    "save_total_limit": 2,
    "load_best_model_at_end": True,
    "metric_for_best_model": "soft_keep_f1",  # on a small dev set, the F1 of hard labels ties
    "report_to": "none",
    "dataloader_pin_memory": False,
}
_CARD_SETTINGS = ("num_train_epochs", "per_device_train_batch_size", "learning_rate", "seed")


def train(recipe: Recipe, output: Path) -> None:
    """Train into the folder `output`. Called again, it goes on from the last checkpoint, or does nothing if done."""
    state = output / "checkpoints"
    _claim(output, state / "recipe.sha256", recipe)
    if (state / "done").exists():
        return
    if recipe.teacher:
        train(recipe.teacher, state / "teacher")
        recipe = replace(recipe, base=str(state / "teacher"))

    arguments = _arguments(recipe, state)
    with arguments.main_process_first():
        if not (state / "features" / "done").exists():
            _prepare(recipe, state, arguments.seed)
    model, tokenizer = load_checkpoint(state / "start")
    if arguments.use_cpu:
        model.encoder.set_attn_implementation("eager")  # on sentences, a CPU runs it half again as fast as SDPA
    features = DatasetDict.load_from_disk(state / "features")
    trainer = Trainer(
        model,
        arguments,
        data_collator=DataCollatorForSentenceCompression(tokenizer),
        train_dataset=features["train"],
        eval_dataset=features["dev"],
        processing_class=tokenizer,
        compute_metrics=compute_metrics,
        optimizers=(_optimizer(model, arguments, recipe.head_learning_rate), None),
    )
    trainer.train(resume_from_checkpoint=get_last_checkpoint(state))
    scores = trainer.evaluate()
    if trainer.is_world_process_zero():
        weights = {name: tensor.half() for name, tensor in model.state_dict().items()}
        model.save_pretrained(output, state_dict=weights if recipe.half_precision_weights else None)
        tokenizer.save_pretrained(output)
        settings = {name: getattr(arguments, name) for name in _CARD_SETTINGS}
        write_card(output, output.resolve().name, recipe, settings, scores)
        (state / "done").touch()


def _claim(output: Path, stamp: Path, recipe: Recipe) -> None:
    """Refuse a folder that holds anything but this run, so that nothing is overwritten or resumed by mistake."""
    digest = _digest(recipe)
    if stamp.exists() and stamp.read_text() != digest:
        raise ValueError(
            f"{output} holds a run with another recipe or other data. Choose another folder, or remove it."
        )
    if not stamp.parent.exists() and output.exists() and any(output.iterdir()):
        raise ValueError(f"{output} is not empty and holds no run to resume. Choose another folder.")
    stamp.parent.mkdir(parents=True, exist_ok=True)
    if not stamp.exists():
        stamp.write_text(digest)


def _digest(recipe: Recipe) -> str:
    digest = hashlib.sha256(repr(replace(recipe, train=[], dev=[], teacher=None)).encode())
    for source in (*recipe.train, *recipe.dev):
        with source.file.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest() + repr(replace(source, file=Path())).encode())
    return digest.hexdigest() + (_digest(recipe.teacher) if recipe.teacher else "")


def _arguments(recipe: Recipe, state: Path) -> TrainingArguments:
    cpu = not torch.accelerator.is_available()
    # Where the hardware only emulates bfloat16, it is slower than float32.
    bf16 = (
        torch.cpu._is_avx512_bf16_supported() if cpu else torch.cuda.is_available() and torch.cuda.is_bf16_supported()
    )
    settings = _DEFAULTS | {"use_cpu": cpu, "bf16": bf16} | recipe.arguments
    settings.setdefault("save_steps", settings["eval_steps"])
    try:
        return TrainingArguments(str(state), **settings)
    except TypeError as error:
        raise ValueError(f"Bad `arguments` in the recipe: {error}") from error


def _optimizer(model: torch.nn.Module, arguments: TrainingArguments, head_rate: float | None) -> torch.optim.Optimizer:
    """New heads can learn ten times faster than a pretrained encoder may."""
    heads = [parameter for name, parameter in model.named_parameters() if not name.startswith("encoder.")]
    groups = [{"params": model.encoder.parameters()}, {"params": heads, "lr": head_rate or arguments.learning_rate}]
    return torch.optim.AdamW(groups, lr=arguments.learning_rate, weight_decay=arguments.weight_decay, fused=True)


def _prepare(recipe: Recipe, state: Path, seed: int) -> None:
    """Save the model to start from and the encoded data, so that a resumed run sees exactly the same."""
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
        model, tokenizer = (
            SentCompForTokenClassification.from_encoder(base, **labels),
            AutoTokenizer.from_pretrained(base),
        )
    if recipe.vocabulary:
        words = Counter(word for corpus in corpora for example in corpus for word in example.words)
        tokenizer = trim_vocabulary(model, tokenizer, words, recipe.vocabulary)
    if recipe.layers:
        keep_layers(model, recipe.layers)
    if recipe.dropout is not None:
        model.config.encoder.update(
            dict.fromkeys(["hidden_dropout_prob", "attention_probs_dropout_prob"], recipe.dropout)
        )
    model.save_pretrained(state / "start")
    tokenizer.save_pretrained(state / "start")

    def encode(examples: list[Example]) -> Dataset:
        return encode_dataset(to_dataset(examples), tokenizer, syntax=model.config if model.syntax else None)

    examples = [
        unpunctuated(example) if rng.random() < recipe.unpunctuated else example
        for source, corpus in zip(recipe.train, corpora, strict=True)
        for example in corpus * source.repeat
    ]
    DatasetDict(train=encode(examples), dev=encode(dev)).save_to_disk(state / "features")
    (state / "features" / "done").touch()


def _hold_out(corpus: list[Example], rng: random.Random) -> list[Example]:
    """Take a tenth of `corpus` out of it, up to 1,000 sentences."""
    if len(corpus) < 10:
        raise ValueError(f"Only {len(corpus)} pairs are usable; at least 10 are needed to set a tenth aside as dev.")
    rng.shuffle(corpus)
    return [corpus.pop() for _ in range(min(len(corpus) // 10, 1000))]
