"""Checks the metric against published figures, and times it.

python benchmarks/scoring.py DATA
"""

import argparse
import json
import time
from itertools import cycle, islice
from pathlib import Path

import evaluate
from judges import Judges
from sklearn.metrics import cohen_kappa_score, f1_score

import hf_sentcomp
from hf_sentcomp.evaluation.agreement import cohen_kappa
from hf_sentcomp.evaluation.baselines import first_words
from hf_sentcomp.evaluation.outputs import read_test_set
from hf_sentcomp.syntax.evaluator import tree_distance
from hf_sentcomp.text.words import word_texts


def slahan(metric: evaluate.Metric, data: Path) -> None:
    lines = (data / "google/test_slahan.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    runs = len(rows[0]["slahan_runs"])
    outputs = [" ".join(row["slahan_runs"][run]) for run in range(runs) for row in rows]
    words, gold = ([" ".join(row[key]) for row in rows] for key in ("words", "gold"))
    sentences, compressions = read_test_set(data / "google/test.jsonl")
    for name, sources, references, pretokenized in [
        ("test_slahan.jsonl, pretokenized", words, gold, True),
        ("test_slahan.jsonl", words, gold, False),
        ("test.jsonl", sentences, compressions, False),
    ]:
        scores = metric.compute(
            sources=sources * runs, predictions=outputs, references=references * runs, pretokenized=pretokenized
        )
        print(f"SLAHAN against {name}: {_percents(scores)}")
    copied = metric.compute(sources=sentences, predictions=sentences, references=compressions)
    print(f"copy against test.jsonl: {_percents(copied)}")


def zhao(metric: evaluate.Metric, data: Path) -> None:
    """The sentences are not public, so each word is named by its position."""
    a, b = (
        [list(map(int, line.split())) for line in (data / f"formats/zhao_test_labels_{x}.txt").read_text().splitlines()]
        for x in "ab"
    )
    flat_a, flat_b = ([label for labels in rows for label in labels] for rows in (a, b))
    print(f"Zhao's annotators: kappa {cohen_kappa(a, b):.6f}, scikit-learn {cohen_kappa_score(flat_a, flat_b):.6f}")
    sources, predictions, references = (
        [" ".join(f"w{i}" for i, label in enumerate(labels) if label >= least) for labels in rows]
        for rows, least in [(a, 0), (a, 1), (b, 1)]
    )
    ours = metric.compute(sources=sources, predictions=predictions, references=references)["label_f1"]
    print(f"  label F1 {ours:.6f}, scikit-learn {f1_score(flat_b, flat_a, average='weighted'):.6f}")


def kuvshinova() -> None:
    source = "Сокращая предложения, будьте очень внимательны."
    for compression in ("Сокращая, будьте внимательны.", "Сокращая предложения, будьте очень."):
        distance = tree_distance(*Judges().parse([word_texts(source), word_texts(compression)]))
        print(f"tree distance {distance:.2f}: {compression}")


def evaluator(metric: evaluate.Metric, data: Path) -> None:
    for name in ("google/dev.jsonl", "russian/dev.jsonl"):
        sources, references = read_test_set(data / name)
        cut = first_words(sources, 0.45)
        scores = metric.compute(sources=sources, predictions=cut, references=references, parser=Judges())
        print(f"accepted in {name}: gold {scores['gold_syntax_pass']:.1%}, first 45% {scores['syntax_pass']:.1%}")


def speed(metric: evaluate.Metric, data: Path, size: int) -> None:
    """The outputs are the golds less their second word: as long as a model's, and never the same as the reference."""
    sources, references = (list(islice(cycle(column), size)) for column in read_test_set(data / "google/dev.jsonl"))
    predictions = [" ".join(w for i, w in enumerate(texts[0].split()) if i != 1) for texts in references]
    wall, cpu = time.perf_counter(), time.process_time()
    metric.compute(sources=sources, predictions=predictions, references=references)
    print(f"{size:,} sentences: {time.perf_counter() - wall:.1f} s, CPU time {time.process_time() - cpu:.1f} s")


def _percents(scores: dict) -> str:
    return ", ".join(f"{key} {100 * scores[key]:.2f}" for key in ("slahan_f1", "word_f1", "word_rate"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--sentences", type=int, default=100_000, help="how many to time")
    args = parser.parse_args()
    metric = evaluate.load(hf_sentcomp.METRIC_PATH)
    slahan(metric, args.data)
    zhao(metric, args.data)
    speed(metric, args.data, args.sentences)
    kuvshinova()
    evaluator(metric, args.data)


if __name__ == "__main__":
    main()
