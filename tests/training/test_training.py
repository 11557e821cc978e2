import json
from pathlib import Path

import pytest
import torch
from datasets import ClassLabel, Dataset, DatasetDict, Features, List, Value
from transformers import AutoModelForTokenClassification, AutoTokenizer, Trainer, TrainingArguments, pipeline

import hf_sentcomp
from hf_sentcomp import DataCollatorForSentenceCompression, encode_dataset
from hf_sentcomp.training.preparation import prepare
from hf_sentcomp.training.recipe import Recipe, Source, read_recipe
from hf_sentcomp.training.trainers import make_arguments
from hf_sentcomp.training.treebanks import read_treebank

RECIPES = Path(__file__).parents[2] / "recipes"
TREEBANK = """# text = The cat didn't stop.
1	The	the	DET	_	_	2	det	_	_
2	cat	cat	NOUN	_	_	5	nsubj:outer	_	_
3-4	didn't	_	_	_	_	_	_	_	_
3	did	do	AUX	_	_	5	aux	_	_
4	n't	not	PART	_	_	5	advmod	_	_
5	stop	stop	VERB	_	_	0	root	_	_
6	.	.	PUNCT	_	_	5	punct	_	_

"""


@pytest.fixture
def pairs_file(tmp_path, toy_pairs):
    path = tmp_path / "pairs.csv"
    path.write_text(
        "Sentence;Compression\n" + "".join("{sentence};{compression}\n".format(**pair) for pair in toy_pairs)
    )
    return path


def test_the_stock_trainer_fine_tunes_the_bundled_model_under_a_live_pipeline(toy_pairs, tmp_path):
    compress = pipeline("sentence-compression", device="cpu")
    pairs = [pair | {"compression": pair["sentence"]} for pair in toy_pairs]
    text = "The old mayor, a keen sailor, left again."
    assert compress(text)["ratio"] < 1
    dataset = encode_dataset(Dataset.from_list(pairs), compress.tokenizer)
    trainer = Trainer(
        compress.model,
        TrainingArguments(str(tmp_path), max_steps=12, learning_rate=3e-4, save_strategy="no", use_cpu=True),
        data_collator=DataCollatorForSentenceCompression(compress.tokenizer),
        train_dataset=dataset,
        compute_metrics=hf_sentcomp.compute_metrics,
    )
    trainer.train()
    assert trainer.evaluate(dataset)["eval_keep_f1"] == 1
    assert compress(text)["ratio"] == 1


def test_class_labels_and_long_rows_are_encoded_whole(tiny_encoder):
    features = Features(words=List(Value("string")), labels=List(ClassLabel(names=["delete", "keep"])))
    dataset = Dataset.from_dict({"words": [["cat", "mayors"] * 90], "labels": [[1, 0] * 90]}, features)
    encoded = encode_dataset(dataset, AutoTokenizer.from_pretrained(tiny_encoder()))
    assert len(encoded) > 1
    assert [label for row in encoded["labels"] for label in row if label != -100] == [1, 0] * 90


@pytest.mark.parametrize("family", ["bert", "roberta"])
def test_a_table_of_pairs_trains_a_model_that_learns_its_rule(train, pairs_file, tiny_encoder, tmp_path, family):
    output = tmp_path / "model"
    assert (
        train(pairs_file, "-o", output, "--base", tiny_encoder(family), "--epochs", 15, "--learning-rate", 0.005) == 0
    )
    compress = pipeline("sentence-compression", str(output), backend="torch")
    assert compress("The big bus stopped today.")["compression"] == "The bus stopped."
    assert all(str(tmp_path.parent) not in path.read_text() for path in (*output.glob("*.json"), output / "README.md"))


def test_a_recipe_with_a_teacher(train, pairs_file, tiny_encoder, tmp_path):
    (tmp_path / "trees.conllu").write_text(TREEBANK)
    (tmp_path / "news.jsonl").write_text(
        json.dumps({"sentence": "The red bus left.", "headline": "Travel chaos ahead"})
    )
    (tmp_path / "teacher.yaml").write_text(
        f"base: {tiny_encoder('xlm-roberta')}\nsyntax: true\nvocabulary: 60\n"
        "train: [pairs.csv, {file: trees.conllu, format: treebank, repeat: 40}]\n"
        "arguments: {learning_rate: 0.01, num_train_epochs: 8, eval_steps: 0.5, load_best_model_at_end: false}"
    )
    (tmp_path / "student.yaml").write_text(
        "teacher: teacher.yaml\nlayers: [1]\nunpunctuated: 0.1\nhalf_precision_weights: true\n"
        "train: [pairs.csv, {file: trees.conllu, format: treebank, repeat: 40}, {file: news.jsonl, self_train: true}]\n"
        "arguments: {learning_rate: 0.01, eval_steps: 0.5, load_best_model_at_end: false}"
    )
    assert train(tmp_path / "student.yaml", "-o", tmp_path / "out") == 0
    student = pipeline("sentence-compression", str(tmp_path / "out"), backend="torch")
    [tree] = read_treebank(tmp_path / "trees.conllu")
    assert tree.relations == ["det", "nsubj", "aux", "root", "punct"]
    assert student.compressor.parse([tree.words])[0].heads == tree.heads == [1, 3, 3, -1, 3]
    assert (student.model.config.encoder.num_hidden_layers, student.model.dtype) == (1, torch.float32)
    assert student.tokenizer.tokenize("THE CAT") == student.tokenizer.tokenize("the cat")


