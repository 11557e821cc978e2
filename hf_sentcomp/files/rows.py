"""What tables of every format share: rows, and the search for wanted columns."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

Column = str | tuple[str, ...]
"""A column's name, or alternatives in order of preference. Rows know the column by the first."""

Record = Mapping[str, Any]


class Row(NamedTuple):
    """A row of a table. `values` has the wanted columns only, each under the first of its names."""

    path: Path
    line: int
    values: dict[str, Any]

    @property
    def place(self) -> str:
        """Where the row is, to start an error message with."""
        return f"{self.path}, {'row' if self.path.suffix.lower() == '.parquet' else 'line'} {self.line}"

    def text(self, column: str) -> str:
        """The text in a wanted column. A null is empty text; a number or a list is an error."""
        value = self.values.get(column)
        if not isinstance(value, str | None):
            raise ValueError(f"{self.place}: {column!r} should be text, but is {value!r:.60}")
        return value or ""


@dataclass(frozen=True)
class Wanted:
    """The columns that a table must have, and those that it may have."""

    required: Sequence[Column]
    optional: Sequence[Column] = ()

    def find(self, header: Iterable[str]) -> dict[str, str]:
        """The header's spelling of each wanted column that is there. An exact spelling wins over a loose one."""
        header = list(header)
        found = {}
        for names in map(_names, [*self.required, *self.optional]):
            for name in names:
                if matches := [h for h in header if h == name] or [h for h in header if fold(h) == fold(name)]:
                    if len(matches) > 1:
                        raise ValueError(f"{name!r} could be any of the columns {_listed(matches)}; rename one")
                    found[names[0]] = matches[0]
                    break
        return found

    def missing(self, header: Iterable[str]) -> list[tuple[str, ...]]:
        """The required columns that are not in `header`."""
        there = set(map(fold, header))
        return [names for names in map(_names, self.required) if there.isdisjoint(map(fold, names))]

    def require(self, header: Sequence[str], place: str | Path) -> dict[str, str]:
        """As `find`, with an error that starts with `place` if a required column is not there."""
        if missing := self.missing(header):
            raise MissingColumnError(
                f"{place}: no column {' or '.join(map(repr, missing[0]))}; the columns are {_listed(header)}"
            )
        try:
            return self.find(header)
        except ValueError as error:
            raise ValueError(f"{place}: {error}") from None


class MissingColumnError(ValueError):
    """A table lacks a required column."""


class Table(ABC):
    """A table in a file. Each iteration streams the rows from the file again."""

    path: Path
    found: dict[str, str]
    """The file's spelling of each wanted column that it has."""

    @abstractmethod
    def __iter__(self) -> Iterator[Row]: ...

    @abstractmethod
    def header(self) -> list[str]:
        """The names of all columns."""

    @abstractmethod
    def records(self) -> Iterator[Record]:
        """All cells of each row, by column name."""


def fold(name: str) -> str:
    """The form in which column names are compared: `Source Text ` is `source_text`."""
    return " ".join(name.casefold().replace("_", " ").replace("-", " ").split())


def _names(column: Column) -> tuple[str, ...]:
    return (column,) if isinstance(column, str) else column


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"{name!r:.60}" for name in names if name.strip()) or "unnamed"
