"""Each kind of trainer: supervised, language model and REINFORCE."""

import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file
from transformers import Trainer

NAMES = ["tagger", "slm", "rl"]


def weights(folder):
    return load_file(folder / "model.safetensors")


@pytest.mark.parametrize("name", NAMES)
def test_an_interrupted_run_ends_as_an_unbroken_one(name, trained, paper_recipes, train, tmp_path, monkeypatch):
    unbroken = trained(name)
    step, steps = Trainer.training_step, []

    def interrupted(self, *args, **kwargs):
        steps.append(self.state.global_step)
        if len(steps) == 20:
            raise KeyboardInterrupt
        return step(self, *args, **kwargs)

    monkeypatch.setattr(Trainer, "training_step", interrupted)
    arguments = paper_recipes / f"{name}.yaml", "--stages", unbroken.parent, "-o", tmp_path / "out"
    assert [train(*arguments) for _ in range(2)] == [130, 0]
    assert steps.count(0) == 1
    torch.testing.assert_close(weights(tmp_path / "out"), weights(unbroken), rtol=0, atol=0)


def launch(*arguments):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "accelerate.commands.launch", "--multi_gpu", "--num_processes", 2]
    command += ["--mixed_precision", "bf16", "--main_process_ip", "127.0.0.1", "--main_process_port", port]
    command += ["--no_python", Path(sys.executable).with_name("sentcomp"), "train", *arguments]
    subprocess.run(list(map(str, command)), env=os.environ | {"CUDA_VISIBLE_DEVICES": ""}, check=True, timeout=280)


def test_two_processes_train_in_mixed_precision_and_resume(paper_recipes, tmp_path):
    launch(paper_recipes / "rl.yaml", "--stages", tmp_path)
    unbroken = {name: weights(tmp_path / name) for name in NAMES}
    for name in NAMES:
        state = tmp_path / name / "checkpoints"
        *_, kept, last = sorted(state.glob("checkpoint-*"), key=lambda path: int(path.name.partition("-")[2]))
        assert len(list(kept.glob("rng_state_*"))) == 2
        assert json.loads((last / "trainer_state.json").read_text())["global_step"] == 30  # half of one process's
        shutil.rmtree(last)
        (state / "done").unlink()
        (tmp_path / name / "model.safetensors").unlink()
    launch(paper_recipes / "rl.yaml", "--stages", tmp_path)
    torch.testing.assert_close({name: weights(tmp_path / name) for name in NAMES}, unbroken)
