import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hf_sentcomp.syntax.evaluator import check_syntax, tree_distance
from hf_sentcomp.syntax.parsers import ParserByLanguage
from hf_sentcomp.syntax.tree import ROOT, Parse


def tree(text, heads):
    words = text.split()
    return Parse(words, ["X"] * len(words), heads, ["dep"] * len(words))


SOURCE = tree("A dog chased the old cat .", [1, 2, ROOT, 5, 5, 2, 2])


@pytest.mark.parametrize(
    ("text", "heads", "distance"),
    [
        ("A dog chased the cat .", [1, 2, ROOT, 4, 2, 2], 0),
        ("A dog chased the old .", [1, 2, ROOT, 4, 2, 2], 2 / 6),  # both lost their head
        ("The old cat", [2, 2, ROOT], 1 / 3),  # a new root has moved
        ("Dog chased cat !", [1, ROOT, 1, 1], 0),  # a capital and added punctuation are free
        ("An dog chased", [1, 2, ROOT], 0),
        ("A wolf chased", [1, 2, ROOT], 2 / 3),  # a new word, and the one that hangs on it
        ("", [], 1),
    ],
)
def test_tree_distance(text, heads, distance):
    assert tree_distance(SOURCE, tree(text, heads)) == pytest.approx(distance)


def test_a_repeated_word_is_matched_with_the_copy_that_was_kept():
    source = tree("the dog saw the cat", [1, 2, ROOT, 4, 2])
    assert tree_distance(source, tree("saw the cat", [ROOT, 2, 0])) == 0


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.data())
def test_every_rooted_subtree_is_at_distance_zero(data):
    size = data.draw(st.integers(1, 10))
    heads = [ROOT] + [data.draw(st.integers(0, index - 1)) for index in range(1, size)]
    kept = [0]
    for index in range(1, size):
        if heads[index] in kept and data.draw(st.booleans()):
            kept.append(index)
    source = tree(" ".join(f"w{index}" for index in range(size)), heads)
    subtree = tree(" ".join(f"w{index}" for index in kept), [ROOT] + [kept.index(heads[i]) for i in kept[1:]])
    assert tree_distance(source, subtree) == 0


class Chain(ParserByLanguage):
    """Hangs each token on the next, and tags it with its language."""

    def parse_language(self, language, sentences):
        return [Parse(words, [language] * len(words), [*range(1, len(words)), ROOT], words) for words in sentences]


def test_the_limit_itself_is_accepted():
    source = "a1 a2 a3 a4 a5 a6 a7 a8 a9 a10 a11"
    ten_words, nine_words = source.replace("a5 ", ""), source.replace("a5 a6 ", "")
    assert check_syntax([source] * 3, [ten_words, nine_words, ""], Chain()) == [True, False, False]


@pytest.mark.parametrize(("sources", "compressions"), [(["a", "b"], ["a"]), ("ab", "ab")])
def test_check_syntax_refuses_mismatched_input(sources, compressions):
    with pytest.raises(ValueError, match=r"2 sources but 1|in a list"):
        check_syntax(sources, compressions, Chain())


def test_languages_are_routed_and_order_is_kept():
    parses = Chain().parse([["Кот", "спит"], [], ["Cats", "sleep"], ["Да"]])
    assert [parse.tags for parse in parses] == [["ru", "ru"], [], ["en", "en"], ["ru"]]


def test_clitics_are_split_for_the_model_and_joined_again():
    [parse] = Chain().parse([["Ann’s", "cat", "didn't", "'s"]])
    assert parse == Parse(["Ann’s", "cat", "didn't", "'s"], ["en"] * 4, [1, 2, 3, ROOT], ["'s", "cat", "n't", "'s"])
