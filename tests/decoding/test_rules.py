"""The rules, under a stand-in model whose scores and trees the tests choose."""

import random

import pytest

from hf_sentcomp import Compressor, Options
from hf_sentcomp.runtime.analyser import Analysis
from hf_sentcomp.syntax.spanning import as_tree
from hf_sentcomp.syntax.tree import Parse
from hf_sentcomp.text.words import is_punctuation, word_texts


class Scripted:
    parses, needs_parses = True, False

    def __init__(self, parse, keep):
        self.analysis = Analysis(parse.words, keep, keep, keep, parse)

    def analyse(self, sentences, bound, given):
        return [[self.analysis]]


def compress(text, tree, wanted, **options):
    """`tree` gives each token's head (from 1) and relation. The model wants the words of `wanted` and no others."""
    words = word_texts(text)
    heads, relations = zip(*(arc.split(":", 1) for arc in tree.split()), strict=True)
    tags = [
        {"det": "DET", "case": "ADP", "cc": "CCONJ", "root": "VERB"}.get(relation, "NOUN") for relation in relations
    ]
    parse = Parse(words, tags, [int(head) - 1 for head in heads], list(relations))
    keep = [0.95 if word in wanted.split() else 0.01 for word in words]
    return Compressor(Scripted(parse, keep)).read(text).compress(Options(**options))["compression"]


@pytest.mark.parametrize(
    ("text", "tree", "wanted", "expected"),
    [
        ("Today, an old bus left.", "6:obl 1:punct 5:det 5:amod 6:nsubj 0:root 6:punct", "bus left", "A bus left."),
        ("A red apple fell.", "3:det 3:amod 4:nsubj 0:root 4:punct", "apple fell", "An apple fell."),
        ("Ann, my aunt, left.", "6:nsubj 4:punct 4:nmod:poss 1:appos 4:punct 0:root 6:punct", "Ann left", "Ann left."),
        (
            "Ann, my old aunt, left.",
            "7:nsubj 5:punct 5:nmod:poss 5:amod 1:appos 5:punct 0:root 7:punct",
            "Ann my aunt left",
            "Ann, my aunt, left.",
        ),
        ("Ann (my aunt) left.", "6:nsubj 4:punct 4:nmod:poss 1:appos 4:punct 0:root 6:punct", "Ann left", "Ann left."),
        (
            'She saw "old films" there.',
            "2:nsubj 0:root 5:punct 5:amod 2:obj 5:punct 2:advmod 2:punct",
            "saw films",
            'She saw "films".',
        ),
        ("He said that prices fell.", "2:nsubj 0:root 5:mark 5:nsubj 2:ccomp 2:punct", "prices fell", "Prices fell."),
        (
            "He denied that prices fell.",
            "2:nsubj 0:root 5:mark 5:nsubj 2:ccomp 2:punct",
            "prices fell",
            "He denied that prices fell.",
        ),
        ("Ann came and sang.", "2:nsubj 0:root 4:cc 2:conj 2:punct", "Ann sang", "Ann sang."),
        ("Ann came and sang.", "2:nsubj 0:root 4:cc 2:conj 2:punct", "Ann came", "Ann came."),
        ("Повар Иван Седов ушёл.", "4:nsubj 1:appos 2:flat 0:root 4:punct", "Седов ушёл", "Седов ушёл."),
        ("Ann left the U.S. today.", "2:nsubj 0:root 4:det 2:obj 2:obl 2:punct", "left", "Ann left the U.S."),
        ("Ann lives in the U.S.", "2:nsubj 0:root 5:case 5:det 2:obl", "lives", "Ann lives."),
        ("Today iPhones sell.", "3:obl 3:nsubj 0:root 3:punct", "sell", "iPhones sell."),
    ],
)
def test_clean_text(text, tree, wanted, expected):
    assert compress(text, tree, wanted) == expected


@pytest.mark.parametrize(
    ("text", "word", "needed"),
    [
        ("Do NOT restart the pump today", "restart", "NOT"),
        ("The board hasn’t yet signed the deal", "signed", "hasn’t"),
        ("The clerk reportedly took the keys", "took", "reportedly"),
        ("The firm denied that workers were hurt", "hurt", "denied"),
        ("Call us unless the light turns green", "Call", "unless"),
        ("They hired no more than 40 nurses", "40", "no"),
        ("It cost about 3 billion in total", "3", "billion"),
        ("Завод вряд ли откроет новый цех", "откроет", "вряд"),
        ("Мэр опроверг слухи о том , что мост закроют", "закроют", "опроверг"),
        ("Штраф составит до 5 тыс. рублей", "5", "до"),
    ],
)
def test_meaning_survives_any_parse_and_any_scores(text, word, needed):
    rng, words = random.Random(0), word_texts(text)
    seen = 0
    for _ in range(100):
        heads = as_tree(
            [rng.randrange(-1, len(words)) for _ in words], [at for at, w in enumerate(words) if is_punctuation(w)]
        )
        relations = [rng.choice(["advmod", "obl", "conj", "ccomp", "flat", "nsubj"]) for _ in words]
        tags = ["VERB" if other == word else "X" for other in words]
        document = Compressor(Scripted(Parse(words, tags, heads, relations), [rng.random() for _ in words])).read(text)
        for options in (Options(), Options(ratio=0.3), Options(max_chars=25)):
            kept = document.compress(options)["compression"].lower().split()
            seen += word.lower() in kept
            assert word.lower() not in kept or needed.lower() in kept
    assert seen
