import json

import pytest

from hf_sentcomp.cli import main
from hf_sentcomp.corpora.pairs import Pair, read_pairs

PAIRS = """sentence,headline
The old mill burned down.,Mill burned down
Prices rose.,Prices rose
=Nobody came.,Rain is forecast
Alone.,
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pairs.csv").write_text(PAIRS)
    return tmp_path


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.jsonl", '{"sentence": "s", "headline": "h", "compression": "c"}', Pair("s", ["c"], "compression")),
        ("a.jsonl", '{"sentence": "s", "rewrites": ["a", " ", "b"]}', Pair("s", ["a", "b"], "rewrite")),
        ("a.jsonl", '{"sentence": "s", "headline": null}', Pair("s", [], "headline")),
        ("a.tsv", 'Sentence\tCompressions\ns\t["a", "b"]', Pair("s", ["a", "b"], "compression")),
        ("a.tsv", "sentence\trewrites\ns\t[Video] a", Pair("s", ["[Video] a"], "rewrite")),
    ],
)
def test_read_pairs(folder, name, text, expected):
    (folder / name).write_text(text)
    assert list(read_pairs(name)) == [expected]


def test_labels_counts_and_dropped_pairs(folder, capsys):
    assert main(["align", "pairs.csv", "-o", "out.jsonl", "--dropped", "dropped.csv", "--max-rate", "0.7"]) == 0
    assert json.loads((folder / "out.jsonl").read_text()) == {
        "sentence": "The old mill burned down.",
        "compression": "mill burned down .",
        "words": ["The", "old", "mill", "burned", "down", "."],
        "labels": [0, 0, 1, 1, 1, 1],
    }
    assert (folder / "dropped.csv").read_text().splitlines() == [
        "sentence,target,reason",
        "Prices rose.,Prices rose,rate too high",
        "'=Nobody came.,Rain is forecast,too few shared words",
        "Alone.,,empty",
    ]
    summary = "1 labelled (mean rate 0.60); dropped: 1 rate too high, 1 too few shared words, 1 empty\n"
    assert capsys.readouterr().err == summary


def test_ilp_needs_no_headline(folder, chain_parser, capsys):
    (folder / "bare.tsv").write_text(f"sentence\none two three four five\n?!\n{'word ' * 301}\n")
    assert main(["align", "bare.tsv", "--method", "ilp"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["compression"] == "one two"
    assert "1 empty, 1 too long" in err


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        ('{"sentence": "a", "title": "b"}', [], "no column 'compression' or 'compressions'"),
        (
            '{"sentence": "a", "rewrites": ["a"]}\n{"sentence": "a", "rewrites": [3]}',
            [],
            "in.jsonl, line 2: 'rewrites'",
        ),
        ('{"sentence": "a", "headline": "a"}', ["--dropped", "in.jsonl"], "is the input file"),
        ('{"sentence": "a", "headline": "a"}', ["--dropped", "out.jsonl"], "choose two names"),
        ('{"sentence": "a", "headline": "a"}', ["--dropped", "dropped.doc"], "must end in"),
        ('{"sentence": "a", "headline": "a"}', ["--max-rate", "70"], "a share in (0, 1]"),
        ('{"sentence": "a", "headline": "a"}', ["--parser", "bundled"], "only with --method ilp"),
    ],
)
def test_a_mistake_is_explained_and_leaves_no_output(folder, capsys, text, arguments, message):
    (folder / "in.jsonl").write_text(text)
    assert main(["align", "in.jsonl", "-o", "out.jsonl", *arguments]) == 1
    assert message in capsys.readouterr().err
    assert {path.name for path in folder.iterdir()} == {"in.jsonl", "pairs.csv"}
