"""The model card of a training run. It names files, never their paths."""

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
    scores = {key: round(metrics[f"eval_{key}"], 4) for key in _SCORES} if metrics else {}
    dev = ", ".join(source.file.name for source in recipe.dev) if recipe and recipe.dev else "held-out training pairs"
    base = recipe.base if recipe else None
    on_hub = base if base and not Path(base).exists() else None
    results = [EvalResult("token-classification", "dev", dev, key, value) for key, value in scores.items()]
    data = ModelCardData(
        model_name=name,
        library_name="transformers",
        pipeline_tag="token-classification",
        tags=["sentence-compression", "hf-sentcomp"],
        base_model=on_hub,
        eval_results=results or None,
    )
    ModelCard.from_template(
        data,
        template_path=str(Path(__file__).with_name("card_template.md")),
        name=name,
        base=on_hub or ("a local checkpoint" if base else "the bundled model of hf-sentcomp"),
        data=list(dict.fromkeys(source.file.name for source in recipe.train)) if recipe else [],
        dev=dev,
        settings=settings,
        scores=scores,
    ).save(folder / "README.md")
