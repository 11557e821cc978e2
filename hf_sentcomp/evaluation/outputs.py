"""Test sets and systems' outputs, from files."""

from collections.abc import Sequence
from pathlib import Path

from hf_sentcomp.corpora.pairs import read_pairs
from hf_sentcomp.evaluation.scores import word_runs
from hf_sentcomp.files.tables import TABLE_SUFFIXES, read_table
from hf_sentcomp.files.text_files import read_lines, suffix_of


def read_test_set(path: str | Path, encoding: str | None = None) -> tuple[list[str], list[list[str]]]:
    """The sources and references of a table of pairs. A gap is an error, as skipping it would change the test set."""
    pairs = list(read_pairs(path, encoding=encoding))
    if not pairs:
        raise ValueError(f"{path} has a header but no rows: add at least one sentence")
    for number, pair in enumerate(pairs, 1):
        if not pair.sentence.strip():
            raise ValueError(f"{path}: sentence {number} is empty; fill it in or remove the row")
        if not pair.targets:
            raise ValueError(f"{path}: sentence {number}, {pair.sentence!r:.60}, has no {pair.kind}; add one")
    return [pair.sentence for pair in pairs], [pair.targets for pair in pairs]


def read_outputs(
    path: str | Path, sources: Sequence[str], column: str | None = None, encoding: str | None = None
) -> list[str]:
    """A system's compression of each of `sources`: the lines of a text file, or a column of a table."""
    if suffix_of(path) in TABLE_SUFFIXES:
        wanted = (column,) if column else ("prediction", "compression")
        rows = list(read_table(path, columns=[wanted], optional=["sentence"], encoding=encoding))
        outputs = [row.text(wanted[0]) for row in rows]
        for row, source in zip(rows, sources, strict=False):
            if "sentence" in row.values and word_runs(row.text("sentence")) != word_runs(source):
                raise ValueError(f"{row.place}: the sentence should be {source!r:.60}; keep the test set's order")
    else:
        outputs = [line.strip() for line in read_lines(path, encoding)]
        # A blank line is an empty output, unless it comes after the last sentence.
        if not any(outputs[len(sources) :]):
            del outputs[len(sources) :]
    if len(outputs) != len(sources):
        raise ValueError(f"{path} has {len(outputs)} outputs for {len(sources)} sentences: give one for each")
    return outputs
