import random

import numpy as np
import pytest
from rouge_score.rouge_scorer import RougeScorer
from sklearn.metrics import cohen_kappa_score, f1_score

from hf_sentcomp.evaluation.agreement import cohen_kappa
from hf_sentcomp.evaluation.baselines import first_words
from hf_sentcomp.evaluation.scorer import Scorer
from hf_sentcomp.evaluation.scores import slahan_f1, word_f1
from hf_sentcomp.evaluation.trainer_metrics import compute_metrics
from hf_sentcomp.syntax.tree import ROOT, Parse

SOURCE = "The old bridge finally reopened on Monday."
LABEL_KEYS = ("label_f1", "keep_f1", "delete_f1")


def score(source, prediction, references, **settings):
    return Scorer([source], [references], **settings).score([prediction])


@pytest.mark.parametrize(
    ("prediction", "references", "expected"),
    [
        ("The bridge reopened.", ["the bridge reopened"], 1),
        ("ВСЁ готово", ["Все готово!"], 1),
        ("the the cat", ["the cat"], 0.8),
        ("the cat", ["the the cat"], 0.8),
        ("a b", ["a b", "a c"], 0.75),
        ("", ["a"], 0),
        ("...", ["..."], 0),
    ],
)
def test_word_f1(prediction, references, expected):
    assert word_f1(prediction, references) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("predicted", "gold", "expected"),
    [("the the cat", "the cat", 1), ("The cat .", "the cat", 0.4), ("a b", "a a c d", 0.5), ("", "a", 0)],
)
def test_slahan_f1(predicted, gold, expected):
    assert slahan_f1(predicted.split(), gold.split()) == pytest.approx(expected)


def test_every_score_of_one_sentence():
    result = score(SOURCE, "The old bridge reopened.", "The bridge reopened on Monday.")
    del result["signature"]
    assert result == pytest.approx(
        {
            "word_f1": 6 / 9,
            "slahan_f1": 8 / 11,
            "exact_match": 0,
            "word_rate": 4 / 7,
            "char_rate": 24 / 42,
            "gold_word_rate": 5 / 7,
            "gold_char_rate": 30 / 42,
            "empty": 0,
            "non_extractive": 0,
            "gold_non_extractive": 0,
            "keep_f1": 8 / 11,
            "delete_f1": 2 / 5,
            "label_f1": (6 * 8 / 11 + 2 * 2 / 5) / 8,
        }
    )


def test_a_sentence_weighs_the_same_however_many_references_it_has():
    scorer = Scorer(["a b c", "d e f"], ["a b", ["d", "d e", "", None]])
    assert scorer.statistics(["a b", "d"])["exact_match"].tolist() == [1, 0.5]
    assert "refs:1-2" in scorer.signature
    doubled = Scorer(["a b c", "d e f"], [["a b"] * 3, ["d", "d e"]])
    assert doubled.statistics(["a b", "d"]).scores() == pytest.approx(scorer.statistics(["a b", "d"]).scores())


def test_an_empty_prediction_scores_zero():
    result = score(SOURCE, " ", "The bridge reopened.", rouge=True)
    assert [result[key] for key in ("word_f1", "slahan_f1", "keep_f1", "word_rate", "rougeL")] == [0] * 5
    assert result["empty"] == 1


@pytest.mark.parametrize(
    ("prediction", "rewritten"),
    [("Bridge reopened!", 0), ("An old bridge", 0), ("The bridge shut.", 1), ("Reopened the bridge.", 1)],
)
def test_rewritten_predictions_are_scored_and_counted(prediction, rewritten):
    result = score(SOURCE, prediction, "The bridge reopened.")
    assert result["non_extractive"] == rewritten
    assert result["word_f1"] > 0
    assert result["keep_f1"] > 0


def test_decomposed_letters_are_the_same_letters():
    result = score("Старый мост открыт", "Стары\u0438\u0306 мост", "Старый мост")
    assert [result[key] for key in ("word_f1", "slahan_f1", "label_f1", "non_extractive")] == [1, 1, 1, 0]


def test_pretokenized_text_keeps_its_own_tokens():
    texts = "Ann 's cat , ...", "cat , ...", "cat,... x"
    assert score(*texts)["slahan_f1"] == pytest.approx(6 / 7)
    assert score(*texts, pretokenized=True)["slahan_f1"] == 0


