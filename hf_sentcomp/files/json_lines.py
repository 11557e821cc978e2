"""JSON Lines: one object a line."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TextIO

from hf_sentcomp.files.rows import Record, Row, Table, Wanted
from hf_sentcomp.files.text_files import encoding_of, read_lines


class JsonLinesTable(Table):
    """Every object has its own keys, so the wanted columns are looked for in each."""

    def __init__(self, path: Path, wanted: Wanted, encoding: str | None) -> None:
        self.path = path
        self.encoding = encoding or encoding_of(path)
        self._wanted = wanted
        first = next(self.objects(), None)
        if first is None:
            raise ValueError(f"{path} is empty: it has no rows")
        self.found = wanted.require(list(first[2]), f"{path}, line {first[0]}")

    def __iter__(self) -> Iterator[Row]:
        keys: list[str] | None = None
        for line, _, record in self.objects():
            if keys != list(record):
                keys = list(record)
                found = self._wanted.require(keys, f"{self.path}, line {line}")
            yield Row(self.path, line, {name: record[key] for name, key in found.items()})

    def header(self) -> list[str]:
        return list({key: None for record in self.records() for key in record})

    def records(self) -> Iterator[Record]:
        return (record for _, _, record in self.objects())

    def objects(self) -> Iterator[tuple[int, str, dict[str, Any]]]:
        """The number, the text and the object of each line that is not blank."""
        for line, text in enumerate(map(str.strip, read_lines(self.path, self.encoding)), 1):
            if not text:
                continue
            try:
                record = json.loads(text)
                if not isinstance(record, dict):
                    raise ValueError("not an object")
            except (ValueError, RecursionError) as error:
                reason = f"{error.msg}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
                raise ValueError(
                    f"{self.path}, line {line}: JSON Lines needs one whole object a line, "
                    f"but this is {text[:60]!r} ({reason})"
                ) from None
            yield line, text, record


def to_json(value: Any) -> str:
    """JSON with letters as they are. Dates and decimals, which come from Parquet, become text."""
    return json.dumps(value, ensure_ascii=False, default=str)


def write_json_lines(file: TextIO, columns: Sequence[str], records: Iterable[Record], beside: Table | None) -> None:
    added = (to_json({name: record.get(name) for name in columns}) for record in records)
    if beside is None:
        file.writelines(f"{text}\n" for text in added)
        return
    # The user's line is extended as text: parsed and written again, 1.10 would become 1.1.
    if isinstance(beside, JsonLinesTable):
        originals = (text for _, text, _ in beside.objects())
    else:
        originals = (to_json(record) for record in beside.records())
    for text, original in zip(added, originals, strict=True):
        file.write(f"{original[:-1].rstrip()}, {text[1:]}\n")
