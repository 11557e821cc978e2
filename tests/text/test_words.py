import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hf_sentcomp.alignment import align, label_words
from hf_sentcomp.text.articles import article_before
from hf_sentcomp.text.windows import windows
from hf_sentcomp.text.words import split_words, word_texts

seeded = settings(derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(
    "word",
    [
        *["$1,250.50", "150 000", "150\xa0000", "5,53", "3.5%", "02:15", "-5°C", "US$2", "10–20", "1/2"],
        *["U.S.", "Dr.", "2005 г.", "руб.", "т. е.", "U.S.-led", "Ростов-на-Дону", "hasn't", "hasn’t", "AT&T", "C++"],
        *[
            "https://example.org/a-b?x=1",
            "www.example.org/a_(b)",
            "me@example.org",
            "example.org:8443",
            "/var/run/app.log",
            "~/.ssh/.known",
            ".gitignore",
            r"C:\a\b.txt",
        ],
        *["за́мок", "👨‍👩‍👧", "नमस्ते"],
    ],
)
def test_never_split(word):
    assert word_texts(f"See {word} here, and ({word}), too.")[1::5] == [word, word]


def test_punctuation_is_apart():
    assert word_texts('"Wait..." -- he said?!') == ['"', "Wait", "...", '"', "--", "he", "said", "?!"]


@seeded
@given(st.text())
def test_words_cover_the_text(text):
    words = split_words(text)
    assert all(text[word.start : word.end] == word.text for word in words)
    assert "".join("".join(word.text for word in words).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("sentence", "compression", "labels"),
    [
        ("the cat saw the dog .", "The dog .", [0, 0, 0, 1, 1, 1]),
        ("Leeds drew 1-1 today", "Leeds drew 1 1", [1, 1, 1, 0]),
        ("Ёж ушёл вчера", "Еж ушел", [1, 1, 0]),
        ("a b", "", [0, 0]),
    ],
)
def test_labels(sentence, compression, labels):
    assert label_words(sentence.split(), compression.split()) == labels


@seeded
@given(st.text("abc", max_size=9), st.text("abc", max_size=9))
def test_alignment_is_a_longest_common_subsequence(source, target):
    table = [[0] * (len(target) + 1) for _ in range(len(source) + 1)]
    for i, left in enumerate(source):
        for j, right in enumerate(target):
            table[i + 1][j + 1] = max(table[i][j + 1], table[i + 1][j], table[i][j] + (left == right))
    pairs = align(source, target)
    assert len(pairs) == table[-1][-1]
    assert all(source[i] == target[j] for i, j in pairs)
    assert all(list(side) == sorted(set(side)) for side in zip(*pairs, strict=True))


@seeded
@given(
    st.lists(st.tuples(st.sampled_from(["word", ",", "and"]), st.integers(1, 12)), max_size=120), st.integers(12, 90)
)
def test_windows_lose_nothing_and_fit(pairs, room):
    words, sizes = [word for word, _ in pairs], [size for _, size in pairs]
    found = list(windows(words, sizes, room))
    assert [place for window in found for place in range(len(words))[window]] == list(range(len(words)))
    assert all(0 < sum(sizes[window]) <= room for window in found)


def test_articles():
    an = ["apple", "hour", "FBI", "8-year-old", "11,000-seat", "unusual", "umbrella", "MP", "X-ray", "$80"]
    a = ["pear", "university", "European", "one-off", "NATO", "110-metre", "U.S.", "house", "user", "UK"]
    assert [word for word in an + a if article_before(word) == "an"] == an
