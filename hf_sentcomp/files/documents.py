"""Text and Markdown files, cut into pieces that are compressed one by one."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Literal, NamedTuple

from hf_sentcomp.files.text_files import line_end
from hf_sentcomp.options import MAX_TEXT_CHARS
from hf_sentcomp.text.layout import blocks

DOCUMENT_SUFFIXES = ("", ".txt", ".text", ".md", ".markdown")
Unit = Literal["line", "block", "whole"]


class Piece(NamedTuple):
    """A text with "\\n" for line ends, and without its final ones, which are in `tail` and count against no cap."""

    place: str
    text: str
    tail: str = "\n"
    newline: str = "\n"

    def restored(self, text: str) -> str:
        """`text` as it goes into the output in the place of this piece."""
        return (text + self.tail).replace("\n", self.newline)


def pieces(lines: Iterable[str], unit: Unit, name: str | Path) -> Iterator[Piece]:
    lines = iter(lines)
    first = next(lines, "")
    newline = line_end(first)
    texts: Iterable[str] = (_with_plain_end(line) for line in chain([first], lines))
    if unit != "line":
        texts = blocks(texts) if unit == "block" else [_whole(texts)]
    number = 1
    for text in texts:
        body = text.rstrip("\n")
        yield Piece(f"{name}, line {number}", body, text[len(body) :], newline)
        number += text.count("\n")


def _with_plain_end(line: str) -> str:
    return line.replace("\r\n", "\n").replace("\r", "\n")


def _whole(lines: Iterable[str]) -> str:
    parts, size = [], 0
    for line in lines:
        parts.append(line)
        size += len(line)
        if size > MAX_TEXT_CHARS:
            raise ValueError(
                f"a cap covers the whole input, and one text may have at most {MAX_TEXT_CHARS:,} characters; "
                "use --ratio, or --lines to cap each line"
            )
    return "".join(parts)
