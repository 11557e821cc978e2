"""What `sentcomp compress` tells the person running it: progress, notes, deletions and a summary."""

import os
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from hf_sentcomp.files.diff import Span, struck_out
from hf_sentcomp.files.text_files import printable

T = TypeVar("T")
_LONG_JOB_SECONDS = 2


class Report:
    def __init__(self, *, diff: bool, quiet: bool) -> None:
        self._diff, self._quiet = diff, quiet
        self._colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        self._start = time.perf_counter()
        self._words_in = self._words_out = self._incomplete = 0

    def progress(self, items: Iterable[T], unit: str, total: int | None = None) -> Iterable[T]:
        interval = 0.2 if sys.stderr.isatty() else 30  # a log keeps every update
        return tqdm(
            items,
            total=total,
            unit=f" {unit}",
            delay=_LONG_JOB_SECONDS,
            mininterval=interval,
            leave=False,
            disable=self._quiet,
        )

    def count(self, text: str, compression: str) -> None:
        self._words_in += len(text.split())
        self._words_out += len(compression.split())

    def show(self, text: str, kept: Iterable[Span], label: str = "") -> None:
        if self._diff:
            tqdm.write(label + struck_out(text, kept, colour=self._colour), sys.stdout, end="")

    def warn(self, message: str) -> None:
        tqdm.write(printable(message), sys.stderr)

    def incomplete(self, place: str) -> None:
        self._incomplete += 1
        self.warn(f"{place}: no complete compression was found within the cap")

    def summarise(self, path: Path | None, facts: Sequence[str]) -> None:
        """End the job. Without an input file, only a long one is worth a line."""
        seconds = time.perf_counter() - self._start
        if not self._quiet and (path or seconds > _LONG_JOB_SECONDS):
            share = f" ({self._words_out / self._words_in:.0%})" if self._words_in else ""
            kept = f"kept {self._words_out:,} of {self._words_in:,} words{share} in {seconds:.1f} s"
            incomplete = [f"{self._incomplete:,} incomplete"] if self._incomplete else []
            self.warn(f"{path or 'sentcomp'}: {', '.join([*facts, *incomplete, kept])}")
