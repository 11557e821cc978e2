"""The cache of exported graphs. An entry is named by a digest of all that it was made from, so none can go stale."""

import os
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import onnxruntime
import platformdirs
import xxhash

from hf_sentcomp import __version__

_ENTRIES = 8


def cached_export(sources: Iterable[Any], export: Callable[[Path], None]) -> Path:
    """The folder that `export` filled for these `sources` (buffers of bytes), calling it first if there is none."""
    digest = xxhash.xxh3_128(f"{__version__} {onnxruntime.__version__}".encode())
    for source in sources:
        digest.update(source)
    cache = Path(os.environ.get("SENTCOMP_CACHE") or platformdirs.user_cache_dir("hf-sentcomp")) / "exports"
    entry = cache / digest.hexdigest()
    if not entry.exists():
        _add(entry, export)
    return entry


def _add(entry: Path, export: Callable[[Path], None]) -> None:
    from filelock import FileLock

    from hf_sentcomp.files.atomic import atomic_folder

    cache = entry.parent
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "lock"):
            if not entry.exists():
                with atomic_folder(entry) as folder:
                    export(folder)
            for old in sorted(cache.glob("[0-9a-f]" * 32), key=os.path.getmtime)[:-_ENTRIES]:
                shutil.rmtree(old)
    except PermissionError as error:
        raise PermissionError(
            f"Cannot write to {cache}. Set SENTCOMP_CACHE to a folder that can be written."
        ) from error
