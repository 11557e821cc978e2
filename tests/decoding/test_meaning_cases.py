"""The model-written cases that shaped the meaning rules. Those in benchmarks/ did not, and are only measured."""

import json
import runpy
from pathlib import Path


def test_no_case_is_broken(bundled):
    benchmark = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/meaning.py"))
    cases = list(map(json.loads, Path(__file__).with_name("meaning_cases.jsonl").read_text("utf-8").splitlines()))
    broken = [
        (case["text"], fault)
        for case in cases
        for result in map(bundled.read(case["text"]).compress, benchmark["LENGTHS"])
        for fault in benchmark["faults"](case, result)
    ]
    assert cases and broken == []
    assert list(benchmark["faults"](cases[0] | {"implies": [["go", "not"]], "whole": []}, {"compression": "Do go."}))
