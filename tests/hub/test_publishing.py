import json
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from huggingface_hub import ModelCard

ROOT = Path(__file__).parents[2]
ROUND_TRIP = """
import runpy, sys
import datasets, hf_sentcomp
from transformers import AutoModelForTokenClassification, pipeline

def push(*arguments):
    sys.argv[1:] = arguments
    runpy.run_path(SCRIPT, run_name="__main__")

datasets.config.USE_PARQUET_EXPORT = False
push("model", "me/model", "model")
push("dataset", "me/pairs", "dataset")
push("metric", "me/metric", "--public")
text = "The old cat left today."
assert type(AutoModelForTokenClassification.from_pretrained("me/model")).__name__ == "SentCompForTokenClassification"
remote, local = (pipeline("sentence-compression", name, backend="torch") for name in ("me/model", "model"))
assert remote(text, return_words=True) == local(text, return_words=True)
[split] = datasets.load_dataset("me/pairs", "default").values()
assert split[0]["labels"] == [1, 0, 1, 1]
push("model", "me/metric", "model")
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run one of the project's programs in this process, in a folder with a model and a Russian dataset."""
    monkeypatch.chdir(tmp_path)

    def run(script, *arguments):
        monkeypatch.setattr(sys, "argv", [script, *arguments])
        runpy.run_path(str(ROOT / script), run_name="__main__")

    shutil.copytree(ROOT / "tests/training/format_1", "model")
    Path("pairs.jsonl").write_text(json.dumps({"sentence": "Кот быстро ушёл.", "compression": "Кот ушёл."}))
    run("dataset_scripts/russian_compression.py", "--pairs", "pairs.jsonl", "-o", "dataset")
    return run


def test_the_demo_space_starts(run, monkeypatch):
    launches = []
    monkeypatch.setattr("gradio.Blocks.launch", lambda _, **settings: launches.append(settings))
    monkeypatch.setattr("gradio.Blocks.block_thread", lambda _: None)
    run("push_to_hub.py", "demo", "me/demo", "--dry-run", "space")
    runpy.run_path("space/app.py")
    assert [launch["server_name"] for launch in launches] == ["0.0.0.0"]


def test_round_trip_with_the_real_clients(run, hub, tmp_path):
    run("push_to_hub.py", "model", "me/model", "model", "--dry-run", "sent")
    settings = {"HF_HUB_OFFLINE": "0", "HF_HUB_DISABLE_XET": "1", "HF_UPDATE_DOWNLOAD_COUNTS": "0", "HF_TOKEN": "dummy"}
    environment = os.environ | settings | {"HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path / "home")}
    code = ROUND_TRIP.replace("SCRIPT", repr(str(ROOT / "push_to_hub.py")))
    result = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)
    assert "me/metric exists and is public" in result.stderr
    assert {name: repo["private"] for name, repo in hub.repos.items()} == {
        "me/model": True,
        "me/pairs": True,
        "me/metric": False,
    }
    assert hub.repos["me/model"]["files"] == {path.name: path.read_bytes() for path in Path("sent").iterdir()}
    assert set(hub.repos["me/metric"]["files"]) == {"README.md", "metric.py"}


def test_no_training_state_and_no_path_is_sent(run, tmp_path):
    for name in ("optimizer.pt", "training_args.bin", "trainer_state.json", ".env"):
        Path("model", name).write_text("secret")
    config = Path("model/config.json")
    config.write_text(json.dumps(json.loads(config.read_text()) | {"_name_or_path": str(tmp_path)}))
    run("push_to_hub.py", "model", "me/model", "model", "--dry-run", "sent")
    assert {path.name for path in Path("sent").iterdir()} == {
        *["README.md", "config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]
    }
    assert str(tmp_path) not in Path("sent/config.json").read_text()
    assert ModelCard.load("sent/README.md").data.pipeline_tag == "token-classification"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["dataset", "me/pairs", "dataset", "--public"], "do not allow redistribution"),
        (["model", "me/model", "model"], "README.md, line 1, holds an access token"),
        (["model", "model", "model"], "NAMESPACE/NAME"),
    ],
)
def test_refusals(run, capsys, arguments, message):
    Path("model/README.md").write_text("hf_" + "a" * 34)
    with pytest.raises(SystemExit):
        run("push_to_hub.py", *arguments, "--dry-run", "sent")
    assert message in capsys.readouterr().err
    assert not Path("sent").exists()


def test_the_demo_carries_the_package_and_its_model(run):
    run("push_to_hub.py", "demo", "me/demo", "--dry-run", "sent")
    assert Path("sent/hf_sentcomp/bundled/model.safetensors").exists()
    assert "onnxruntime" in Path("sent/requirements.txt").read_text()
