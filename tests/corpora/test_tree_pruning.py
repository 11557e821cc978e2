import math
import random
from itertools import compress, product

import pytest

from hf_sentcomp.corpora.ilp import TreePruner, best_subtree
from hf_sentcomp.syntax.tree import ROOT, Parse


def tree(text):
    """From `word/TAG/head/relation`, with heads counted from 1."""
    words, tags, heads, relations = zip(*(token.split("/") for token in text.split()), strict=True)
    return Parse(words, tags, [int(head) - 1 for head in heads], relations)


def pruned(parse, headline=""):
    return " ".join(compress(parse.words, TreePruner(["the a", "the", "the in"]).label(parse, headline)))


SHIPYARD = tree(
    "The/DET/3/det old/ADJ/3/amod yard/NOUN/4/nsubj built/VERB/0/root new/ADJ/7/amod huge/ADJ/7/amod "
    "ships/NOUN/4/obj in/ADP/9/case Tula/PROPN/4/obl ./PUNCT/4/punct"
)
ERRANDS = tree(
    "Ann/PROPN/2/nsubj went/VERB/0/root to/ADP/4/case town/NOUN/2/obl by/ADP/6/case bus/NOUN/2/obl "
    "with/ADP/8/case friends/NOUN/2/obl"
)


def test_the_papers_rules():
    assert pruned(SHIPYARD) == "yard built ships in Tula ."


@pytest.mark.parametrize(("headline", "phrase"), [("Town", "to town"), ("Friend", "with friends")])
def test_the_headline_chooses_among_prepositional_objects_that_do_not_all_fit(headline, phrase):
    assert pruned(ERRANDS, headline) == f"Ann went {phrase}"


def test_a_negation_stays_even_if_the_length_must_give():
    assert pruned(tree("Мэр/NOUN/3/nsubj не/PART/3/advmod пришёл/VERB/0/root")) == "Мэр не пришёл"


def test_scores():
    scores = TreePruner(["the yard", "the", "ships"]).scores(SHIPYARD, "New ship")
    assert scores[3:5] == pytest.approx([math.log(4), math.log(4) - 1])
    assert scores[6] == pytest.approx(5 * math.log(2) - 0.5)


def test_a_cycle_is_kept_or_deleted_whole():
    assert pruned(tree("a/X/2/dep b/X/1/dep c/X/0/root d/X/3/dep e/X/3/dep")) in {"c d e", "c d", "c e"}


def test_the_subtree_is_the_best_of_all():
    rng = random.Random(0)
    for _ in range(20):
        n = rng.randint(4, 9)
        heads = [ROOT, *(rng.randrange(i) for i in range(1, n))]
        scores = [rng.uniform(-3, 3) for _ in heads]
        allowed = [
            labels
            for labels in product([0, 1], repeat=n)
            if labels[0]
            and 0.4 * n <= sum(labels) <= 0.7 * n
            and all(labels[heads[i]] >= labels[i] for i in range(1, n))
        ]
        best = max(allowed, key=lambda labels: sum(compress(scores, labels)))
        assert best_subtree(Parse(["w"] * n, ["X"] * n, heads, ["dep"] * n), scores) == list(best)
