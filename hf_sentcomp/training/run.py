"""One training run: prepare once, train from the last checkpoint, and save the best model."""

import hashlib
from dataclasses import replace
from pathlib import Path

import torch
from datasets import DatasetDict
from transformers import Trainer, TrainingArguments

from hf_sentcomp.evaluation.trainer_metrics import compute_metrics
from hf_sentcomp.model.checkpoint import load_checkpoint
from hf_sentcomp.training.card import write_card
from hf_sentcomp.training.features import DataCollatorForSentenceCompression
from hf_sentcomp.training.preparation import prepare
from hf_sentcomp.training.recipe import Recipe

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
_PREPARED = "features/done"
_CARD_SETTINGS = ("num_train_epochs", "per_device_train_batch_size", "learning_rate", "seed")


def train(recipe: Recipe, output: Path) -> None:
    """Train into the folder `output`. Called again, it goes on from the last checkpoint, or does nothing if done."""
    state = output / "checkpoints"
    _claim(output, state, recipe)
    if (state / "done").exists():
        return
    if recipe.teacher:
        train(recipe.teacher, state / "teacher")
        recipe = replace(recipe, base=str(state / "teacher"))

    arguments = _arguments(recipe, state)
    with arguments.main_process_first():
        if not (state / _PREPARED).exists():
            prepare(recipe, state / "start", state / "features", arguments.seed)
            (state / _PREPARED).touch()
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
    # Trainer writes its state last, so a checkpoint without one was cut short.
    whole = [path.parent for path in state.glob("checkpoint-*/trainer_state.json")]
    trainer.train(resume_from_checkpoint=max(whole, key=lambda path: int(path.name.partition("-")[2]), default=None))
    scores = trainer.evaluate()
    if trainer.is_world_process_zero():
        weights = {name: tensor.half() for name, tensor in model.state_dict().items()}
        model.save_pretrained(output, state_dict=weights if recipe.half_precision_weights else None)
        tokenizer.save_pretrained(output)
        settings = {name: getattr(arguments, name) for name in _CARD_SETTINGS}
        write_card(output, output.resolve().name, recipe, settings, scores)
        (state / "done").touch()


def _claim(output: Path, state: Path, recipe: Recipe) -> None:
    """Refuse a folder that holds anything but this run, so that nothing is overwritten or resumed by mistake."""
    stamp, digest = state / "recipe.sha256", _digest(recipe)
    if not state.exists() and output.exists() and any(output.iterdir()):
        raise ValueError(f"{output} is not empty and holds no run to resume. Choose another folder.")
    if not (state / _PREPARED).exists():  # an attempt that failed on its input has no claim
        state.mkdir(parents=True, exist_ok=True)
        stamp.write_text(digest)
    elif stamp.read_text() != digest:
        raise ValueError(f"{output} holds a run with another recipe or other data. Choose another folder.")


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
