"""The tables and the plot of docs/papers.md, from models that `sentcomp train RECIPE --small --stages RUNS` made.

python benchmarks/papers.py DATA RUNS kuvshinova supervised unsupervised evaluators plot --split test

Systems are scored as in the papers, by their labels alone: the decoder's grammar and meaning rules take no part.
"""

import argparse
import json
from itertools import compress
from pathlib import Path

import numpy as np
from judges import Judges
from matplotlib.figure import Figure
from quality import pairs, row, rows_of
from scipy.stats import bootstrap
from transformers import pipeline

from hf_sentcomp import FluencyReward, Sample, load_parser
from hf_sentcomp.corpora.ilp import TreePruner
from hf_sentcomp.evaluation.baselines import first_words
from hf_sentcomp.evaluation.scorer import Scorer
from hf_sentcomp.evaluation.significance import compare
from hf_sentcomp.text.words import is_punctuation, word_texts
from hf_sentcomp.training.recipe import Source
from hf_sentcomp.training.sources import read_sentences

ZHAO = ("seq2seq", "bilstm", "rl_lm", "rl_slm")
THRESHOLDS = (0.3, 0.35, 0.4, 0.45, 0.5)
CASE = "The Dalian shipyard has built two new huge ships"


def read(folder, sentences):
    """Each sentence's words, with their probabilities of staying."""
    tagger = pipeline("sentence-compression", str(folder), backend="torch")
    results = tagger(sentences, is_split_into_words=True, return_words=True)
    return [[(word["word"], word["score"]) for word in result["words"]] for result in results]


def above(scored, threshold):
    return [" ".join(word for word, score in words if score > threshold) for words in scored]


def at_rate(scored, rate):
    """The one threshold at which the sentences keep this share of their words on average."""
    rows = [[score for word, score in words if not is_punctuation(word)] for words in scored]
    weights = [1 / len(scores) for scores in rows for _ in scores]
    return above(scored, np.quantile(np.concatenate(rows), 1 - rate, weights=weights, method="inverted_cdf"))


def load_set(path, parser=None):
    sources, references = pairs(path)
    return list(map(word_texts, sources)), Scorer(sources, references, parser=parser)


def with_interval(scorer, statistics, name):
    scores = scorer.summarize(statistics, intervals=True)
    return "{:.1f} ({:.1f}–{:.1f})".format(*100 * np.array([scores[name], *scores["intervals"][name]]))


def claim(title, system, baseline, name):
    found = compare(system, baseline)[name]
    print(
        f"{title}, {name}:", "{:+.1f} ({:+.1f} to {:+.1f})".format(*100 * np.r_[found["difference"], found["interval"]])
    )


def kuvshinova(args):
    # None of these models reads the bundled parser's output, and it is a better judge of Russian than natasha.
    sentences, scorer = load_set(args.data / f"russian/{args.split}.jsonl", "bundled")
    row("system", "label F1", "delete", "stay", "rate", "with evaluator: F1", "rate", "rejected")
    found = {}
    for name in ("bilstm", "rubert", "mbert", "mbert_transfer"):
        found[name] = statistics = scorer.statistics(above(read(args.runs / name, sentences), 0.5))
        scores = statistics.scores()
        plain = [f"{100 * scores[key]:.1f}" for key in ("delete_f1", "keep_f1")] + [f"{scores['word_rate']:.2f}"]
        checked = f"{scores['checked_word_rate']:.2f}", f"{1 - scores['syntax_pass']:.0%}"
        f1s = [with_interval(scorer, statistics, key) for key in ("label_f1", "checked_label_f1")]
        row(name, f1s[0], *plain, f1s[1], *checked)
    print(f"gold: rate {scores['gold_word_rate']:.2f}, {1 - scores['gold_syntax_pass']:.0%} rejected")
    claim("transfer - Russian alone", found["mbert_transfer"], found["mbert"], "label_f1")
    for name, statistics in found.items():

        def gain(rows, statistics=statistics):
            scores = statistics.scores(statistics.values[rows].mean(0))
            return 100 * (scores["checked_label_f1"] - scores["label_f1"])

        print(f"{name}, what the evaluator adds to label F1:", resampled(gain, len(statistics)))


def resampled(function, size):
    """A function of some of the sentences' indices, on all of them and with its 95% interval."""
    found = bootstrap([np.arange(size)], function, n_resamples=1000, vectorized=False, method="percentile", rng=0)
    return "{:+.1f} ({:+.1f} to {:+.1f})".format(function(np.arange(size)), *found.confidence_interval)


