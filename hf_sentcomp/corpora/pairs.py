"""Pairs of a sentence and its shorter versions, from any table."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from hf_sentcomp.files.rows import fold
from hf_sentcomp.files.tables import Row, read_table

Kind = Literal["compression", "headline", "rewrite"]

# In order of preference, for a table that has several.
_KINDS: dict[str, Kind] = {
    "compression": "compression",
    "compressions": "compression",
    "rewrites": "rewrite",
    "headline": "headline",
}


class Pair(NamedTuple):
    """A sentence and its shorter versions. Only a compression is sure to be made by deletion."""

    sentence: str
    targets: list[str]
    kind: Kind


def read_pairs(path: str | Path, *, encoding: str | None = None) -> Iterator[Pair]:
    """Stream a table with `sentence` and one of `compression`, `compressions`, `rewrites` or `headline`.

    A row whose target is blank has no `targets`.
    """
    table = read_table(path, columns=["sentence", tuple(_KINDS)], encoding=encoding)
    name = fold(table.found["compression"])
    return (Pair(row.text("sentence"), _targets(row, name), _KINDS[name]) for row in table)


def read_headlines(path: str | Path, *, encoding: str | None = None) -> Iterator[Pair]:
    """Stream a table with `sentence` and perhaps `headline`, ignoring any compression that it has."""
    for row in read_table(path, columns=["sentence"], optional=["headline"], encoding=encoding):
        headline = row.text("headline")
        yield Pair(row.text("sentence"), [headline] if headline.strip() else [], "headline")


def _targets(row: Row, name: str) -> list[str]:
    value = row.values["compression"]
    if isinstance(value, str) and name.endswith("s") and value.lstrip().startswith("["):
        with suppress(ValueError):  # CSV holds a list as JSON, but a single text may start with a bracket too
            value = json.loads(value)
    texts = value if isinstance(value, list) else [value or ""]
    if not all(isinstance(text, str) for text in texts):
        raise ValueError(f"{row.place}: {name!r} should be text or a list of texts, but is {value!r:.60}")
    return [text for text in texts if text.strip()]