def test_a_teacher_without_syntax_moves_the_labels_and_the_base_gives_the_trees(trained, paper_recipes, tmp_path):
    found = {}
    for share in (0, 1):
        source = Source(file=paper_recipes / "pairs.jsonl")
        recipe = Recipe(
            name="mixed", train=[source], base=hf_sentcomp.BUNDLED_MODEL, teacher=trained("words"), soft_labels=share
        )
        prepare(recipe, tmp_path / "start", tmp_path / str(share), seed=0)
        found[share] = DatasetDict.load_from_disk(tmp_path / str(share))["train"][0]
    assert set(found[0]["labels"]) == {-100, 0, 1}
    assert found[1]["labels"] != found[0]["labels"] == [round(label) for label in found[1]["labels"]]
    assert found[1]["heads"] == [3, 3, 4, 0, 4, 4]


def test_mistakes_are_named_and_nothing_is_overwritten(train, pairs_file, tmp_path, capsys):
    (tmp_path / "typo.yaml").write_text("train: [pairs.csv]\nlayrs: [0]")
    assert train(tmp_path / "typo.yaml") == 1
    assert "layrs" in capsys.readouterr().err
    assert train(pairs_file, "-o", tmp_path) == 1
    assert "not empty" in capsys.readouterr().err


def test_a_failed_start_does_not_block_the_folder_but_a_run_does(train, pairs_file, tiny_encoder, tmp_path, capsys):
    arguments = [pairs_file, "-o", tmp_path / "out", "--epochs", 1, "--base"]
    assert [train(*arguments, base) for base in (tmp_path / "nowhere", tiny_encoder(), tiny_encoder())] == [1, 0, 1]
    assert "another recipe" in capsys.readouterr().err


@pytest.mark.parametrize("path", sorted(RECIPES.rglob("*.yaml")), ids=lambda path: path.stem)
def test_the_committed_recipes_are_valid(path, tmp_path):
    for small in (False, True):
        recipe = read_recipe(path, small=small)
        assert make_arguments(recipe, tmp_path).learning_rate == recipe.arguments["learning_rate"] > 0


def test_the_small_section_changes_only_what_it_names_and_a_cycle_is_refused(tmp_path):
    path = tmp_path / "loop.yaml"
    path.write_text("train: [a.csv]\narguments: {seed: 1, max_steps: 9}\nsmall: {arguments: {max_steps: 2}}")
    assert read_recipe(path).arguments == {"seed": 1, "max_steps": 9}
    assert read_recipe(path, small=True).arguments == {"seed": 1, "max_steps": 2}
    path.write_text("train: [a.csv]\nbase: loop.yaml")
    with pytest.raises(ValueError, match="its own result"):
        read_recipe(path)


def test_a_learning_rate_without_a_decimal_point_is_a_number(tmp_path):
    (tmp_path / "plain.yaml").write_text("train: [a.csv]\narguments: {learning_rate: 3e-5}")
    assert read_recipe(tmp_path / "plain.yaml").arguments == {"learning_rate": 0.00003}


def test_format_1_still_loads_and_a_newer_one_is_refused(tmp_path):
    fixture = Path(__file__).with_name("format_1")
    expected = json.loads((fixture / "expected.json").read_text())
    compress = pipeline("sentence-compression", str(fixture), backend="torch")
    words = compress(expected["text"], return_words=True)["words"]
    assert [word["score"] for word in words] == pytest.approx(expected["scores"], abs=1e-4)
    assert compress.compressor.parse([[word["word"] for word in words]])[0].heads == expected["heads"]

    compress.model.config.format_version += 1
    compress.save_pretrained(tmp_path)
    with pytest.raises(ValueError, match="Upgrade hf-sentcomp"):
        AutoModelForTokenClassification.from_pretrained(tmp_path)