def supervised(args):
    dev, dev_scorer = load_set(args.data / "google/dev.jsonl")
    sentences, scorer = load_set(args.data / f"google/{args.split}.jsonl", Judges())
    published = rows_of(args.data / "google/test_slahan.jsonl") if args.split == "test" else []
    row("system", "threshold", "word F1", "relation F1", "rate", "SLAHAN F1")
    found = {}
    for name in ZHAO:
        folder, slahan = args.runs / f"google_{name}", ""
        scored = read(folder, dev)
        threshold = max(THRESHOLDS, key=lambda value: dev_scorer.score(above(scored, value))["word_f1"])
        found[name] = statistics = scorer.statistics(above(read(folder, sentences), threshold))
        if published:
            tokens = Scorer(
                *([" ".join(one[key]) for one in published] for key in ("words", "gold")), pretokenized=True
            )
            outputs = above(read(folder, [one["words"] for one in published]), threshold)
            slahan = with_interval(tokens, tokens.statistics(outputs), "slahan_f1")
        row(name, threshold, *zhao_cells(scorer, statistics), slahan)
    zhao_claims(found)


def unsupervised(args):
    corpus = read_sentences(Source(file=args.data / "gigaword/train.jsonl.gz", format="gigaword"))
    pruner = TreePruner(map(" ".join, corpus))
    for name in ("google/{}", "clarke/written_{}", "clarke/broadcast_{}"):
        sentences, scorer = load_set(args.data / f"{name.format(args.split)}.jsonl", Judges())
        rate = scorer.score(scorer.sources)["gold_word_rate"]
        labels = (pruner.label(one, rates=(rate - 0.1, rate + 0.04)) for one in load_parser("bundled").parse(sentences))
        outputs = {"ilp": [" ".join(compress(*pair)) for pair in zip(sentences, labels, strict=True)]}
        outputs |= {system: at_rate(read(args.runs / f"gigaword_{system}", sentences), rate) for system in ZHAO}
        outputs["first words"] = first_words(scorer.sources, rate)
        found = {system: scorer.statistics(texts) for system, texts in outputs.items()}
        row(name.format(args.split), "word F1", "relation F1", "rate")
        for system, statistics in found.items():
            row(system, *zhao_cells(scorer, statistics))
        zhao_claims(found)


def zhao_cells(scorer, statistics):
    scores = statistics.scores()
    return (
        with_interval(scorer, statistics, "word_f1"),
        f"{100 * scores['relation_f1']:.1f}",
        f"{scores['word_rate']:.2f}",
    )


def zhao_claims(found):
    for system, baseline in [("rl_lm", "bilstm"), ("rl_slm", "bilstm"), ("rl_slm", "rl_lm")]:
        for name in ("word_f1", "relation_f1"):
            claim(f"{system} - {baseline}", found[system], found[baseline], name)


def samples(sentences, without=()):
    return [
        Sample(words, tags, relations, [word not in without for word in words])
        for words, tags, _, relations in load_parser("bundled").parse(sentences)
    ]


def evaluators(args):
    for corpus, suffix in (("gigaword", ".jsonl.gz"), ("google", ".jsonl")):
        source = Source(
            file=args.data / corpus / (args.split + suffix), format=corpus if corpus == "gigaword" else "pairs"
        )
        whole = samples(list(read_sentences(source)))
        sizes = np.array([len(sample.words) for sample in whole])
        losses = []
        for name in ("lm", "slm"):
            reward = FluencyReward.from_pretrained(args.runs / f"{corpus}_{name}")
            losses.append(-np.log([value for at in range(0, len(whole), 50) for value in reward(whole[at : at + 50])]))

        def perplexities(rows, losses=losses, sizes=sizes):
            return [np.exp(np.average(loss[rows], weights=sizes[rows])) for loss in losses]

        gap = resampled(lambda rows, of=perplexities: np.diff(of(rows))[0], len(whole))
        print(f"{corpus} perplexity:", "LM {:.1f}, SLM {:.1f};".format(*perplexities(slice(None))), gap)

    row("without", "1 / R: SLM", "LM")
    rewards = [FluencyReward.from_pretrained(args.runs / f"gigaword_{name}") for name in ("slm", "lm")]
    for without in ("", "ships", "built", "shipyard", "new", "new huge"):
        row(without, *(f"{1 / reward(samples([CASE.split()], without.split()))[0]:.1f}" for reward in rewards))


def plot(args):
    figure = Figure(figsize=(10, 2.8), layout="constrained")
    titles = {"reward": "Reward", "reward/fluency": "Its part from the evaluator", "rate": "Rate"}
    for axes, (key, title) in zip(figure.subplots(1, 3), titles.items(), strict=True):
        for name in (f"{corpus}_rl_{kind}" for corpus in ("gigaword", "google") for kind in ("slm", "lm")):
            logs = [log for log in json.loads((args.runs / name / "history.json").read_text()) if key in log]
            axes.plot([log["step"] for log in logs], [log[key] for log in logs], label=name)
        axes.set(title=title, xlabel="step")
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(Path(__file__).parents[1] / "docs/reinforce.png", dpi=110)


def main():
    measures = {measure.__name__: measure for measure in (kuvshinova, supervised, unsupervised, evaluators, plot)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("runs", type=Path)
    parser.add_argument("measures", nargs="+", choices=measures)
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    args = parser.parse_args()
    for name in args.measures:
        measures[name](args)


if __name__ == "__main__":
    main()
