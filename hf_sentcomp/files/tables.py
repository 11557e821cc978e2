"""The one reader and the one writer of tables: CSV, TSV and JSON Lines, gzipped or not, and Parquet.

table = read_table("pairs.csv", columns=["sentence", ("compression", "headline")], optional=["labels"])
lengths = ({"length": len(row.text("compression"))} for row in table)
write_table("lengths.csv", ["length"], lengths, beside=table)
"""

from collections.abc import Iterable, Sequence
from pathlib import Path

from hf_sentcomp.files.atomic import refuse_overwriting
from hf_sentcomp.files.delimited import SEPARATORS, DelimitedTable, output_encoding, write_delimited
from hf_sentcomp.files.json_lines import JsonLinesTable, write_json_lines
from hf_sentcomp.files.rows import Column, Record, Row, Table, Wanted, fold
from hf_sentcomp.files.text_files import suffix_of, write_text

__all__ = ["TABLE_SUFFIXES", "TEXT_COLUMN", "Row", "Table", "read_table", "write_table"]

TABLE_SUFFIXES = (*SEPARATORS, ".jsonl", ".ndjson", ".parquet")
TEXT_COLUMN = ("sentence", "text")


def read_table(
    path: str | Path, *, columns: Sequence[Column], optional: Sequence[Column] = (), encoding: str | None = None
) -> Table:
    """Open a table that must have `columns` and may have `optional` ones. Iterate over it to stream its rows.

    A column is a name or a tuple of alternatives, matched ignoring case. Empty rows and lines above the header are
    not rows. Cells of CSV and TSV are always text.
    """
    path, wanted = Path(path), Wanted(columns, optional)
    suffix = _table_suffix(path)
    if suffix == ".parquet":
        from hf_sentcomp.files.parquet import ParquetTable

        return ParquetTable(path, wanted)
    return DelimitedTable(path, wanted, encoding) if suffix in SEPARATORS else JsonLinesTable(path, wanted, encoding)


def write_table(
    path: str | Path | None,
    columns: Sequence[str],
    records: Iterable[Record],
    *,
    beside: Table | None = None,
    for_excel: bool = False,
) -> None:
    """Stream the `columns` of `records` to a file that appears whole or not at all, in the format its name says.

    With `beside`, there is one record for each of that table's rows, whose own cells come first and stay exactly.
    In CSV and TSV, lists are written as JSON, and text of `records` that a spreadsheet would take for a formula
    gets an apostrophe, which `read_table` takes off. A `path` of None is standard output, in the format of `beside`,
    or else JSON Lines. `for_excel` adds the byte-order mark without which Excel garbles Cyrillic.
    """
    suffix = _table_suffix(path) if path else suffix_of(beside.path) if beside else ".jsonl"
    if beside:
        if path:
            refuse_overwriting(beside.path, path)
        if taken := [name for name in beside.header() if fold(name) in map(fold, columns)]:
            raise ColumnTakenError(f"{beside.path} already has a column {taken[0]!r}")
    if path and suffix == ".parquet":
        from hf_sentcomp.files.parquet import write_parquet

        write_parquet(Path(path), columns, records, beside)
    elif suffix in SEPARATORS:
        with write_text(path, "utf-8-sig" if for_excel else output_encoding(beside)) as file:
            write_delimited(file, suffix, columns, records, beside)
    else:
        with write_text(path) as file:
            write_json_lines(file, columns, records, beside)


class ColumnTakenError(ValueError):
    """A column to be added is in the table already."""


def _table_suffix(path: str | Path) -> str:
    if (suffix := suffix_of(path)) not in TABLE_SUFFIXES:
        raise ValueError(f"{path}: a table's name must end in one of {', '.join(TABLE_SUFFIXES)}")
    return suffix
