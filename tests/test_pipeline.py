import json
import pickle
import subprocess
import sys
from itertools import count, islice

import pytest
import torch
from datasets import Dataset
from transformers import AutoModelForTokenClassification, AutoTokenizer, pipeline
from transformers.pipelines.pt_utils import KeyDataset

import hf_sentcomp

TEXTS = [
    "The city council, which met late on Tuesday, has approved a new stadium near the river.",
    "Как сообщили в пресс-службе, аэропорт Казани закрыли из-за сильной метели.",
]


@pytest.fixture(scope="module")
def compress():
    return pipeline("sentence-compression", device="cpu")


def scores(compress):
    return torch.tensor([word["score"] for word in compress(TEXTS[0], return_words=True)["words"]])


def test_every_kind_of_input(compress, shorten):
    expected = list(map(shorten, TEXTS))
    dataset = Dataset.from_dict({"text": TEXTS})
    assert compress(TEXTS[0]) == compress.run_single(TEXTS[0], {}, {}, {}) == expected[0]
    assert compress(TEXTS, batch_size=8) == expected
    assert compress([]) == []
    assert list(compress(KeyDataset(dataset, "text"))) == list(compress(dataset)) == expected
    assert list(islice(compress(TEXTS[number % 2] for number in count()), 2)) == expected
    tokens = TEXTS[0].split()
    assert compress([tokens], is_split_into_words=True) == [compress(tokens, is_split_into_words=True)]


@pytest.mark.parametrize(
    ("inputs", "name"),
    [(None, "NoneType"), (b"x", "bytes"), (["x", None], "NoneType"), (7, "int"), ({"a": "b"}, "dict")],
)
def test_bad_input_is_named(compress, inputs, name):
    with pytest.raises(TypeError, match=name):
        compress(inputs)


def test_options_given_at_the_start_are_defaults(compress):
    capped = pipeline("sentence-compression", compress.model, tokenizer=compress.tokenizer, max_words=6)
    assert capped(TEXTS[0]) == compress(TEXTS[0], max_words=6)
    assert capped(TEXTS[0], max_words=None) == compress(TEXTS[0])
    with pytest.raises(TypeError, match="max_wrds"):
        pipeline("sentence-compression", compress.model, tokenizer=compress.tokenizer, max_wrds=6)


def test_the_export_agrees_with_the_model(compress):
    exact = pipeline("sentence-compression", compress.model, tokenizer=compress.tokenizer, backend="torch")
    assert (scores(exact) - scores(compress)).abs().max() < 0.1
    assert exact(TEXTS) == [exact(text) for text in TEXTS]


def test_datasets_map_in_two_processes(compress):
    expected = [result["compression"] for result in compress(TEXTS * 4)]
    mapped = Dataset.from_dict({"text": TEXTS * 4}).map(lambda row: compress(row["text"]), num_proc=2)
    assert list(mapped["compression"]) == expected
    assert pickle.loads(pickle.dumps(compress))(TEXTS[0])["compression"] == expected[0]


def test_a_saved_pipeline_holds_no_code_and_no_path(compress, tmp_path):
    compress.save_pretrained(tmp_path)
    assert {path.suffix for path in tmp_path.iterdir()} == {".json", ".safetensors"}
    assert all(hf_sentcomp.BUNDLED_MODEL not in path.read_text("utf-8") for path in tmp_path.glob("*.json"))
    assert torch.allclose(
        scores(pipeline("sentence-compression", str(tmp_path), backend="torch")), scores(compress), atol=0.1
    )


@pytest.mark.parametrize("family", ["bert", "roberta", "distilbert"])
def test_a_stock_classifier_and_never_a_stale_export(tiny_encoder, family):
    folder = tiny_encoder(family)
    model = AutoModelForTokenClassification.from_pretrained(folder)
    compress = pipeline("sentence-compression", model, tokenizer=AutoTokenizer.from_pretrained(folder), device="cpu")
    for bias, is_whole in [(9.0, True), (-9.0, False)]:
        model.classifier.bias.data[1] = bias
        assert (compress(TEXTS[0])["compression"] == TEXTS[0]) == is_whole
    assert compress("word " * 200, ratio=0.5)["spans"]


def test_a_classifier_with_other_labels_is_refused(tiny_encoder):
    with pytest.raises(ValueError, match="two labels"):
        pipeline("sentence-compression", tiny_encoder(), model_kwargs={"num_labels": 3})(TEXTS[0])


@pytest.mark.parametrize(
    "imports",
    ["import hf_sentcomp; from transformers import pipeline", "from transformers import pipeline; import hf_sentcomp"],
)
def test_registration_in_either_order(imports):
    code = f"{imports}; print(type(pipeline('sentence-compression')).__name__)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "SentenceCompressionPipeline"


def test_a_cached_export_runs_without_pytorch(bundled):
    code = "import hf_sentcomp, json, sys; hf_sentcomp.Compressor.load(device='cpu').read('Hi.')"
    code += "; print(json.dumps([*sys.modules]))"
    assert not {"torch", "transformers"} & set(json.loads(subprocess.check_output([sys.executable, "-c", code])))


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_gpu_is_used(compress):
    on_gpu = pipeline("sentence-compression")
    assert on_gpu.device.type == "cuda"
    assert torch.allclose(scores(on_gpu), scores(compress), atol=0.1)
