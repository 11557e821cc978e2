import json
import random
from statistics import fmean

import pytest
import torch
from accelerate.tracking import GeneralTracker
from transformers import TrainingArguments, pipeline

from hf_sentcomp import RateReward, ReinforceTrainer, Sample, encode_texts
from hf_sentcomp.training.recipe import Network
from hf_sentcomp.training.word_level import new_network

WORDS = ["cat", "bus", "mayor", "left", "old", "red", "again", "today"]


class Recorder(GeneralTracker):
    name, requires_logging_directory, tracker = "recorder", False, None

    def __init__(self):
        super().__init__()
        self.rows = []

    def log(self, values, step=None):
        self.rows.append(dict(values))


def learn(folder, rewards, steps=80, **settings):
    """The logs of a run on random sentences, from an untrained policy."""
    rng, recorder = random.Random(0), Recorder()
    sentences = [rng.choices(WORDS, k=12) for _ in range(32)]
    torch.manual_seed(0)
    model, tokenizer = new_network(Network(reads="words", embedding_size=8, state_size=8), sentences, None)
    arguments = TrainingArguments(
        str(folder),
        max_steps=steps,
        learning_rate=0.02,
        per_device_train_batch_size=32,
        logging_steps=2,
        save_strategy="no",
        use_cpu=True,
    )
    ReinforceTrainer(
        model,
        arguments,
        train_dataset=encode_texts(map(" ".join, sentences), model, tokenizer),
        processing_class=tokenizer,
        rewards=rewards,
        log_with=[recorder],
        **{"anchor": 0} | settings,
    ).train()
    return recorder.rows


def at_rate(kept, size):
    return Sample(["w"] * size, ["X"] * size, ["dep"] * size, [True] * kept + [False] * (size - kept))


def test_the_rate_reward_is_the_papers_formula():
    rng = random.Random(0)
    for _ in range(50):
        a, b, kept = rng.uniform(0.5, 9), rng.uniform(0.5, 9), rng.randint(0, 20)
        formula = (a + b) ** (a + b) / (a**a * b**b) * (kept / 20) ** a * (1 - kept / 20) ** b
        assert RateReward(a, b)([at_rate(kept, 20)]) == pytest.approx([formula])
    assert RateReward()([at_rate(kept, 4) for kept in range(5)]) == [0, 0.5625, 1, 0.5625, 0]


@pytest.mark.parametrize(("a", "b", "samples"), [(2, 6, 8), (6, 2, 8), (2, 6, 1)])
def test_the_reward_rises_and_the_rate_moves_to_its_peak(tmp_path, a, b, samples):
    rows = learn(tmp_path, {"rate": RateReward(a, b)}, samples=samples)
    assert rows[0]["rate"] == pytest.approx(0.5, abs=0.06)
    assert fmean(row["rate"] for row in rows[-5:]) == pytest.approx(a / (a + b), abs=0.05)
    assert rows[-1]["reward"] > rows[0]["reward"] + 0.2
    assert rows[-1]["entropy"] < rows[0]["entropy"]


def no_cats(samples):
    return [1 - sample.compression.count("cat") / 2 for sample in samples]


def test_a_users_own_reward_is_learned_and_logged_unless_the_anchor_holds(tmp_path):
    rewards = {"rate": RateReward(), "cats": no_cats}
    free, held = (learn(tmp_path, rewards, 40, anchor=anchor)[-1] for anchor in (0, 50))
    assert free["reward/cats"] > 0.9 > 0.75 > held["reward/cats"]
    assert free["reward"] == pytest.approx(free["reward/rate"] + free["reward/cats"])


@pytest.mark.parametrize("reward", [lambda samples: [1], lambda samples: [float("nan")] * len(samples)])
def test_a_broken_reward_is_named(tmp_path, reward):
    with pytest.raises(ValueError, match="'mine' must give one finite number"):
        learn(tmp_path, {"mine": reward})


def test_the_bundled_model_adapts_to_a_rate_on_plain_text_and_still_parses(tmp_path, toy_pairs, train, bundled):
    texts = [pair["sentence"] for pair in toy_pairs]
    (tmp_path / "notes.txt").write_text(" ".join(texts))
    assert train(tmp_path / "notes.txt", "--rate", 0.4, "--epochs", 4, "-o", tmp_path / "out") == 0
    rates = [row["rate"] for row in json.loads((tmp_path / "out/history.json").read_text()) if "rate" in row]
    assert abs(rates[-1] - 0.4) < abs(rates[0] - 0.4) / 2
    words = [["The", "old", "mayor", "left", "again", "."]]
    adapted = pipeline("sentence-compression", str(tmp_path / "out"), backend="torch")
    assert adapted.compressor.parse(words) == bundled.parse(words)


def test_the_natural_length_follows_the_rate_that_was_asked_for(tmp_path, train):
    texts = [
        f"The {noun} in the old town, which opened in 1990, was finally {verb} by a local firm on Monday morning."
        for noun in ("school", "bridge", "museum", "station")
        for verb in ("repaired", "bought", "painted")
    ]
    (tmp_path / "notes.txt").write_text(" ".join(texts))
    assert train(tmp_path / "notes.txt", "--rate", 0.75, "--epochs", 1, "-o", tmp_path / "out") == 0
    before, after = (
        fmean(result["ratio"] for result in pipeline("sentence-compression", model, backend="torch")(texts))
        for model in (None, str(tmp_path / "out"))
    )
    assert before < 0.6
    assert after == pytest.approx(0.75, abs=0.07)
