"""Yield, fidelity, speed and memory of `sentcomp align`, and the ILP baseline's score.

python benchmarks/alignment.py DATA {fidelity,yield,speed,memory,ilp}
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from itertools import compress, cycle, islice
from pathlib import Path
from statistics import mean

from hf_sentcomp.corpora.labelling import Candidate, Tally, align_all, candidates
from hf_sentcomp.corpora.pairs import read_pairs
from hf_sentcomp.corpora.resolution import Labelled
from hf_sentcomp.evaluation.scores import word_f1
from hf_sentcomp.files.tables import write_table
from hf_sentcomp.text.words import word_texts

POOLS = ["russian/headlines.jsonl.gz", "russian/rewrites.jsonl.gz"]
GOOGLE = "google/train_cased.jsonl.gz"


def read(data: Path, *names: str) -> list[Candidate]:
    return [each for name in names for each in candidates(read_pairs(data / name), name)]


def fidelity(data: Path) -> None:
    for name in ["google/dev.jsonl", "russian/dev.jsonl"]:
        rebuilt = [
            isinstance(result, Labelled) and word_f1(" ".join(compress(*result)), [each.target]) >= 0.9
            for each, result in align_all(read(data, name))
        ]
        print(
            f"{name}: {sum(rebuilt)} of {len(rebuilt)} pairs ({mean(rebuilt):.1%}) rebuilt with word F1 of 90 or more"
        )


def pool_yield(data: Path) -> None:
    for name in POOLS:
        tally = Tally()
        for _, result in align_all(read(data, name), max_rate=0.7):
            tally.add(result)
        print(f"{name}: {tally}")


def speed(data: Path) -> None:
    for names in [[GOOGLE], POOLS]:
        pairs = read(data, *names)
        wall, cpu = time.perf_counter(), time.process_time()
        count = sum(1 for _ in align_all(pairs))
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        print(f"{', '.join(names)}: {count:,} pairs, {count / wall:,.0f} a second, {count / cpu:,.0f} a CPU second")


def memory(data: Path) -> None:
    pairs = islice(cycle(read(data, GOOGLE, *POOLS)), 200_000)
    with tempfile.TemporaryDirectory() as folder:
        rows = ({"sentence": each.sentence, "compression": each.target} for each in pairs)
        write_table(Path(folder, "in.jsonl"), ["sentence", "compression"], rows)
        command = [Path(sys.executable).with_name("sentcomp"), "align", "in.jsonl", "-o", "out.parquet"]
        subprocess.run([*command, "--dropped", "dropped.jsonl"], cwd=folder, check=True)
    print(f"200,000 pairs: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB at the peak")  # Linux


def ilp(data: Path) -> None:
    from judges import Judges

    from hf_sentcomp.corpora.ilp import TreePruner

    pairs = list(read_pairs(data / "russian/dev.jsonl"))
    parses = Judges().parse([word_texts(pair.sentence) for pair in pairs])
    print(f"copying the sentence: word F1 {mean(word_f1(pair.sentence, pair.targets) for pair in pairs):.1%}")
    for depth_weight in (0.5, -0.5):
        pruner = TreePruner((pair.sentence for pair in pairs), depth_weight=depth_weight)
        results = [Labelled(list(parse.words), pruner.label(parse)) for parse in parses]
        f1 = mean(word_f1(" ".join(compress(*each)), pair.targets) for each, pair in zip(results, pairs, strict=True))
        print(f"depth weight {depth_weight:+}: word F1 {f1:.1%}, rate {mean(each.rate for each in results):.2f}")


if __name__ == "__main__":
    parts = {"fidelity": fidelity, "yield": pool_yield, "speed": speed, "memory": memory, "ilp": ilp}
    parser = argparse.ArgumentParser(description="Measure the corpus tools.")
    parser.add_argument("data", type=Path, help="the folder that holds google/ and russian/")
    parser.add_argument("part", choices=parts)
    args = parser.parse_args()
    parts[args.part](args.data)
