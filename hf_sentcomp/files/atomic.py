"""Outputs that appear whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def atomic_file(path: str | Path) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` if the block ends without an error."""
    path = Path(path)
    if path.exists() and not path.is_file():  # a pipe or a device such as /dev/null must not be renamed over
        with path.open("wb") as file:
            yield file
        return
    path = path.resolve()
    with _workspace(path) as workspace:
        with (workspace / "new").open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, workspace / "new")
        (workspace / "new").replace(path)


@contextmanager
def atomic_folder(path: str | Path, *, overwrite: bool = False) -> Iterator[Path]:
    """An empty folder that becomes `path` if the block ends without an error.

    A folder that already holds files is refused, unless `overwrite` allows them to be deleted.
    """
    path = Path(path).resolve()
    if path.exists() and any(path.iterdir()) and not overwrite:
        raise FileExistsError(f"{path} is not empty; remove it or choose another folder")
    with _workspace(path) as workspace:
        (workspace / "new").mkdir()
        yield workspace / "new"
        if overwrite and path.exists():
            path.replace(workspace / "old")
        (workspace / "new").replace(path)


def refuse_overwriting(source: str | Path, output: str | Path) -> None:
    """Raise ValueError if `output` is `source`, under any of its names."""
    if Path(output).exists() and Path(output).samefile(source):
        raise ValueError(f"the output {output} is the input file; choose another name")


@contextmanager
def _workspace(path: Path) -> Iterator[Path]:
    """A hidden folder beside `path`, as a rename is atomic only within one file system."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".sentcomp-partial-", dir=path.parent) as folder:
        yield Path(folder)
