"""The scores as `evaluate` and `Trainer` users get them."""

import json

import datasets
import evaluate
import numpy as np
import pytest
from transformers import EvalPrediction

import hf_sentcomp
from hf_sentcomp.evaluation.scorer import Scorer
from hf_sentcomp.evaluation.trainer_metrics import compute_metrics

INPUTS = {
    "sources": ["The old bridge reopened on Monday.", "Старый мост снова открыт для машин."],
    "predictions": ["The old bridge reopened.", "Мост открыт."],
    "references": ["The bridge reopened.", ["Мост открыт.", "Мост снова открыт."]],
}
EXPECTED = Scorer(INPUTS["sources"], INPUTS["references"]).score(INPUTS["predictions"])


@pytest.fixture(scope="module")
def metric(tmp_path_factory):
    return evaluate.load(hf_sentcomp.METRIC_PATH, cache_dir=str(tmp_path_factory.mktemp("metric")))


@pytest.mark.parametrize("step", [1, -1])
def test_one_and_many_references_mix_in_either_order(metric, step):
    result = metric.compute(**{name: values[::step] for name, values in INPUTS.items()})
    assert result["word_f1"] == pytest.approx((6 / 7 + 0.9) / 2)


def test_adding_gives_what_one_call_does(metric):
    metric.add(sources=INPUTS["sources"][0], prediction=INPUTS["predictions"][0], reference=INPUTS["references"][0])
    metric.add_batch(**{name: values[1:] for name, values in INPUTS.items()})
    assert metric.compute() == EXPECTED


def test_columns_and_arrays_are_lists(metric):
    sources = datasets.Dataset.from_dict({"text": INPUTS["sources"]})["text"]
    assert metric.compute(**INPUTS | {"sources": sources, "predictions": np.array(INPUTS["predictions"])}) == EXPECTED


def test_intervals_and_comparison_are_plain_json(metric):
    result = json.loads(json.dumps(metric.compute(**INPUTS, intervals=True, baseline=["", ""], rouge=True)))
    assert result["intervals"]["word_f1"] == pytest.approx([6 / 7, 0.9])
    assert result["comparison"]["rouge1"]["difference"] == pytest.approx(result["rouge1"])
    assert result["signature"].endswith("|parser:none|resamples:1000|seed:0")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"predictions": ["a"]}, "2 sources, 1 predictions, 2 references"),
        ({"sources": [], "predictions": [], "references": []}, "sources is empty"),
        ({"references": None}, "references are missing"),
        ({"references": ["a", None]}, r"references\[1\] is None"),
        ({"references": ["a", []]}, r"references\[1\] is \[\]"),
        ({"references": ["a", float("nan")]}, r"references\[1\] is nan"),
        ({"references": [" ", "a"]}, r"references\[0\]"),
        ({"predictions": ["a", None]}, r"predictions\[1\] is None"),
        ({"predictions": [["a"], ["b"]]}, "join tokens with spaces"),
        ({"predictions": "ab"}, "predictions must be a list"),
        ({"sources": ["a", ""]}, r"sources\[1\] is empty"),
        ({"baseline": ["a"]}, "2 sources, 1 baseline"),
    ],
)
def test_bad_input_is_named_and_leaves_the_metric_usable(metric, change, message):
    with pytest.raises(ValueError, match=message):
        metric.compute(**INPUTS | change)
    assert metric.compute(**INPUTS) == EXPECTED


def test_compute_metrics_takes_the_first_of_several_outputs():
    logits, labels = np.eye(2)[[[0, 1, 1, 1]]], np.array([[-100, 1, 0, -100]])
    result = compute_metrics(EvalPrediction((logits, np.zeros(3)), labels, inputs=np.zeros(3)))
    assert result["keep_f1"] == pytest.approx(2 / 3)
    with pytest.raises(ValueError, match=r"\(batch, tokens, 2\)"):
        compute_metrics((logits.argmax(-1), labels))
