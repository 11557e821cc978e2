"""The model card of a training run. It names files, never their paths."""

import math
from collections.abc import Mapping
from pathlib import Path

from huggingface_hub import EvalResult, ModelCard, ModelCardData

from hf_sentcomp.training.recipe import Recipe

_SCORES = ("keep_f1", "label_f1", "exact_match", "token_rate", "gold_token_rate")


def write_card(
    folder: Path,
    name: str,
    recipe: Recipe | None = None,
    settings: Mapping[str, object] | None = None,
    metrics: Mapping[str, float] | None = None,
) -> None:
    """`metrics` are those of `Trainer.evaluate`. Without a `recipe`, the card only says how to use the model."""
    metrics = metrics or {}
    scores = {key: round(metrics[f"eval_{key}"], 4) for key in _SCORES if f"eval_{key}" in metrics}
    is_evaluator = bool(recipe and recipe.network and recipe.network.head == "evaluator")
    if is_evaluator:
        scores["perplexity"] = round(math.exp(metrics["eval_loss"]), 1)
    task = "fill-mask" if is_evaluator else "token-classification"
    dev = ", ".join(source.file.name for source in recipe.dev) if recipe and recipe.dev else "held-out training pairs"
    base = str(recipe.base or recipe.teacher or "") if recipe else None
    on_hub = base if base and not Path(base).exists() else None
    results = [EvalResult(task, "dev", dev, key, value) for key, value in scores.items()]
    data = ModelCardData(
        model_name=name,
        library_name="transformers",
        pipeline_tag=task,
        tags=["sentence-compression", "hf-sentcomp"],
        base_model=on_hub,
        eval_results=results or None,
    )
    ModelCard.from_template(
        data,
        template_path=str(Path(__file__).with_name("card_template.md")),
        name=name,
        is_evaluator=is_evaluator,
        reinforce=recipe and recipe.reinforce,
        base="new weights"
        if recipe and recipe.network
        else on_hub or ("a local checkpoint" if base else "the bundled model of hf-sentcomp"),
        data=list(dict.fromkeys(source.file.name for source in recipe.train)) if recipe else [],
        dev=dev,
        settings=settings,
        scores=scores,
    ).save(folder / "README.md")
