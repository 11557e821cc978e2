"""One stream of work for each core. ONNX Runtime releases the GIL, so threads are enough."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_NAME = "sentcomp"
# About a sixth of the work holds the GIL, so further streams would only queue for it.
_MAX_STREAMS = 6


def streams() -> int:
    """The cores that this process may use, shared with the other processes of an `accelerate launch`."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores // int(os.environ.get("LOCAL_WORLD_SIZE", 1)), _MAX_STREAMS))


def ordered_map(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """`map` on all cores, reading only a few items ahead."""
    items = iter(items)
    first = list(islice(items, 2))
    if len(first) < 2 or threading.current_thread().name.startswith(_NAME):
        yield from map(function, chain(first, items))
        return
    count = streams()
    pending: deque[Future[Result]] = deque()
    # A pool for each call leaves no thread behind for a fork to inherit.
    with ThreadPoolExecutor(count, _NAME) as pool:
        for item in chain(first, items):
            pending.append(pool.submit(function, item))
            if len(pending) > 2 * count:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def chunks(items: Iterable[Item], room: int, size: Callable[[Item], int]) -> Iterator[list[Item]]:
    """Runs of `items`, each closed as soon as its sizes reach `room`."""
    chunk, used = [], 0
    for item in items:
        chunk.append(item)
        used += size(item)
        if used >= room:
            yield chunk
            chunk, used = [], 0
    if chunk:
        yield chunk
