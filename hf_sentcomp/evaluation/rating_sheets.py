"""Blind sheets on which people rate compressions, as in Kuvshinova (2020) and Zhao et al. (2018)."""

import hashlib
import json
import random
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from hf_sentcomp.evaluation.inputs import check_lengths
from hf_sentcomp.files.tables import Row, read_table, write_table

CRITERIA = ("readability", "informativeness")
_GRADE = re.compile(r"[1-5](?:[.,]0+)?")


class KeyRow(NamedTuple):
    """The item of the sheet that holds one system's compression of one sentence, numbered from 1."""

    item: str
    sentence: str
    system: str


def write_sheet(
    sheet: str | Path,
    key: str | Path,
    sources: Sequence[str],
    systems: Mapping[str, Sequence[str]],
    *,
    sample: int | None = None,
    seed: int = 0,
) -> None:
    """Write a `sheet` for the raters, and the `key` to it, which they must not see.

    The sentences, or a `sample` of them, are shuffled, and so are the versions of each. Systems that agree on a
    sentence share a row, so that equal texts cannot be given different grades.
    """
    for name, outputs in systems.items():
        check_lengths(**{"sources": sources, f"outputs of {name}": outputs})
    if sample is not None and not 1 <= sample <= len(sources):
        raise ValueError(f"cannot take a sample of {sample} sentences: choose from 1 to {len(sources)}")
    rng = random.Random(seed)
    rows, key_rows = [], []
    for index in rng.sample(range(len(sources)), sample or len(sources)):
        texts = {name: outputs[index].strip() for name, outputs in systems.items()}
        items = {text: _item(index, sources[index], text) for text in sorted(texts.values())}
        key_rows += [KeyRow(items[text], str(index + 1), name)._asdict() for name, text in texts.items()]
        for text in rng.sample(list(items), len(items)):
            rows.append({"item": items[text], "sentence": sources[index], "compression": text})
    write_table(sheet, ["item", "sentence", "compression", *CRITERIA], rows, for_excel=True)
    write_table(key, KeyRow._fields, key_rows)


def read_key(path: str | Path) -> list[KeyRow]:
    return [KeyRow(*map(row.text, KeyRow._fields)) for row in read_table(path, columns=KeyRow._fields)]


def read_sheet(path: str | Path, key: Sequence[KeyRow], encoding: str | None = None) -> dict[str, dict[str, int]]:
    """One rater's grades, by criterion and then by item. Cells left blank are left out."""
    known, seen = {row.item for row in key}, set()
    grades: dict[str, dict[str, int]] = {criterion: {} for criterion in CRITERIA}
    for row in read_table(path, columns=["item", *CRITERIA], encoding=encoding):
        item = row.text("item").strip().lower()
        if item not in known:
            raise ValueError(f"{row.place}: item {item!r} is not in the key; use the key written with this sheet")
        if item in seen:
            raise ValueError(f"{row.place}: item {item!r} is there twice; give each rater's grades their own file")
        seen.add(item)
        for criterion in CRITERIA:
            if grade := _grade(row, criterion):
                grades[criterion][item] = grade
    if not any(grades.values()):
        raise ValueError(f"{path} has no grades: fill in its {' and '.join(CRITERIA)} columns with 1 to 5")
    return grades


def _grade(row: Row, criterion: str) -> int | None:
    value = row.values[criterion]
    text = "" if value is None else str(value).strip()
    if text and not _GRADE.fullmatch(text):
        raise ValueError(f"{row.place}: {criterion} is {value!r}; give a whole number from 1 to 5, or leave it blank")
    return int(text[0]) if text else None


def _item(index: int, source: str, compression: str) -> str:
    """Made from the texts, so that another export's key cannot fit. The letter stops spreadsheets reading a number."""
    return "r" + hashlib.sha256(json.dumps([index, source, compression]).encode()).hexdigest()[:10]
