"""One training run: train what it builds on, prepare once, go on from the last checkpoint, and save the model."""

import hashlib
import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from datasets import DatasetDict
from transformers import AutoModelForMaskedLM, AutoModelForTokenClassification, Trainer

from hf_sentcomp.model.checkpoint import load_checkpoint
from hf_sentcomp.training.calibration import calibrate
from hf_sentcomp.training.card import write_card
from hf_sentcomp.training.preparation import prepare
from hf_sentcomp.training.recipe import Recipe
from hf_sentcomp.training.trainers import make_arguments, make_trainer

HISTORY_FILE = "history.json"
_PREPARED = "features/done"
_CARD_SETTINGS = ("num_train_epochs", "per_device_train_batch_size", "learning_rate", "seed")


def train(recipe: Recipe, output: Path, stages: Path | None = None) -> None:
    """Train into the folder `output`. Called again, it goes on from the last checkpoint, or does nothing if done.

    The recipes that it names are trained first, each into a folder of its name under `stages`.
    """
    state = output / "checkpoints"
    arguments = make_arguments(recipe, state)
    with arguments.main_process_first():
        _claim(output, state, recipe)
    if (state / "done").exists():
        return
    stages = stages or state
    for stage in recipe.stages.values():
        train(stage, stages / stage.name, stages)
    folders: dict[str, Any] = {name: str(stages / stage.name) for name, stage in recipe.stages.items()}
    recipe = replace(recipe, **folders)

    arguments = make_arguments(recipe, state)  # a stage's arguments have reset Accelerate's state
    with arguments.main_process_first():
        if not (state / _PREPARED).exists():
            prepare(recipe, state / "start", state / "features", arguments.seed)
            (state / _PREPARED).touch()
    kind = AutoModelForTokenClassification if recipe.labelled or recipe.reinforce else AutoModelForMaskedLM
    model, tokenizer = load_checkpoint(state / "start", kind)
    trainer = make_trainer(recipe, model, tokenizer, arguments, DatasetDict.load_from_disk(state / "features"))
    # Trainer writes its state last, so a checkpoint without one was cut short.
    whole = [path.parent for path in state.glob("checkpoint-*/trainer_state.json")]
    trainer.train(resume_from_checkpoint=max(whole, key=lambda path: int(path.name.partition("-")[2]), default=None))
    scores = trainer.evaluate() if trainer.eval_dataset else {}
    if trainer.is_world_process_zero():
        if (plan := recipe.reinforce) and plan.calibrate:
            sentences = trainer.train_dataset["sentence_words"]
            rate = calibrate(model, tokenizer, sentences, plan.a / (plan.a + plan.b), recipe.parser)
            print(f"At its natural length, the model now keeps {rate:.2f} of this text's words.", file=sys.stderr)
        _save(trainer, recipe, output, scores)
        (state / "done").touch()
    trainer.accelerator.wait_for_everyone()


def _save(trainer: Trainer, recipe: Recipe, output: Path, scores: dict[str, float]) -> None:
    halved = {name: tensor.half() for name, tensor in trainer.model.state_dict().items()}
    trainer.model.save_pretrained(output, state_dict=halved if recipe.half_precision_weights else None)
    trainer.processing_class.save_pretrained(output)
    (output / HISTORY_FILE).write_text(json.dumps(trainer.state.log_history, indent=1))
    settings = {name: getattr(trainer.args, name) for name in _CARD_SETTINGS}
    write_card(output, output.resolve().name, recipe, settings, scores)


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
    """Of the settings and the files' contents, wherever the files lie."""
    placed: dict[str, Any] = {name: _digest(stage) for name, stage in recipe.stages.items()}
    placed |= {split: [replace(one, file=Path()) for one in getattr(recipe, split)] for split in ("train", "dev")}
    digest = hashlib.sha256(repr(replace(recipe, name="", vectors=None, **placed)).encode())
    for path in recipe.files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
