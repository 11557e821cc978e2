import csv
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hf_sentcomp.files.tables import read_table, write_table


def extend(source, output):
    table = read_table(source, columns=["text"])
    write_table(output, ["new"], ({"new": row.text("text").upper()} for row in table), beside=table)
    return output


def test_csv_keeps_its_cells_and_separator_and_only_new_text_is_guarded(tmp_path):
    (tmp_path / "a.csv").write_text("id;text;x;x;\n007;=a1;-5; 1,50;\n")
    assert extend(tmp_path / "a.csv", tmp_path / "b.csv").read_text() == "id;text;x;x;;new\n007;=a1;-5; 1,50;;'=A1\n"


def test_a_windows_table_comes_back_as_utf8_that_excel_recognises(tmp_path):
    (tmp_path / "a.csv").write_bytes("text\r\nПривет, мир\r\n".encode("utf-16"))
    expected = 'text,new\r\n"Привет, мир","ПРИВЕТ, МИР"\r\n'.encode("utf-8-sig")
    assert extend(tmp_path / "a.csv", tmp_path / "b.csv").read_bytes() == expected


def test_json_lines_keep_their_spelling(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"n":1.10,"big":1e400,"text":"\\u00e9\\ud83d"}\n')
    expected = '{"n":1.10,"big":1e400,"text":"\\u00e9\\ud83d", "new": "É\\ud83d"}\n'
    assert extend(tmp_path / "a.jsonl", tmp_path / "b.jsonl").read_text("utf-8") == expected


@pytest.mark.parametrize("rows", [0, 3, 9000])
def test_parquet_keeps_its_types_and_values(tmp_path, rows):
    table = pa.table(
        {
            "at": pa.array(range(rows), pa.timestamp("ns", "UTC")),
            "price": pa.array([Decimal("1.10")] * rows, pa.decimal128(5, 2)),
            "text": pa.array([f"t{index}" for index in range(rows)], pa.string()),
        }
    )
    pq.write_table(table, tmp_path / "a.parquet")
    result = pq.read_table(extend(tmp_path / "a.parquet", tmp_path / "b.parquet"))
    assert result.drop_columns("new").equals(table)
    assert result["new"].to_pylist() == [f"T{index}" for index in range(rows)]


def test_a_key_that_only_a_later_row_has_becomes_a_column(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "a"}\n{"text": "b", "tags": ["x"]}\n')
    assert extend(tmp_path / "a.jsonl", tmp_path / "b.tsv").read_text() == 'text\ttags\tnew\na\t\tA\nb\t"[""x""]"\tB\n'
    assert pq.read_table(extend(tmp_path / "a.jsonl", tmp_path / "b.parquet"))["tags"].to_pylist() == [None, ["x"]]


@pytest.mark.parametrize(
    ("name", "content", "output", "message"),
    [
        ("a.csv", "text,New\na,b\n", "b.csv", "already has a column 'New'"),
        ("a.csv", "text\na\n", "a.csv", "is the input file"),
        ("a.csv", "text,x,x\na,b,c\n", "b.jsonl", "two columns have the same name"),
        (
            "a.jsonl",
            '{"text": "a", "n": 1}\n{"text": "b", "n": "x"}\n',
            "b.parquet",
            "'n' does not fit one Parquet type",
        ),
    ],
)
def test_nothing_is_written_where_something_would_be_lost(tmp_path, name, content, output, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(ValueError, match=message):
        extend(tmp_path / name, tmp_path / output)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: content}


TEXTS = st.text(st.sampled_from("=+-@'\",;\t\n\r \\aя1") | st.characters(codec="utf-8"), max_size=8)


@pytest.mark.parametrize("name", ["t.csv", "t.tsv.gz", "t.jsonl", "t.parquet"])
@settings(max_examples=40, derandomize=True, deadline=None)
@given(texts=st.lists(TEXTS, min_size=1, max_size=5))
def test_any_text_reads_back_and_is_no_formula(tmp_path_factory, name, texts):
    path = tmp_path_factory.mktemp("table") / name
    write_table(path, ["id", "text"], ({"id": index, "text": text} for index, text in enumerate(texts)))
    assert [row.text("text") for row in read_table(path, columns=["text"], encoding="utf-8")] == texts
    if name == "t.csv":
        with path.open(encoding="utf-8", newline="") as file:
            assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in csv.reader(file) for cell in row)
