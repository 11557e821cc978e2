"""The one way to read a text file, and the one way to write one."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, TextIO

import chardet

from hf_sentcomp.files.atomic import atomic_file

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "cp1251", "cp1252")
_SAMPLE_BYTES = 200_000
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")


def suffix_of(path: str | Path) -> str:
    """The extension that names a file's format: `.csv` for `Pairs.CSV.gz`."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def encoding_of(path: str | Path) -> str:
    """The encoding of a file, judged by its start."""
    with _open_bytes(path) as file:
        return _detect(file, path)


def read_lines(path: str | Path | None, encoding: str | None = None) -> Iterator[str]:
    """Stream the lines of a text file, gzipped or not, with their own line ends. None is standard input."""
    name = path or "standard input"
    with _open_bytes(path) as file:
        encoding = encoding or _detect(file, name)
        number = 1
        try:
            with io.TextIOWrapper(file, encoding, newline="") as text:
                for line in text:
                    yield line if number > 1 else line.removeprefix("\ufeff")
                    number += 1
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                number += error.object.count(b"\n", 0, error.start)
            raise ValueError(
                f"{name}, line {number}: this is not {encoding} text; "
                "save it as UTF-8, or name its encoding, as in --encoding cp1251"
            ) from None


def line_end(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :] or "\n"


@contextmanager
def write_text(path: str | Path | None, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A text file that appears whole or not at all, gzipped if its name says so. None is standard output."""
    if path is None:
        sys.stdout.flush()
        with _writer(sys.stdout.buffer, "utf-8") as text:
            yield text
        return
    with atomic_file(path) as file:
        packed = gzip.GzipFile("", "wb", fileobj=file, mtime=0) if _is_gzipped(path) else nullcontext(file)
        with packed as stream, _writer(stream, encoding) as text:
            yield text


def printable(text: str) -> str:
    """`text` with the control characters that a terminal would obey written as escapes."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


class _TerminalWriter(io.TextIOWrapper):
    def write(self, text: str) -> int:
        return super().write(printable(text))


@contextmanager
def _writer(file: Any, encoding: str) -> Iterator[TextIO]:
    """Write text to a binary file, and leave that open."""
    wrapper = _TerminalWriter if file.isatty() else io.TextIOWrapper
    # JSON can hold half of a surrogate pair, which UTF-8 cannot; this handler writes JSON's escape for it.
    text = wrapper(file, encoding, "backslashreplace", newline="", line_buffering=file.isatty())
    try:
        yield text
    finally:
        text.detach()


def _detect(file: io.BufferedReader, name: str | Path) -> str:
    encoding = chardet.detect(file.peek(), include_encodings=_ENCODINGS, no_match_encoding="utf-8")["encoding"]
    if encoding is None:
        raise ValueError(f"{name} does not look like text; save it as UTF-8 text, or name its --encoding")
    return "utf-8" if encoding == "ascii" else encoding  # the rest of the file need not be ASCII


def _is_gzipped(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".gz"


@contextmanager
def _open_bytes(path: str | Path | None) -> Iterator[io.BufferedReader]:
    if path and Path(path).is_fifo():
        raise ValueError(f"{path} is a pipe, which can be read only once; save it to a file first")
    source: Any = sys.stdin.buffer if path is None else gzip.open(path) if _is_gzipped(path) else Path(path).open("rb")  # noqa: SIM115
    try:
        with io.BufferedReader(source, _SAMPLE_BYTES) as file:
            yield file
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ValueError(f"{path} is not a whole gzip file: {error}") from None
