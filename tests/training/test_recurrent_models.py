import json
import math

import numpy as np
import pytest
import torch
from navec import Navec
from navec.meta import Meta
from navec.pq import PQ
from navec.vocab import Vocab
from transformers import AutoModelForMaskedLM, AutoModelForTokenClassification, AutoTokenizer, pipeline

from hf_sentcomp import DataCollatorForSentenceCompression, FluencyReward, Sample
from hf_sentcomp.cli import main
from hf_sentcomp.model.checkpoint import word_encoder
from hf_sentcomp.training.recipe import Network
from hf_sentcomp.training.treebanks import RELATIONS, TAGS
from hf_sentcomp.training.vectors import read_vectors
from hf_sentcomp.training.word_level import new_network

WORDS = list("abcdefgh")


def untrained(**settings):
    torch.manual_seed(0)
    model, tokenizer = new_network(Network(embedding_size=6, state_size=5, layers=3, **settings), [WORDS] * 2, None)
    return model.eval(), tokenizer


def batch_of(tokenizer, *sentences):
    """A word's tag and relation change with the word."""
    encoder, rows = word_encoder(tokenizer), []
    for words in sentences:
        labels = ([names[WORDS.index(word)] for word in words] for names in (TAGS, RELATIONS[1:]))
        ids = encoder.encode(encoder.pieces(words, *labels)).input_ids
        rows.append({"input_ids": ids, "attention_mask": [1] * len(ids)})
    return DataCollatorForSentenceCompression(tokenizer)(rows)


@pytest.mark.parametrize("cell", ["rnn", "lstm"])
@pytest.mark.parametrize("reads", ["words", "tagged"])
def test_an_evaluator_sees_every_word_but_the_one_that_it_predicts(cell, reads):
    model, tokenizer = untrained(head="evaluator", cell=cell, reads=reads)
    words = WORDS[:4]
    for place in range(4):
        changed = [*words[:place], "h", *words[place + 1 :]]
        before, after = (model.contexts(**batch_of(tokenizer, one))[0] for one in (words, changed))
        assert (before != after).any(-1).tolist() == [other != place for other in range(4)]


def test_an_evaluators_probabilities_for_one_place_are_a_distribution():
    model, tokenizer = untrained(head="evaluator", reads="words")
    ids = torch.tensor([tokenizer.convert_tokens_to_ids(["<s>", "a", "b", "c", "</s>"])] * len(tokenizer))
    ids[:, 2] = torch.arange(len(tokenizer))
    assert model(ids, torch.ones_like(ids)).log_probs[:, 1].exp().sum().item() == pytest.approx(1)


@pytest.mark.parametrize("head", ["evaluator", "tagger", "seq2seq"])
def test_padding_changes_nothing(head):
    model, tokenizer = untrained(head=head)
    alone, padded = (model(**batch_of(tokenizer, WORDS[:3], *others))[-1][0] for others in ([], [WORDS]))
    torch.testing.assert_close(padded[: len(alone)], alone, atol=1e-7, rtol=1e-5)


def test_seq2seq_reads_the_true_labels_only_in_training():
    model, tokenizer = untrained(head="seq2seq")
    batch = batch_of(tokenizer, WORDS)
    labels = torch.zeros_like(batch["input_ids"])
    for training in (False, True):
        deleted, kept = (model.train(training)(**batch, labels=labels + label).logits for label in (0, 1))
        assert torch.equal(deleted, kept) != training
        assert torch.equal(deleted[:, :6], kept[:, :6])  # the first word has no label before it


@pytest.mark.parametrize("name", ["tagger", "seq2seq"])
def test_a_trained_network_runs_in_the_pipeline_and_on_the_command_line(trained, name, capsys):
    folder, text = str(trained(name)), "The big bus stopped today."
    results = [
        pipeline("sentence-compression", folder, backend=backend)([text, "Yes.", "cat " * 400], return_words=True)
        for backend in (None, "torch")
    ]
    assert results[0][0]["compression"] == "The bus stopped."
    default, exact = ([word["score"] for result in found for word in result["words"]] for found in results)
    assert default == pytest.approx(exact, abs=0.05)
    capsys.readouterr()
    assert main(["compress", text, "--model", folder]) == 0
    assert capsys.readouterr().out == "The bus stopped.\n"


