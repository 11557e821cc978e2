"""Peak memory and rate of `sentcomp compress` on tables of growing size. Every row is a different sentence.

python benchmarks/large_table.py --rows 100000 1000000 --format csv
"""

import argparse
import os
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from hf_sentcomp.files.tables import write_table

TEMPLATES = (
    "The council of district {0}, which met late on Tuesday, has approved {1} new homes near the river.",
    "According to a statement, company {0} will cut about {1} jobs at its northern plant next year.",
    "Как сообщили в пресс-службе, поезд № {0} прибыл в Тулу с опозданием на {1} минут из-за сильной метели.",
    "По словам директора, школа № {0} в этом году примет ещё {1} учеников из соседних районов.",
)


def records(count: int) -> Iterator[dict[str, str]]:
    generator = random.Random(0)
    for index in range(count):
        yield {"id": f"{index:07}", "text": generator.choice(TEMPLATES).format(index, generator.randint(5, 900))}


def measure(source: Path, output: Path) -> tuple[float, float]:
    """Seconds and peak resident MiB of the command as a whole process."""
    command = Path(sys.executable).with_name("sentcomp")
    start = time.perf_counter()
    process = os.posix_spawn(command, [command, "compress", "-q", "-i", source, "-o", output], os.environ)
    _, status, usage = os.wait4(process, 0)
    if status:
        sys.exit(f"sentcomp failed on {source}")
    return time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--format", choices=["csv", "tsv", "jsonl", "parquet"], default="csv")
    args = parser.parse_args()
    print("| rows | seconds | rows a second | peak MiB |\n|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, f"in.{args.format}"), Path(folder, f"out.{args.format}")
        write_table(source, ["id", "text"], records(1))
        measure(source, output)  # the first use of a model may export it
        for count in args.rows:
            write_table(source, ["id", "text"], records(count))
            seconds, peak = measure(source, output)
            print(f"| {count:,} | {seconds:.1f} | {count / seconds:,.0f} | {peak:.0f} |", flush=True)


if __name__ == "__main__":
    main()
