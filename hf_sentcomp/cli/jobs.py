"""One run of `sentcomp compress`, for each kind of input."""

import argparse
import io
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import tee

from hf_sentcomp.cli.arguments import options_from
from hf_sentcomp.cli.processes import Processes
from hf_sentcomp.cli.report import Report
from hf_sentcomp.compressor import Compressor
from hf_sentcomp.files.cue_fitting import CueLimits, fit_passage, passages
from hf_sentcomp.files.cue_layout import visible
from hf_sentcomp.files.delimited import DelimitedTable
from hf_sentcomp.files.diff import spans_kept
from hf_sentcomp.files.documents import Piece, Unit, pieces
from hf_sentcomp.files.rows import MissingColumnError
from hf_sentcomp.files.subtitles import Subtitles
from hf_sentcomp.files.tables import TEXT_COLUMN, ColumnTakenError, read_table, write_table
from hf_sentcomp.files.text_files import encoding_of, read_lines, suffix_of, write_text
from hf_sentcomp.text.source import check_size

DEFAULT_MAX_CPS = 17


class Job:
    def __init__(self, args: argparse.Namespace, processes: Processes) -> None:
        self._args = args
        self._processes = processes
        self._options = options_from(args)
        self._report = Report(diff=args.diff, quiet=args.quiet)
        self._writes = processes.index == 0 and (args.output is not None or not args.diff)

    @cached_property
    def _compressor(self) -> Compressor:
        return Compressor.load(self._args.model, device=self._args.device or self._processes.device)

    def text(self) -> None:
        args = self._args
        if args.text is None:
            name, lines = args.input or "standard input", read_lines(args.input, args.encoding)
        else:
            name, lines = "TEXT", io.StringIO(args.text + "\n", newline="")
        unit: Unit = "line" if args.lines else "whole" if self._options.capped else "block"
        results = self._compressed(map(_checked, pieces(lines, unit, name)), f"{unit}s")
        self._write(piece.restored(compression) for piece, compression in results)
        self._summarise()

    def table(self) -> None:
        args, added = self._args, self._args.output_column or "compression"
        try:
            table = read_table(args.input, columns=[args.column or TEXT_COLUMN], encoding=args.encoding)
        except MissingColumnError as error:
            raise ValueError(f"{error}; choose one with --column") from None
        (column,) = table.found
        total = 0

        def cells() -> Iterator[Piece]:
            return (_checked(Piece(row.place, row.text(column))) for row in table)

        def records() -> Iterator[dict[str, str]]:
            # Reading costs little beside the model, so a bad row stops the job before its hours of work, not after.
            nonlocal total
            total = sum(1 for _ in self._report.progress(cells(), "rows checked"))
            yield from ({added: compression} for _, compression in self._compressed(cells(), "rows", total))

        if not self._writes:
            deque(records(), maxlen=0)
        else:
            try:
                write_table(args.output, [added], records(), beside=table)
            except ColumnTakenError as error:
                raise ValueError(f"{error}; name the new one with --output-column") from None
        titled = isinstance(table, DelimitedTable) and table.header_line > 1
        self._summarise(f"{total:,} rows", *(["lines above the header left out"] if titled else []))

    def subtitles(self) -> None:
        args = self._args
        if self._processes.index:
            return
        unset = args.max_cps is None and args.max_line_length is None
        limits = CueLimits(DEFAULT_MAX_CPS if unset else args.max_cps, args.max_line_length)
        subtitles = Subtitles(args.input, args.encoding)
        texts = {}
        for passage in self._report.progress(list(passages(subtitles.cues)), "sentences"):
            try:
                texts.update(fit_passage(passage, limits, self._compressor))
            except ValueError as error:
                raise ValueError(f"{args.input}, line {passage[0].line}: {error}") from None
        self._write([subtitles.rewritten(texts)])
        left = 0
        for cue in subtitles.cues:
            before, after = visible(cue.text), visible(texts.get(cue, cue.text))
            self._report.count(before, after)
            if cue in texts and args.diff:
                self._report.show(before.replace("\n", " ") + "\n", spans_kept(before, after), f"{cue.line}: ")
            if excess := limits.excess(cue, after):
                left += 1
                self._report.warn(f"{args.input}, line {cue.line}: left as it was, with {excess}: {before!r}")
        self._summarise(f"{len(subtitles.cues):,} cues", f"{len(texts):,} fitted", f"{left:,} left over the limit")

    def _compressed(self, items: Iterable[Piece], unit: str, total: int | None = None) -> Iterator[tuple[Piece, str]]:
        """Each item with its compression. Processes other than the first do their share and yield nothing."""
        compress = partial(self._compressor.compress, options=self._options)
        if self._processes.index:
            deque(self._processes.map(compress, (item.text for item in items)), maxlen=0)
            return
        items, ahead = tee(items)
        results = self._processes.map(compress, (item.text for item in ahead))
        for result, item in zip(self._report.progress(results, unit, total), items, strict=True):
            self._report.count(item.text, result["compression"])
            self._report.show(item.text + item.tail, result["spans"])
            if not result["complete"]:
                self._report.incomplete(item.place)
            yield item, result["compression"]

    def _write(self, texts: Iterable[str]) -> None:
        if not self._writes:
            deque(texts, maxlen=0)
            return
        with write_text(self._args.output) as file:
            for text in texts:
                file.write(text)

    def _summarise(self, *facts: str) -> None:
        args, count = self._args, self._processes.count
        if self._processes.index:
            return
        if args.input and not args.encoding and suffix_of(args.input) != ".parquet":
            encoding = encoding_of(args.input)
            facts += (f"read as {encoding}",) if encoding.startswith("Windows") else ()  # a guess, unlike Unicode
        self._report.summarise(args.input, [*facts, f"{count} processes"] if count > 1 else facts)


def _checked(piece: Piece) -> Piece:
    try:
        check_size(piece.text)
    except ValueError as error:
        raise ValueError(f"{piece.place}: {error}") from None
    return piece