def test_a_trained_evaluator_prefers_a_sentence_to_its_shuffle(trained):
    folder = trained("slm")
    parse = [("The", "DET", "det"), ("old", "ADJ", "amod"), ("cat", "NOUN", "nsubj"), ("left", "VERB", "root")]
    parse += [("today", "NOUN", "obl"), (".", "PUNCT", "punct")]
    columns = [list(zip(*words, strict=True)) for words in (parse, parse[::-1], parse)]
    samples = [Sample(*one, [kept] * 6) for one, kept in zip(columns, (True, True, False), strict=True)]
    fluent, shuffled, empty = FluencyReward.from_pretrained(folder)(samples)
    assert 1 > fluent > 10 * shuffled > empty == 0

    encoder = word_encoder(AutoTokenizer.from_pretrained(folder))
    ids = torch.tensor([encoder.encode(encoder.pieces(*columns[0])).input_ids])
    loss = AutoModelForMaskedLM.from_pretrained(folder)(ids, torch.ones_like(ids)).loss
    assert fluent == pytest.approx(math.exp(-loss.item()), rel=1e-4)
    with pytest.raises(ValueError, match="not an evaluator"):
        FluencyReward.from_pretrained(trained("tagger"))


def test_lemmas_start_from_their_vectors(tmp_path, train):
    pairs = [{"sentence": "Старые мосты открыли.", "compression": "Мосты открыли."}] * 12
    (tmp_path / "pairs.jsonl").write_text("".join(json.dumps(pair) + "\n" for pair in pairs))
    (tmp_path / "ru.vec").write_text("3 2\nмост 1 2 \nёж 3 4 \nМост 5 6 \n", encoding="utf-8")
    (tmp_path / "lemmas.yaml").write_text(
        "network: {reads: lemmas, embedding_size: 2, state_size: 2}\nvectors: ru.vec\nfreeze_embeddings: true\n"
        "train: [pairs.jsonl]\narguments: {num_train_epochs: 1}"
    )
    assert train(tmp_path / "lemmas.yaml", "-o", tmp_path / "out") == 0
    pieces = word_encoder(AutoTokenizer.from_pretrained(tmp_path / "out")).pieces(["Мостами", "ежей"])
    embeddings = AutoModelForTokenClassification.from_pretrained(tmp_path / "out").get_input_embeddings()
    assert embeddings(torch.tensor(pieces)).tolist() == [[[1, 2]], [[3, 4]]]
    with pytest.raises(ValueError, match="embedding_size is 300"):
        read_vectors(tmp_path / "ru.vec", 300)


def test_navec_archives_are_read_commonest_first(tmp_path):
    codes = np.array([[[1, 2], [3, 4]]], np.float32)
    quantised = PQ(2, 2, 1, 2, np.array([[0], [1]], np.uint8), codes)
    Navec(Meta("toy"), Vocab(["еж", "мост"], [1, 9]), quantised).dump(tmp_path / "toy.tar")
    vectors = read_vectors(tmp_path / "toy.tar", 2)
    assert [(word, vector.tolist()) for word, vector in vectors.items()] == [("мост", [3, 4]), ("еж", [1, 2])]


def test_the_ilp_labels_masked_gigaword_text(tmp_path, train):
    row = {"sentence": "the city 's old bridge -lrb- #.# km -rrb- opened on monday .", "headline": "bridge opens"}
    (tmp_path / "giga.jsonl").write_text((json.dumps(row) + "\n") * 12)
    recipe = "network: {embedding_size: 2, state_size: 2}\narguments: {num_train_epochs: 1}\n"
    for ilp, status in [("false", 1), ("true", 0)]:
        (tmp_path / "ilp.yaml").write_text(f"{recipe}train: [{{file: giga.jsonl, format: gigaword, ilp: {ilp}}}]")
        assert train(tmp_path / "ilp.yaml", "-o", tmp_path / "out") == status
    vocabulary = AutoTokenizer.from_pretrained(tmp_path / "out").get_vocab()
    assert {"city", "(", "0.0"} <= vocabulary.keys()
    assert not {"lrb", "#", "'s"} & vocabulary.keys()
