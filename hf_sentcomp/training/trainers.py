"""The `Trainer` that a recipe asks for: on keep labels, on language modelling, or on rewards."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from datasets import DatasetDict
from transformers import PreTrainedModel, PreTrainedTokenizerBase, Trainer, TrainingArguments

from hf_sentcomp.evaluation.trainer_metrics import compute_metrics
from hf_sentcomp.training.features import DataCollatorForSentenceCompression
from hf_sentcomp.training.recipe import Recipe, Reinforce
from hf_sentcomp.training.reinforce import ReinforceTrainer
from hf_sentcomp.training.resumable import ResumableTrainer
from hf_sentcomp.training.rewards import FluencyReward, RateReward, Reward, Sample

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
    "ddp_find_unused_parameters": False,
}
_REINFORCE_DEFAULTS = {
    "train_sampling_strategy": "random",  # batches sorted by length would pull the rate up and down in turn
    "eval_strategy": "no",
    "load_best_model_at_end": False,
    "metric_for_best_model": None,
}


def make_arguments(recipe: Recipe, folder: Path) -> TrainingArguments:
    cpu = not torch.accelerator.is_available()
    # Where the hardware only emulates bfloat16, it is slower than float32.
    bf16 = (
        torch.cpu._is_avx512_bf16_supported() if cpu else torch.cuda.is_available() and torch.cuda.is_bf16_supported()
    )
    launched = os.environ.get("ACCELERATE_MIXED_PRECISION", "no")  # by `accelerate launch --mixed_precision`
    precision = {"bf16": bf16 and not recipe.arguments.get("fp16")} if launched == "no" else {launched: True}
    task = _REINFORCE_DEFAULTS if recipe.reinforce else {} if recipe.labelled else {"metric_for_best_model": "loss"}
    settings: dict[str, Any] = _DEFAULTS | {"use_cpu": cpu} | precision | task | recipe.arguments
    settings.setdefault("save_steps", settings["eval_steps"])
    try:
        return TrainingArguments(str(folder), **settings)
    except TypeError as error:
        raise ValueError(f"Bad `arguments` in the recipe: {error}") from error


def make_trainer(
    recipe: Recipe,
    model: PreTrainedModel,
    tokenizer: PreTrainedTokenizerBase,
    arguments: TrainingArguments,
    features: DatasetDict,
) -> Trainer:
    if arguments.use_cpu:
        model.set_attn_implementation("eager")  # on sentences, a CPU runs it half again as fast as SDPA
    model.get_input_embeddings().requires_grad_(not recipe.freeze_embeddings)
    common = {
        "data_collator": DataCollatorForSentenceCompression(tokenizer),
        "train_dataset": features["train"],
        "eval_dataset": features.get("dev"),
        "processing_class": tokenizer,
        "optimizers": (_optimizer(model, arguments, recipe.head_learning_rate), None),
    }
    if not (plan := recipe.reinforce):
        return ResumableTrainer(
            model, arguments, compute_metrics=compute_metrics if recipe.labelled else None, **common
        )
    given = {name: value for name in ("samples", "anchor", "log_with") if (value := getattr(plan, name)) is not None}
    rewards = _rewards(plan, str(recipe.evaluator or ""), arguments.device)
    return ReinforceTrainer(model, arguments, rewards=rewards, **given, **common)


def _rewards(plan: Reinforce, evaluator: str, device: torch.device) -> dict[str, Reward]:
    rewards: dict[str, Reward] = {"rate": RateReward(plan.a, plan.b)}
    if evaluator:
        fluency = FluencyReward.from_pretrained(evaluator, device)

        def weighted(samples: Sequence[Sample]) -> list[float]:
            return [plan.evaluator_weight * value for value in fluency(samples)]

        rewards["fluency"] = weighted
    return rewards


def _optimizer(model: torch.nn.Module, arguments: TrainingArguments, head_rate: float | None) -> torch.optim.Optimizer:
    """New heads can learn ten times faster than a pretrained encoder may."""
    body: list[torch.Tensor] = []
    heads: list[torch.Tensor] = []
    for name, parameter in model.named_parameters():
        if parameter.requires_grad:
            (heads if name.startswith(("classifier.", "syntax.")) else body).append(parameter)
    groups = [{"params": body}, {"params": heads, "lr": head_rate or arguments.learning_rate}]
    return torch.optim.AdamW(groups, lr=arguments.learning_rate, weight_decay=arguments.weight_decay, fused=True)
