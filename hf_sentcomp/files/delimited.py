"""CSV and TSV."""

import codecs
import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, repeat
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple, TextIO

from hf_sentcomp.files.json_lines import to_json
from hf_sentcomp.files.rows import Record, Row, Table, Wanted
from hf_sentcomp.files.text_files import encoding_of, line_end, read_lines, suffix_of

SEPARATORS = {".csv": ",", ".tsv": "\t"}
_HEADER_WITHIN_LINES = 50
# A table of one column has no separator, and spreadsheets leave in it, unquoted, those that they do not use.
_NO_SEPARATOR = "\x1f"
_FORMULA = re.compile(r"'*\s*[=+\-@]")

csv.field_size_limit(max(csv.field_size_limit(), 1 << 24))


class _Header(NamedTuple):
    line: int
    separator: str
    names: list[str]

    @property
    def width(self) -> int:
        return sum(bool(name.strip()) for name in self.names)


class DelimitedTable(Table):
    """The header is the first line that has the wanted columns, under the separator that gives it most names."""

    def __init__(self, path: Path, wanted: Wanted, encoding: str | None) -> None:
        self.path = path
        self.encoding = encoding or encoding_of(path)
        head = list(islice(read_lines(path, self.encoding), _HEADER_WITHIN_LINES))
        headers = list(_possible_headers(head))
        if not headers:
            raise ValueError(f"{path} is empty: it has no header row")
        self.header_line, self.separator, self._names = min(
            headers, key=lambda header: (len(wanted.missing(header.names)), header.width < 2, header.line)
        )
        self.newline = line_end(head[0])
        self._padded = len(self._names) > 1 and all(name.startswith(" ") for name in self._names[1:])
        if self._padded:
            self._names = [name.lstrip(" ").strip('"') for name in self._names]
        self.found = wanted.require(self._names, path)

    def __iter__(self) -> Iterator[Row]:
        positions = {name: self._names.index(spelling) for name, spelling in self.found.items()}
        for line, cells in self.cells():
            yield Row(self.path, line, {name: _unguard(cells[position]) for name, position in positions.items()})

    def header(self) -> list[str]:
        return self._names

    def records(self) -> Iterator[Record]:
        if len(set(self._names)) < len(self._names):
            raise ValueError(f"{self.path}: two columns have the same name; rename one, or write CSV or TSV")
        return (dict(zip(self._names, cells, strict=True)) for _, cells in self.cells())

    def cells(self) -> Iterator[tuple[int, list[str]]]:
        """The first line and the cells of each row that is not empty."""
        width = len(self._names)
        named = max((position + 1 for position, name in enumerate(self._names) if name.strip()), default=0)
        for line, cells in self._parse():
            if not any(map(str.strip, cells)):
                continue
            if len(cells) < named or any(map(str.strip, cells[width:])):
                raise ValueError(
                    f"{self.path}, line {line}: the header has {width} cells, but this row has {len(cells)}; "
                    f"put a cell that holds {self.separator!r} or a line break in double quotes"
                )
            yield line, cells[:width] + [""] * (width - len(cells))

    def _parse(self) -> Iterator[tuple[int, list[str]]]:
        last: deque[str] = deque(maxlen=1)

        def lines() -> Iterator[str]:
            for text in islice(read_lines(self.path, self.encoding), self.header_line, None):
                last.append(text)
                yield text

        reader = csv.reader(lines(), delimiter=self.separator, skipinitialspace=self._padded, strict=True)
        while True:
            before = reader.line_num
            line = self.header_line + before + 1
            try:
                yield line, next(reader)
            except StopIteration:
                return
            except csv.Error as error:
                # Most TSV files quote nothing, so a cell such as "No," she said. means what it says.
                if self.separator not in ("\t", _NO_SEPARATOR) or reader.line_num > before + 1:
                    raise ValueError(
                        f"{self.path}, line {line}: a quoted cell does not close properly ({error}); "
                        'put the whole cell in double quotes, and write each " inside it twice'
                    ) from None
                yield line, last[0].rstrip("\r\n").split(self.separator)


def output_encoding(beside: Table | None) -> str:
    """UTF-8, with the byte-order mark that Excel needs if the input looks like Excel's."""
    plain = not isinstance(beside, DelimitedTable) or codecs.lookup(beside.encoding).name == "utf-8"
    return "utf-8" if plain else "utf-8-sig"


def write_delimited(
    file: TextIO, suffix: str, columns: Sequence[str], records: Iterable[Record], beside: Table | None
) -> None:
    separator, header = SEPARATORS[suffix], beside.header() if beside else []
    rows: Iterable[list[str]] = repeat([])
    if isinstance(beside, DelimitedTable):
        rows = (cells for _, cells in beside.cells())
        if suffix == suffix_of(beside.path) and beside.separator != _NO_SEPARATOR:
            separator = beside.separator
    elif beside:
        rows = ([_cell(record.get(name)) for name in header] for record in beside.records())
    newline = beside.newline if isinstance(beside, DelimitedTable) else "\n"
    # Given "\n" as its line end, csv before Python 3.13 would leave a cell that holds "\r" unquoted.
    writer = csv.writer(SimpleNamespace(write=lambda row: file.write(row[:-2] + newline)), delimiter=separator)
    writer.writerow([*header, *columns])
    for record, cells in zip(records, rows, strict=beside is not None):
        writer.writerow([*cells, *(_cell(_guard(record.get(name))) for name in columns)])


def _possible_headers(lines: Iterable[str]) -> Iterator[_Header]:
    for number, line in enumerate(lines, 1):
        readings = []
        for separator in (_NO_SEPARATOR, ",", ";", "\t", "|"):
            with suppress(csv.Error):
                readings.append(_Header(number, separator, next(csv.reader([line], delimiter=separator))))
        if readings and (widest := max(readings, key=lambda header: len(header.names))).width:
            yield widest


def _cell(value: Any) -> str:
    if isinstance(value, list | tuple | dict | bool):
        return to_json(value)
    return "" if value is None else str(value)


def _guard(value: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
