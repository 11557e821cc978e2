import json

import pytest

from hf_sentcomp.cli import main


@pytest.fixture(scope="session")
def train():
    return lambda *arguments: main(["train", *map(str, arguments)])


@pytest.fixture(scope="session")
def paper_recipes(tmp_path_factory, toy_pairs):
    """A folder with a tiny recipe for each kind of trainer."""
    folder = tmp_path_factory.mktemp("recipes")
    (folder / "pairs.jsonl").write_text("".join(json.dumps(pair) + "\n" for pair in toy_pairs))
    size = "embedding_size: 8, state_size: 16, dropout: 0.1"
    recipes = {
        "tagger": f"network: {{{size}, cell: lstm, layers: 2}}",
        "words": f"network: {{{size}, reads: words}}",
        "seq2seq": f"network: {{{size}, head: seq2seq}}",
        "slm": f"network: {{{size}, head: evaluator}}",
        "rl": "base: tagger.yaml\nevaluator: slm.yaml\nreinforce: {a: 3, b: 1, samples: 2}",
    }
    for name, text in recipes.items():
        (folder / f"{name}.yaml").write_text(
            f"{text}\ntrain: [pairs.jsonl]\n"
            "arguments: {learning_rate: 0.03, per_device_train_batch_size: 8, num_train_epochs: 10, eval_steps: 0.25}"
        )
    return folder


@pytest.fixture(scope="session")
def trained(paper_recipes, train):
    """The folder of a recipe's model, trained once for all tests."""

    def folder(name):
        assert train(paper_recipes / f"{name}.yaml", "--stages", paper_recipes / "runs") == 0
        return paper_recipes / "runs" / name

    return folder