@pytest.mark.parametrize("share", [0.0, 0.3, 0.8, 1.0])
def test_label_f1_agrees_with_scikit_learn_and_with_the_trainers(share):
    rng = random.Random(1)
    gold = [[1] + [int(rng.random() < share) for _ in range(rng.randrange(9))] for _ in range(30)]
    ours = [[int(rng.random() < share) for _ in row] for row in gold]
    flat_gold, flat_ours = np.concatenate(gold), np.concatenate(ours)
    expected = [
        f1_score(flat_gold, flat_ours, zero_division=0, **settings)
        for settings in ({"average": "weighted"}, {"pos_label": 1}, {"pos_label": 0})
    ]

    def texts(rows, least=1):
        return [" ".join(f"w{i}" for i, label in enumerate(row) if label >= least) for row in rows]

    result = Scorer(texts(gold, 0), texts(gold)).score(texts(ours))
    assert [result[key] for key in LABEL_KEYS] == pytest.approx(expected)

    labels = np.array([[-100, *row] + [-100] * (9 - len(row)) for row in gold])
    logits = np.eye(2)[[[1, *row] + [1] * (9 - len(row)) for row in ours]]
    trained = compute_metrics((logits, labels))
    assert [trained[key] for key in LABEL_KEYS] == pytest.approx(expected)
    assert trained["token_rate"] == pytest.approx(result["word_rate"])
    assert trained["exact_match"] == pytest.approx(result["exact_match"])


def test_kappa_agrees_with_scikit_learn():
    first, second = np.random.default_rng(0).random((2, 20, 7)) < 0.4
    second[:8] = first[:8]
    expected = cohen_kappa_score(first.ravel(), second.ravel())
    assert cohen_kappa(first.tolist(), second.tolist()) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [([[1]], [], "1 sentences"), ([[1, 0]], [[1]], "sentence 1 has 2"), ([[1]], [[1]], "undefined")],
)
def test_kappa_refuses(first, second, message):
    with pytest.raises(ValueError, match=message):
        cohen_kappa(first, second)


def test_rouge_is_the_librarys_in_english_and_works_in_russian():
    references = ["Old bridge reopened on Monday.", "The bridge finally reopened."]
    expected = RougeScorer(["rouge1", "rouge2", "rougeL"]).score_multi(references, "The old bridge reopened.")
    result = score(SOURCE, "The old bridge reopened.", references, rouge=True)
    assert {name: result[name] for name in expected} == {name: found.fmeasure for name, found in expected.items()}

    result = score("Старый мост снова открыт.", "Мост снова открыт.", "Мост снова.", rouge=True)
    assert [result[name] for name in expected] == pytest.approx([0.8, 2 / 3, 0.8])


class FirstWordIsRoot:
    def parse(self, sentences):
        return [Parse(s, ["X"] * len(s), [ROOT, *[0] * len(s)][: len(s)], ["dep"] * len(s)) for s in sentences]


def test_scores_with_the_evaluator():
    scorer = Scorer(["a b c d", "e f g h"], ["a b c", "e f"], parser=FirstWordIsRoot())
    result = scorer.score(["a b", "f"])
    expected = {
        "tree_distance": 0.5,
        "syntax_pass": 0.5,
        "gold_syntax_pass": 1,
        "relation_f1": 0.4,
        "checked_word_f1": 0.8,
        "checked_keep_f1": 0.8,
        "checked_delete_f1": 2 / 3,
        "checked_word_rate": 0.75,
    }
    assert {key: result[key] for key in expected} == pytest.approx(expected)
    assert result["signature"].endswith("|parser:FirstWordIsRoot")
    assert scorer.score(["", "f"])["checked_label_f1"] == 0


def test_the_signature_tells_test_sets_apart():
    assert Scorer(["a b"], ["a"]).signature == Scorer(["a b"], [["a"]]).signature != Scorer(["a b"], ["b"]).signature


def test_first_words():
    assert first_words([SOURCE, "Да, мост открыт.", "?"], 0.4) == ["The old bridge", "Да", "?"]
    assert first_words([SOURCE], 1) == [SOURCE]
