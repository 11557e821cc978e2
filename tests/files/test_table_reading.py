import csv
import gzip
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from hf_sentcomp.files.tables import read_table

ROWS = [
    ["id", "text"],
    ["007", "Поезд из Тулы, как сообщили, снова опоздал; пассажиры ждали."],
    ["008", 'He said "no",\ntwice.'],
]
TEXTS = [row[1] for row in ROWS[1:]]


def as_csv(rows=ROWS, **dialect):
    file = io.StringIO()
    csv.writer(file, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content, name="table.csv", columns=("text",), **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_table(path, columns=columns, **options))

    return read


SAVED = {
    "clean": as_csv(),
    "bom": as_csv().encode("utf-8-sig"),
    "utf-16": as_csv(delimiter="\t").encode("utf-16"),
    "cp1251": as_csv(delimiter=";").encode("cp1251"),
    "crlf": as_csv(lineterminator="\r\n"),
    "cr": as_csv(lineterminator="\r"),
    "all quoted": as_csv(quoting=csv.QUOTE_ALL),
    "empty rows": as_csv([ROWS[0], [], ROWS[1], ["", ""], ["  "], ROWS[2], []]),
    "title": as_csv([["Delays, by text and date", ""], ["", ""], *ROWS], delimiter=";"),
    "title named like the column": as_csv([["Text", ""], *ROWS]),
    "sep line": "sep=;\n" + as_csv(delimiter=";"),
    "header case": as_csv([["ID", "Text "], *ROWS[1:]]),
    "trailing separator": as_csv([[*row, ""] for row in ROWS]),
    "space after separator": as_csv(quoting=csv.QUOTE_ALL)
    .replace('7","', '7", "')
    .replace('8","', '8", "')
    .replace('d","', 'd", "'),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_table_reads_the_same_however_it_was_saved(read, content):
    assert [row.text("text") for row in read(content)] == TEXTS


def test_every_format_gives_the_same_rows(read):
    lines = "".join(json.dumps({"TEXT": text}) + "\r\n\r\n" for text in TEXTS)
    parquet = io.BytesIO()
    pq.write_table(pa.table({"Text": TEXTS}), parquet)
    files = {"t.JSONL": lines, "t.csv.gz": gzip.compress(as_csv().encode()), "t.parquet": parquet.getvalue()}
    for name, content in files.items():
        assert [row.text("text") for row in read(content, name)] == TEXTS


def test_rows_know_the_line_they_start_on(read):
    assert [row.line for row in read('Title\n\nid,text\n1,"a\nb"\n\n2,c\n')] == [4, 7]


def test_alternatives_and_optional_columns(read):
    rows = read(
        "Headline,Source Text\nb,a\n", columns=["source_text", ("compression", "headline")], optional=["labels"]
    )
    assert rows[0].values == {"source_text": "a", "compression": "b"}


def test_an_exact_spelling_settles_which_column_is_meant(read):
    assert read("Text,text\na,b\n")[0].text("text") == "b"


def test_one_column_has_no_separator(read):
    assert [row.text("text") for row in read('text\nДа, конечно; иду\n"a, ""b"""\n')] == ["Да, конечно; иду", 'a, "b"']


def test_quotation_marks_in_an_unquoted_tsv_are_text(read):
    rows = read('id\ttext\n1\t"No," she said.\n2\tA 5" nail\n', "t.tsv")
    assert [row.text("text") for row in rows] == ['"No," she said.', 'A 5" nail']


def test_western_windows_text_is_not_taken_for_russian(read):
    text = "The café in Zürich said “no” to £5."
    assert read(f"text\n{text}\n".encode("cp1252"))[0].text("text") == text


@pytest.mark.parametrize("plain_rows", [0, 9000])
def test_utf8_that_is_almost_all_ascii_is_utf8(read, plain_rows):
    assert read("text\n" + "The train left at six again.\n" * plain_rows + "A café.\n")[-1].text("text") == "A café."


def test_a_named_encoding_is_used(read):
    assert read(as_csv().encode("koi8-r"), encoding="koi8-r")[0].text("text") == TEXTS[0]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", "Report\nid;body\n1;a, b, c\n", "no column 'text'; the columns are 'id', 'body'"),
        ("t.csv", "TEXT,Text\na,b\n", "could be any of the columns 'TEXT', 'Text'"),
        ("t.csv", "id,text\n1,a\n2,b, c\n", "line 3: the header has 2 cells, but this row has 3"),
        ("t.csv", "id,text\n1,a\n2\n", "line 3: the header has 2 cells, but this row has 1"),
        ("t.csv", 'id,text\n1,"a\n2,b\n', "line 2: a quoted cell does not close"),
        ("t.tsv", 'id\ttext\n1\t"a\n2\tb "c" d\n', "line 2: a quoted cell does not close"),
        ("t.csv", "", "is empty"),
        ("t.csv", ("text\n" + "plain\n" * 40_000 + "Тула\n").encode("cp1251"), "line 40002: .*--encoding"),
        ("t.csv", gzip.compress(bytes(range(256))), "does not look like text"),
        ("t.csv.gz", gzip.compress(as_csv().encode())[:-9], "not a whole gzip file"),
        ("t.jsonl", '{"text": "a"}\n{"text": \n', "line 2: JSON Lines needs one whole object"),
        ("t.jsonl", '["a"]\n', "line 1: .*not an object"),
        ("t.jsonl", '{"text": "a"}\n{"body": "b"}\n', "line 2: no column 'text'; the columns are 'body'"),
        ("t.parquet", "text\na\n", "not a whole Parquet file"),
        ("t.xlsx", "", "must end in one of .csv"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_table_is_refused_with_its_cause(read, name, content, message):
    with pytest.raises(ValueError, match=message):
        read(content, name)


def test_a_null_is_empty_text_and_a_number_is_not_text(read):
    null, number = read('{"text": null}\n{"text": 5}\n', "t.jsonl")
    assert null.text("text") == ""
    with pytest.raises(ValueError, match="line 2: 'text' should be text, but is 5"):
        number.text("text")
