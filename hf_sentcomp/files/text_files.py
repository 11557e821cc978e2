"""The one way to read a text file, and the one way to write one."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import chardet

from hf_sentcomp.files.atomic import atomic_file

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1251", "cp1252")
_SAMPLE_BYTES = 200_000


def suffix_of(path: str | Path) -> str:
    """The extension that names a file's format: `.csv` for `Pairs.CSV.gz`."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def encoding_of(path: str | Path) -> str:
    """The encoding of a file, judged by its start."""
    with _open_bytes(path) as file:
        sample = file.read(_SAMPLE_BYTES)
    found = chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
    if found["encoding"] is None:
        raise ValueError(f"{path} is not a text file; save it as text, CSV, TSV, JSON Lines or Parquet")
    return found["encoding"]


def read_lines(path: str | Path, encoding: str | None = None) -> Iterator[str]:
    """Stream the lines of a text file, gzipped or not, each with the line end that it has in the file."""
    encoding = encoding or encoding_of(path)
    with _open_bytes(path) as file:
        yield from decode_lines(file, encoding, name=str(path))


def decode_lines(file: io.BufferedIOBase, encoding: str, *, name: str) -> Iterator[str]:
    """Stream the lines of an open binary file, which errors call `name`."""
    lines_read = 0
    try:
        for line in io.TextIOWrapper(file, encoding, newline=""):  # type: ignore[type-var]
            yield line if lines_read else line.removeprefix("\ufeff")
            lines_read += 1
    except UnicodeDecodeError as error:
        number = lines_read + error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"{name}, line {number}: {error.object[error.start : error.end]!r} is not {encoding} text; "
            "save it as UTF-8, or name its encoding, as in --encoding cp1251"
        ) from None


@contextmanager
def write_text(path: str | Path | None, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A text file that appears whole or not at all, gzipped if its name says so. None is standard output."""
    if path is None:
        yield sys.stdout
        return
    with atomic_file(path) as file:
        packed = gzip.GzipFile("", "wb", fileobj=file, mtime=0) if _is_gzipped(path) else None
        # JSON can hold half of a surrogate pair, which UTF-8 cannot; this handler writes JSON's escape for it.
        text = io.TextIOWrapper(packed or file, encoding, "backslashreplace", newline="")
        try:
            yield text
        finally:
            text.detach()
            if packed:
                packed.close()


def _is_gzipped(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".gz"


@contextmanager
def _open_bytes(path: str | Path) -> Iterator[io.BufferedIOBase]:
    if Path(path).is_fifo():
        raise ValueError(f"{path} is a pipe, which can be read only once; save it to a file first")
    try:
        with gzip.open(path) if _is_gzipped(path) else Path(path).open("rb") as file:
            yield file
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ValueError(f"{path} is not a whole gzip file: {error}") from None
