import random
from itertools import compress

import pytest

from hf_sentcomp.corpora.resolution import Dropped, Labelled, label_pair
from hf_sentcomp.text.lemmas import lemma
from hf_sentcomp.text.words import word_texts


def kept(sentence, target, **options):
    result = label_pair(sentence, target, **options)
    return " ".join(compress(*result)) if isinstance(result, Labelled) else result


def test_the_papers_example():
    sentence = (
        "Книги Толкина послужили основой для создания множества настольных, компьютерных и видеоигр как для PC, "
        "так Mobile."
    )
    target = "Книги Толкина стали основой для создания настольных, компьютерных и видеоигр."
    assert (
        kept(sentence, target) == "Книги Толкина послужили основой для создания настольных , компьютерных и видеоигр ."
    )


RESOLVED = {
    "no final stop": ("The old mill burned down on Friday.", "Mill burned down", "mill burned down ."),
    "English inflection": ("The mayor opened a new bridge.", "The mayor opens a bridge", "The mayor opened a bridge ."),
    "other quotes": ("Местный клуб «Заря» выиграл кубок.", 'Клуб "Заря" выиграл', "клуб « Заря » выиграл ."),
    "inflection": ("Мэр города повысил налоги в мае.", "Мэр повысил налог", "Мэр повысил налоги ."),
    "verb beside a deletion": (
        "Мэр города во вторник заявил о ремонте моста.",
        "Мэр рассказал о ремонте моста",
        "Мэр заявил о ремонте моста .",
    ),
    "moved phrase": (
        "Рабочие открыли новый каменный мост в Туле, пишут газеты.",
        "В Туле рабочие открыли новый мост",
        "Рабочие открыли новый мост в Туле .",
    ),
    "speaker's colon": (
        "Иванов заявил, что старый мост закроют на ремонт.",
        "Иванов: мост закроют на ремонт",
        "мост закроют на ремонт .",
    ),
    "brackets go with what they explain": (
        "Союз писателей (СП) выбрал нового главу в мае.",
        "СП избрал нового главу",
        "СП выбрал нового главу .",
    ),
}


@pytest.mark.parametrize(("sentence", "target", "expected"), RESOLVED.values(), ids=RESOLVED)
def test_resolves(sentence, target, expected):
    assert kept(sentence, target) == expected


@pytest.mark.parametrize(
    ("sentence", "target", "reason"),
    [
        ("Мост открыт.", " ", "empty"),
        ("...", "Мост", "empty"),
        ("Мэр открыл новый мост.", "Цены на хлеб выросли", "too few shared words"),
        ("Мэр открыл мост через широкую реку после ремонта.", "Мэр открыл мост торжественно", "unclear swap"),
        ("Мэр не открыл мост.", "Мэр открыл мост", "lost negation"),
        ("The mayor didn't open the bridge.", "The mayor open the bridge", "lost negation"),
        ("Власти Тулы открыли новый мост.", "Тула открыла новый мост", "broken grammar"),
        ("Мэр планирует открыть мост.", "Мэр открыл мост", "broken grammar"),
        ("Мэр рассказал о ремонте моста.", "Мэр о ремонте моста", "broken grammar"),
        ("Кот проснулся и зевает.", "Кот проснулся зевает", "broken grammar"),
        ("Мэр уехал в Тулу.", "Мэр уехал в", "broken grammar"),
        ("Мэр уверен, что мост простоит век.", "Мэр уверен, что мост", "broken grammar"),
    ],
)
def test_drops(sentence, target, reason):
    assert label_pair(sentence, target) == Dropped(reason)


def test_the_rate_filter_counts_no_punctuation_and_includes_its_bound():
    sentence, target = "a b c d e f g, h, i, j.", "a b c d e f g."
    assert kept(sentence, target, max_rate=0.7) == "a b c d e f g ."
    assert kept(sentence, target, max_rate=0.69) == Dropped("rate too high")
    with pytest.raises(ValueError, match="but is 70"):
        label_pair(sentence, target, max_rate=70)


@pytest.mark.parametrize(("word", "expected"), [("Людей", "человек"), ("шёл", "идти"), ("Bridges", "bridg")])
def test_lemma(word, expected):
    assert lemma(word) == expected


def test_any_deletion_is_recovered():
    rng = random.Random(0)
    for _ in range(200):
        words = rng.choices(["the", "cat", "saw", "a", "U.S.", "dog", "1,500"], k=rng.randint(1, 15))
        target = " ".join(word for word in words if rng.random() < 0.6) or words[0]
        assert kept(" ".join(words), target) == target


def test_any_pair_gets_a_label_for_each_word_or_a_reason():
    rng = random.Random(0)
    stock = [
        "мэр",
        "мэра",
        "открыл",
        "открыла",
        "мост",
        "в",
        "не",
        "и",
        "что",
        "новый",
        ",",
        ":",
        "«",
        "»",
        "(",
        ")",
        ".",
    ]
    for _ in range(2000):
        sentence, target = (" ".join(rng.choices(stock, k=rng.randint(0, size))) for size in (14, 6))
        if isinstance(result := label_pair(sentence, target), Labelled):
            assert result.words == word_texts(sentence)
            assert len(result.labels) == len(result.words)
            assert set(result.labels) <= {0, 1}
        else:
            assert result.reason
