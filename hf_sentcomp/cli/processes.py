"""Share a stream of texts among the processes that `accelerate launch` started."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

from hf_sentcomp.document import Compression

_RESULTS_PER_EXCHANGE = 1024


@dataclass(frozen=True)
class Processes:
    """This process's place among those that run the command. Only the first writes anything."""

    index: int = 0
    count: int = 1
    device: str | None = None

    def map(
        self, compress: Callable[[Iterable[str]], Iterator[Compression]], texts: Iterable[str]
    ) -> Iterator[Compression]:
        """All results, in order. Every process reads all `texts` and compresses every `count`-th.

        Results travel over the network, so machines need a copy of the input but no common disk.
        """
        results = compress(islice(texts, self.index, None, self.count))
        return results if self.count == 1 else _interleaved(results)


@contextmanager
def joined_processes() -> Iterator[Processes]:
    if "TORCHELASTIC_RUN_ID" not in os.environ or os.environ["WORLD_SIZE"] == "1":
        yield Processes()
        return
    import torch
    from accelerate import PartialState

    state = PartialState(cpu=True)  # results are text, so they are exchanged by the CPU even where GPUs make them
    gpus = torch.cuda.device_count()
    try:
        yield Processes(
            state.process_index, state.num_processes, f"cuda:{state.local_process_index % gpus}" if gpus else None
        )
    finally:
        state.destroy_process_group()


def _interleaved(own: Iterator[Compression]) -> Iterator[Compression]:
    from accelerate.utils import gather_object

    while True:
        chunk = list(islice(own, _RESULTS_PER_EXCHANGE))
        try:
            chunks = gather_object([chunk])
        except RuntimeError as error:
            raise ConnectionError("another process stopped, and its message says why") from error
        if not any(chunks):
            return
        yield from filter(None, chain.from_iterable(zip_longest(*chunks)))
