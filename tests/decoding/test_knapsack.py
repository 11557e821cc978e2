import random
from itertools import product

import numpy as np
import pytest

from hf_sentcomp.decoding import joint_limits, knapsack
from hf_sentcomp.decoding.joint_limits import Limit, best_under, solve_exactly
from hf_sentcomp.decoding.knapsack import Tree, best_subtree, best_within
from hf_sentcomp.decoding.ties import TiedTree
from hf_sentcomp.syntax.spanning import spanning_tree
from hf_sentcomp.syntax.tree import ROOT

SEEDS = range(60)


def random_tree(rng, size):
    parents, path = [ROOT], [0]
    for node in range(1, size):
        del path[rng.randint(1, len(path)) :]
        parents.append(path[-1])
        path.append(node)
    return Tree(parents, [rng.uniform(-1, 2) for _ in parents])


def random_limit(rng, trees):
    costs = [[rng.randint(0, 6) for _ in tree.values] for tree in trees]
    return Limit(costs, rng.randint(0, sum(map(sum, costs))))


def is_subtree(parents, kept):
    return all(parent == ROOT or kept[parent] or not stays for parent, stays in zip(parents, kept, strict=True))


def subtrees(parents):
    return [kept for kept in product([False, True], repeat=len(parents)) if is_subtree(parents, kept)]


def value(trees, kept):
    assert all(is_subtree(tree.parents, row) for tree, row in zip(trees, kept, strict=True))
    return sum(np.dot(tree.values, row) for tree, row in zip(trees, kept, strict=True))


@pytest.mark.parametrize("seed", SEEDS)
def test_best_subtree_against_brute_force(seed):
    tree = random_tree(random.Random(seed), 8)
    best = max(value([tree], [kept]) for kept in subtrees(tree.parents) if kept[0])
    assert value([tree], [best_subtree(tree)]) == pytest.approx(best)


@pytest.mark.parametrize("seed", SEEDS)
def test_limits_against_brute_force(seed):
    rng = random.Random(seed)
    trees = [random_tree(rng, rng.randint(1, 5)) for _ in range(rng.randint(1, 3))]
    limits = [random_limit(rng, trees) for _ in range(rng.randint(1, 3))]
    choices = product(*(subtrees(tree.parents) for tree in trees))
    best = max(value(trees, kept) for kept in choices if all(limit.spent(kept) <= limit.most for limit in limits))
    kept = best_under(trees, limits)
    assert all(limit.spent(kept) <= limit.most for limit in limits)
    assert value(trees, kept) == pytest.approx(best)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("exact_trees", [128, 8])
def test_a_shared_budget_against_milp(seed, exact_trees, monkeypatch):
    monkeypatch.setattr(knapsack, "EXACT_TREES", exact_trees)
    rng = random.Random(seed)
    trees = [random_tree(rng, rng.randint(1, 9)) for _ in range(20)] * 2
    limit = random_limit(rng, trees)
    kept = best_within(trees, limit.costs, limit.most)
    slack = 1e-6 if exact_trees >= len(trees) else max(np.clip(tree.values, 0, None).sum() for tree in trees)
    assert limit.spent(kept) <= limit.most
    assert value(trees, kept) >= value(trees, solve_exactly(trees, [limit])) - slack


@pytest.mark.parametrize("seed", range(20))
def test_joint_limits_hold_on_texts_too_large_to_solve_exactly(seed, monkeypatch):
    monkeypatch.setattr(joint_limits, "_EXACT_NODES", 0)
    rng = random.Random(seed)
    trees = [random_tree(rng, 8) for _ in range(10)]
    limits = [random_limit(rng, trees)._replace(most=40) for _ in range(2)]
    kept = best_under(trees, limits)
    assert all(0 < limit.spent(kept) <= limit.most for limit in limits)


@pytest.mark.parametrize("seed", range(200))
def test_every_subtree_of_a_tied_tree_meets_the_ties(seed):
    rng = random.Random(seed)
    heads = random_tree(rng, 8).parents
    tied = [rng.random() < 0.2 for _ in heads]
    ties = [(rng.randrange(8), rng.randrange(8)) for _ in range(rng.randint(0, 5))]
    tree = TiedTree(heads, tied)
    for tie in ties:
        tree.require(*tie)
    groups, parents = tree.groups(range(8))
    assert sorted(word for group in groups for word in group) == list(range(8))
    ties += [(word, heads[word]) for word in range(1, 8)] + [(heads[word], word) for word in range(1, 8) if tied[word]]
    for kept in subtrees(parents):
        words = {word for group, stays in zip(groups, kept, strict=True) if stays for word in group}
        assert all(needed in words for word, needed in ties if word in words)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_arc_scores_give_one_tree(seed):
    rng = np.random.default_rng(seed)
    size = int(rng.integers(2, 12))
    heads = spanning_tree(rng.normal(size=(size, size + 1)), leaves=[0])
    assert heads.count(ROOT) == 1
    assert 0 not in heads
    climbers = set(range(size))
    for _ in heads:
        climbers = {heads[word] for word in climbers} - {ROOT}
    assert not climbers
