"""Accuracy, grammar and parsing of a model, through the pipeline.

python benchmarks/quality.py DATA accuracy robustness grammar parsing --split test
"""

import argparse
import json
from pathlib import Path
from statistics import fmean

from judges import Judges

from hf_sentcomp import BUNDLED_MODEL, check_syntax
from hf_sentcomp.corpora.pairs import read_pairs
from hf_sentcomp.evaluation.scorer import Scorer
from hf_sentcomp.evaluation.scores import slahan_f1
from hf_sentcomp.text.words import is_punctuation, word_texts
from hf_sentcomp.training.treebanks import read_treebank

RATIOS = (0.3, 0.5, 0.7)
VARIANTS = {
    "as given": str,
    "lower case": str.lower,
    "upper case": str.upper,
    "unpunctuated": lambda text: " ".join(word for word in word_texts(text) if not is_punctuation(word)),
}


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def texts(results):
    return [result["compression"] for result in results]


def pairs(path):
    found = list(read_pairs(path))
    return [pair.sentence for pair in found], [pair.targets for pair in found]


def rows_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def report(name, sources, references, outputs):
    scores = Scorer(sources, references).score(outputs, intervals=True)
    low, high = scores["intervals"]["word_f1"]
    row(name, f"{100 * scores['word_f1']:.2f}", f"{100 * low:.1f}–{100 * high:.1f}", f"{scores['word_rate']:.2f}")


def accuracy(compress, data, split):
    row("set", "word F1", "95% interval", "rate")
    sources, references = pairs(data / f"google/{split}.jsonl")
    results = compress(sources, return_words=True)
    report("Google", sources, references, texts(results))
    undecoded = [" ".join(word["word"] for word in result["words"] if word["score"] > 0.4) for result in results]
    report("Google, with no decoder", sources, references, undecoded)

    sources, references = pairs(data / f"russian/{split}.jsonl")
    scored = list(zip(sources, references, texts(compress(sources)), strict=True))
    styles = [record["style"] for record in rows_of(data / f"russian/{split}.jsonl")]
    report("Russian", *zip(*scored, strict=True))
    for style in ("news", "edit"):
        chosen = [one for one, other in zip(scored, styles, strict=True) if other == style]
        report(f"Russian, {style}", *zip(*chosen, strict=True))

    for corpus in ("written", "broadcast"):
        found = read_pairs(data / f"clarke/{corpus}_{split}.jsonl")
        scored = [
            (pair.sentence, target, compress(pair.sentence, max_chars=len(target))["compression"])
            for pair in found
            for target in pair.targets
        ]
        report(f"Clarke, {corpus}, capped at each reference's length", *zip(*scored, strict=True))

    if split == "test":
        records = rows_of(data / "google/test_slahan.jsonl")
        results = compress([record["words"] for record in records], is_split_into_words=True, return_words=True)
        kept = ([word["word"] for word in result["words"] if word["kept"]] for result in results)
        scores = [slahan_f1(words, record["gold"]) for words, record in zip(kept, records, strict=True)]
        error = 1.96 * (fmean((score - fmean(scores)) ** 2 for score in scores) / len(scores)) ** 0.5
        row("Google, SLAHAN F1 on its tokens", f"{100 * fmean(scores):.2f}", f"±{100 * error:.1f}", "")


def robustness(compress, data, split):
    row("word F1", *VARIANTS)
    for corpus in ("google", "russian"):
        sources, references = pairs(data / f"{corpus}/{split}.jsonl")
        scorer = Scorer(sources, references)
        scores = (scorer.score(texts(compress(list(map(change, sources))))) for change in VARIANTS.values())
        row(corpus, *(f"{100 * score['word_f1']:.2f}" for score in scores))


def is_dangling(word, tag, relation):
    """An article, preposition or conjunction. The particle of "step down" is none, nor is an abbreviation."""
    is_link = tag in ("ADP", "CCONJ", "SCONJ") and relation != "prt" and not word.endswith(".")
    return is_link or word.lower() in ("a", "an", "the")


def grammar(compress, data, split):
    judges = Judges()

    def describe(sources, outputs):
        parses = judges.parse([word_texts(text) for text in outputs])
        ends = [[word for word in zip(*parse, strict=True) if not is_punctuation(word[0])][-1] for parse in parses]
        dangling = fmean(is_dangling(word, tag, relation) for word, tag, _, relation in ends)
        return f"{fmean(check_syntax(sources, outputs, judges)):.1%}", f"{dangling:.1%}"

    row("set", "length", "passes the syntax evaluator", "ends on a function word", "distance from the ratio")
    for corpus in ("google", "russian"):
        sources, references = pairs(data / f"{corpus}/{split}.jsonl")
        row(corpus, "gold", *describe(sources, [targets[0] for targets in references]), "")
        row(corpus, "natural", *describe(sources, texts(compress(sources))), "")
        for ratio in RATIOS:
            results = compress(sources, ratio=ratio)
            distance = fmean(abs(result["ratio"] - ratio) for result in results)
            row(corpus, ratio, *describe(sources, texts(results)), f"{distance:.3f}")


def parsing(compress, data, split):
    row("treebank", "UAS", "LAS", "UPOS")
    for name in ("en_pud-ud-test", "ru_pud-ud-test") if split == "test" else ("en_ewt-ud-dev",):
        gold = list(read_treebank(data / f"ud/{name}.conllu.gz"))
        words = [
            (head == found.heads[at], relation == found.relations[at], tag == found.tags[at])
            for tree, found in zip(gold, compress.compressor.parse([tree.words for tree in gold]), strict=True)
            for at, (tag, head, relation) in enumerate(zip(*tree[1:], strict=True))
            if tag != "PUNCT"
        ]
        columns = zip(*((head, head and relation, tag) for head, relation, tag in words), strict=True)
        row(name, *(f"{100 * fmean(column):.1f}" for column in columns))


def main():
    from transformers import pipeline  # not at the top: speed.py's child processes would inherit its peak memory

    measures = {measure.__name__: measure for measure in (accuracy, robustness, grammar, parsing)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("measures", nargs="+", choices=measures)
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("--model", default=BUNDLED_MODEL)
    parser.add_argument("--backend", choices=["onnx", "torch"])
    args = parser.parse_args()
    compress = pipeline("sentence-compression", args.model, backend=args.backend)
    for name in args.measures:
        measures[name](compress, args.data, args.split)


if __name__ == "__main__":
    main()
