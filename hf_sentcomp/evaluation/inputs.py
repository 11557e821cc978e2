"""Checks on the texts that are handed in for scoring. They come out composed (NFC), so that й is always й."""

from collections.abc import Iterable, Sized
from typing import Any
from unicodedata import normalize


def as_texts(name: str, values: Any, *, allow_empty: bool = False) -> list[str]:
    """`values`, which is any list-like of strings, as a list."""
    texts = _as_list(name, values)
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            remedy = "join tokens with spaces" if isinstance(text, list) else "give a string"
            raise ValueError(f"{name}[{index}] is {text!r}: {remedy}")
        if not allow_empty and not text.strip():
            raise ValueError(f"{name}[{index}] is empty: fill it in, or leave that sentence out")
    return [normalize("NFC", text) for text in texts]


def as_references(values: Any) -> list[list[str]]:
    """A list of references for each sentence, from one string or several. Blank ones pad ragged tables, and go."""
    rows = []
    for index, value in enumerate(_as_list("references", values)):
        given = [value] if isinstance(value, str) or not isinstance(value, Iterable) else value
        row = [text for text in given if (text.strip() if isinstance(text, str) else text is not None)]
        if not row or isinstance(value, dict) or not all(isinstance(text, str) for text in row):
            raise ValueError(f"references[{index}] is {value!r}: give each sentence a reference or a list of them")
        rows.append([normalize("NFC", text) for text in row])
    return rows


def check_lengths(**columns: Sized) -> None:
    if len({len(column) for column in columns.values()}) > 1:
        counts = ", ".join(f"{len(column)} {name}" for name, column in columns.items())
        raise ValueError(f"got {counts}: give one of each for every sentence")


def _as_list(name: str, values: Any) -> list[Any]:
    if values is None:
        raise ValueError(f"{name} are missing: give a list with one item for each sentence")
    if isinstance(values, str | dict) or not isinstance(values, Iterable):
        raise ValueError(f"{name} must be a list with one item for each sentence, not a {type(values).__name__}")
    if not (items := list(values)):
        raise ValueError(f"{name} is empty: give at least one sentence")
    return items
