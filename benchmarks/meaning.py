"""How many meaning cases a model breaks, at any of five lengths.

python benchmarks/meaning.py benchmarks/meaning_cases.jsonl

A case has a `text`; `implies`, pairs [a, b] where word a may stay only with word b; and `whole`, strings that stay
whole or not at all.
"""

import argparse
import json
import re
from pathlib import Path

from hf_sentcomp import Compressor, Options

LENGTHS = [Options(), Options(ratio=0.3), Options(ratio=0.5), Options(ratio=0.7), Options(max_chars=42)]


def has(text, word):
    return re.search(rf"(?<![\w'’-]){re.escape(word)}(?![\w-]|['’]\w)", text, re.IGNORECASE) is not None


def faults(case, result):
    output = result["compression"]
    yield from (
        f"{word} without {needed}" for word, needed in case["implies"] if has(output, word) and not has(output, needed)
    )
    for whole in case["whole"]:
        start = case["text"].index(whole)
        touched = any(left < start + len(whole) and start < right for left, right in result["spans"])
        if touched and whole.lower() not in output.lower():
            yield f"{whole} is cut"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, nargs="+")
    parser.add_argument("--model")
    parser.add_argument("--show", action="store_true", help="print each broken case")
    args = parser.parse_args()
    compressor = Compressor.load(args.model)
    for path in args.cases:
        cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
        broken = shortened = 0
        for case in cases:
            document = compressor.read(case["text"])
            results = [document.compress(options) for options in LENGTHS]
            found = [(fault, result["compression"]) for result in results for fault in faults(case, result)]
            broken += bool(found)
            shortened += results[0]["ratio"] < 1
            if found and args.show:
                print(case["text"], *found[0], sep="\n    ")
        print(f"{path.name}: {broken} of {len(cases)} broken; {shortened} shortened at natural length")


if __name__ == "__main__":
    main()
