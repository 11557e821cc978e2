import codecs
import csv
import json
from pathlib import Path

import numpy as np
import pytest

from hf_sentcomp.cli import main
from hf_sentcomp.evaluation.rating_sheets import read_key
from hf_sentcomp.files.tables import write_table

SIZE = 8
EXPORT = "export test.csv --outputs terse.txt --outputs wordy.txt --sheet sheet.csv --key key.csv"


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


def fill(path, grade):
    rows = [row | {"readability": grade(row), "informativeness": 3} for row in rows_of("sheet.csv")]
    write_table(path, list(rows[0]), rows[::-1])
    return [row["readability"] for row in rows]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    pairs = [{"sentence": f"=1+1 мост {n} снова открыт", "compression": f"мост {n} открыт"} for n in range(SIZE)]
    write_table("test.csv", ["sentence", "compression"], pairs)
    Path("terse.txt").write_text("=1+1\n" * SIZE)
    Path("wordy.txt").write_text("\n".join(pair["compression"] for pair in pairs), encoding="utf-8")

    def run(command, status=0):
        assert main(["ratings", *command.split()]) == status
        return capsys.readouterr()[status]

    run(EXPORT)
    return run


def test_the_sheet_is_blind_shuffled_and_free_of_formulas(run):
    rows = rows_of("sheet.csv")
    assert Path("sheet.csv").read_bytes().startswith(codecs.BOM_UTF8)
    assert list(rows[0]) == ["item", "sentence", "compression", "readability", "informativeness"]
    assert len(rows) == 2 * SIZE  # wordy is the same as gold
    assert len(read_key("key.csv")) == 3 * SIZE
    assert not any(cell.startswith("=") for row in rows for cell in row.values())
    assert {row["compression"] == "'=1+1" for row in rows[::2]} == {True, False}
    assert [row["sentence"] for row in rows] != sorted(row["sentence"] for row in rows)


def test_the_seed_fixes_the_sample(run):
    for name, seed in ["a1", "b1", "c2"]:
        run(f"{EXPORT} --sheet {name}.csv --key {name}.tsv --sample 3 --seed {seed}")
    assert len(rows_of("a.csv")) == 6
    assert rows_of("a.csv") == rows_of("b.csv") != rows_of("c.csv")


def test_filled_sheets_give_means_agreement_and_significance(run):
    ann = fill("ann.csv", lambda row: 1 if "=" in row["compression"] else 5)
    bob = fill("bob.jsonl", lambda row: 2 if "=" in row["compression"] else 3 + ("0" in row["compression"]))
    summary = json.loads(run("report ann.csv bob.jsonl --key key.csv --json"))
    readability = summary["readability"]
    assert {row["system"]: row["mean"] for row in readability["systems"]} == {
        "terse": 1.5,
        "wordy": 4.0625,
        "gold": 4.0625,
    }
    assert readability["agreement"][0]["pearson"] == pytest.approx(np.corrcoef(ann, bob)[0, 1])
    assert [row["p_value"] for row in readability["comparisons"]] == pytest.approx([2 / 2**SIZE, 2 / 2**SIZE, 1])
    assert summary["informativeness"]["agreement"][0]["pearson"] is None
    assert "terse vs wordy      -2.562    0.008" in run("report ann.csv bob.jsonl --key key.csv")


def test_blank_grades_are_left_out(run):
    fill("ann.csv", lambda row: "4.0" if "мост 0" in row["sentence"] else " ")
    systems = json.loads(run("report ann.csv --key key.csv --json"))["readability"]["systems"]
    assert [(row["mean"], row["sentences"]) for row in systems] == [(4, 1)] * 3


def test_mistakes_are_named(run):
    assert "sheet.csv exists" in run(EXPORT, status=1)
    assert "sample of 9" in run(f"{EXPORT} --sheet a.csv --key b.csv --sample 9", status=1)
    assert "has no grades" in run("report sheet.csv --key key.csv", status=1)
    fill("ann.csv", lambda row: 6)
    assert "ann.csv, line 2: readability is '6'" in run("report ann.csv --key key.csv", status=1)
    fill("ann.csv", lambda row: 5)
    run(f"{EXPORT} --sheet a.csv --key other.csv --sample 1")
    assert "is not in the key" in run("report ann.csv --key other.csv", status=1)


def test_kappa_of_label_files(run):
    Path("a.txt").write_text("1 1 0\n0\n\n")
    Path("b.txt").write_text("1 0 0\n0\n")
    assert run("kappa a.txt b.txt") == "0.500\n"
    assert "terse.txt, line 1: '=1+1' is no label" in run("kappa a.txt terse.txt", status=1)
