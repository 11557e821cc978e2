"""Parquet. Only this module imports pyarrow, which is slow to load."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from hf_sentcomp.files.atomic import atomic_file
from hf_sentcomp.files.rows import Record, Row, Table, Wanted

_BATCH_ROWS = 8192


class ParquetTable(Table):
    """Rows are numbered from 1, in place of lines."""

    def __init__(self, path: Path, wanted: Wanted) -> None:
        self.path = path
        try:
            self.schema = pq.read_schema(path)
        except pa.ArrowInvalid as error:
            raise ValueError(f"{path} is not a whole Parquet file: {error}") from None
        self.found = wanted.require(self.schema.names, path)

    def __iter__(self) -> Iterator[Row]:
        batches = self.batches(list(dict.fromkeys(self.found.values())))
        for number, record in enumerate(chain.from_iterable(batch.to_pylist() for batch in batches), 1):
            yield Row(self.path, number, {name: record[spelling] for name, spelling in self.found.items()})

    def header(self) -> list[str]:
        return self.schema.names

    def records(self) -> Iterator[Record]:
        return chain.from_iterable(batch.to_pylist() for batch in self.batches())

    def batches(self, columns: list[str] | None = None) -> Iterator[pa.RecordBatch]:
        # Without a buffer size, pyarrow reads a whole row group at once, and that may be the whole file.
        with pq.ParquetFile(self.path, buffer_size=1 << 20, pre_buffer=False) as file:
            yield from file.iter_batches(_BATCH_ROWS, columns=columns, use_threads=False)


def write_parquet(path: Path, columns: Sequence[str], records: Iterable[Record], beside: Table | None) -> None:
    if isinstance(beside, ParquetTable):
        batches = _extended_batches(beside, columns, iter(records))
    elif beside:
        merged = ({**original, **record} for record, original in zip(records, beside.records(), strict=True))
        batches = _new_batches([*beside.header(), *columns], merged)
    else:
        batches = _new_batches(columns, iter(records))
    with atomic_file(path) as file, ExitStack() as stack:
        writer = None
        for batch in batches:
            writer = writer or stack.enter_context(pq.ParquetWriter(file, batch.schema))
            writer.write_batch(batch)


def _new_batches(columns: Sequence[str], records: Iterator[Record]) -> Iterator[pa.RecordBatch]:
    types: dict[str, pa.DataType] = {}
    chunk = list(islice(records, _BATCH_ROWS))
    while chunk or not types:
        yield pa.record_batch({name: _array(name, chunk, types) for name in columns})
        chunk = list(islice(records, _BATCH_ROWS))


def _extended_batches(
    table: ParquetTable, columns: Sequence[str], records: Iterator[Record]
) -> Iterator[pa.RecordBatch]:
    """The user's columns never leave Arrow, so their types and values stay exactly."""
    types: dict[str, pa.DataType] = {}
    batches = table.batches()
    for batch in chain([next(batches, pa.RecordBatch.from_pylist([], table.schema))], batches):
        chunk = list(islice(records, batch.num_rows))
        for name in columns:
            batch = batch.append_column(name, _array(name, chunk, types))
        yield batch
    next(records, None)  # lets a generator run to its end


def _array(name: str, records: list[Record], types: dict[str, pa.DataType]) -> pa.Array:
    """One column of a batch. The first batch settles its type, in `types`."""
    try:
        array = pa.array([record.get(name) for record in records])
        return array.cast(types.setdefault(name, pa.string() if array.type == pa.null() else array.type))
    except (pa.ArrowException, OverflowError, UnicodeError) as error:
        raise ValueError(f"column {name!r} does not fit one Parquet type ({error}); write JSON Lines") from None
