import csv
import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest

TEXTS = [
    "The city council, which met late on Tuesday, has finally approved the long-delayed plan for a new bridge.",
    "",
    "Как сообщили в пресс-службе музея, известная картина, похищенная десять лет назад, вчера вернулась в Тулу.",
]


def save(name, rows, encoding="utf-8", **dialect):
    with Path(name).open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)


def load(name, **dialect):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, **dialect))


def test_a_spreadsheet_keeps_its_rows_and_gains_a_column(compress):
    rows = [[f"00{index}", text] for index, text in enumerate(TEXTS)]
    save("in.csv", [["Новости", ""], [], ["id", "Body"], *rows], "cp1251", delimiter=";")
    status, _, err = compress("-i", "in.csv", "-o", "out.csv", "--column", "body", "--max-words", 9)
    assert status == 0 and "3 rows" in err
    expected = [[*row, compress(row[1], "--max-words", 9).out.rstrip("\n")] for row in rows]
    assert load("out.csv", delimiter=";") == [["id", "Body", "compression"], *expected]


def test_every_format_gives_the_same_compressions(compress):
    save("in.csv", [["id", "sentence"], *enumerate(TEXTS)])
    for source, output in [("in.csv", "a.jsonl.gz"), ("a.jsonl.gz", "b.parquet"), ("b.parquet", "c.parquet")]:
        assert compress("-i", source, "-o", output, "--output-column", output[0], "-q") == (0, "", "")
    table = pq.read_table("c.parquet").to_pydict()
    assert table["sentence"] == TEXTS and table["a"] == table["b"] == table["c"] != TEXTS
    printed = compress("-i", "c.parquet").out.splitlines()
    assert [json.loads(line)["compression"] for line in printed] == table["a"]


def test_a_compression_is_never_a_formula(compress):
    save("in.csv", [["text"], ["-5 degrees is cold."]])
    compress("-i", "in.csv", "-o", "out.csv", "--ratio", 1)
    assert load("out.csv")[1] == ["-5 degrees is cold.", "'-5 degrees is cold."]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,body\n1,a\n", "the columns are 'id', 'body'; choose one with --column"),
        ("text,Compression\na,b\n", "name the new one with --output-column"),
        ("id,text\n1,a\n2,b,c\n", "in.csv, line 3: "),
        (f"id,text\n1,a\n2,{'b' * 200_000}\n", "in.csv, line 3: "),
    ],
    ids=["missing column", "taken column", "ragged row", "endless word"],
)
def test_a_bad_table_is_refused_before_the_model_loads(compress, content, message):
    Path("in.csv").write_text(content)
    Path("out.csv").write_text("earlier")
    status, _, err = compress("-i", "in.csv", "-o", "out.csv", "--model", "./absent")
    assert status == 1 and message in err
    assert Path("out.csv").read_text() == "earlier" and len(list(Path().iterdir())) == 2


def test_two_processes_write_what_one_does(compress):
    rows = [[index, f"{index} new trains left." if index % 40 == 1 else ""] for index in range(2100)]
    save("in.csv", [["id", "text"], *rows, *enumerate(TEXTS)])  # more than one exchange, and an odd count
    compress("-i", "in.csv", "-o", "one.csv")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    tools = Path(sys.executable).parent
    launch = f"launch --multi_gpu --num_processes 2 --main_process_ip 127.0.0.1 --main_process_port {port} --no_python"
    process = subprocess.run(
        [tools / "accelerate", *launch.split(), tools / "sentcomp", "compress", "-i", "in.csv", "-o", "two.csv"],
        env={**os.environ, "GLOO_SOCKET_IFNAME": socket.if_indextoname(1)},
        capture_output=True,
        text=True,
    )
    assert process.returncode == 0, process.stderr
    assert process.stderr.count("2,103 rows") == 1 and "2 processes" in process.stderr
    assert Path("two.csv").read_bytes() == Path("one.csv").read_bytes()
