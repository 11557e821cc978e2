"""Pretrained word vectors: fastText's and GloVe's text files, and navec's archives."""

from itertools import islice
from pathlib import Path

import numpy as np

from hf_sentcomp.files.text_files import read_lines

MAX_WORDS = 250_000  # fastText's files have two million, commonest first


def read_vectors(path: Path, size: int) -> dict[str, np.ndarray]:
    """The vectors of the file's commonest words, in that order. Each must have `size` numbers."""
    vectors = _read_navec(path) if path.suffix.lower() == ".tar" else _read_text(path)
    if (sizes := {len(vector) for vector in vectors.values()}) != {size}:
        raise ValueError(f"The recipe's embedding_size is {size}, but the vectors of {path} have {sorted(sizes)}.")
    return vectors


def _read_navec(path: Path) -> dict[str, np.ndarray]:
    from navec import Navec

    navec = Navec.load(path)
    return {word: navec[word] for word in navec.vocab.top(MAX_WORDS)}


def _read_text(path: Path) -> dict[str, np.ndarray]:
    vectors: dict[str, np.ndarray] = {}
    for number, line in enumerate(islice(read_lines(path), MAX_WORDS), 1):
        word, *numbers = line.strip(" \t\r\n").replace("\t", " ").split(" ")  # a word may hold a no-break space
        if len(numbers) > 1:  # not a blank line, nor fastText's header
            try:
                vectors.setdefault(word, np.array(numbers, np.float32))
            except ValueError as error:
                raise ValueError(f"{path}, line {number}: expected a word and its numbers ({error})") from error
    return vectors
