import io
from typing import NamedTuple

import pytest

from hf_sentcomp.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def compress(capsys, monkeypatch, tmp_path):
    """Run `sentcomp compress` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return Outcome(main(["compress", *map(str, arguments)]), *capsys.readouterr())

    return run
