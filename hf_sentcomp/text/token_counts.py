"""Lengths in another model's tokens."""

import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from hf_sentcomp.text.words import encodable


@lru_cache(maxsize=8)
def token_counter(tokenizer: Any) -> Callable[[str], int]:
    """Counts with a tokenizer of transformers or tokenizers, or the one in a folder or on the Hub."""
    backend = getattr(tokenizer, "backend_tokenizer", tokenizer)
    if isinstance(backend, Tokenizer):
        own = Tokenizer.from_str(backend.to_str())
    elif isinstance(tokenizer, str | os.PathLike):
        own = _load(Path(tokenizer))
    elif hasattr(tokenizer, "tokenize"):
        return lambda text: len(tokenizer.tokenize(encodable(text)))
    else:
        raise TypeError(f"length_tokenizer must be a tokenizer, or its folder or Hub id, not {tokenizer!r}")
    own.no_padding()
    own.no_truncation()  # or a long text would seem to fit
    return lambda text: len(own.encode(encodable(text), add_special_tokens=False))


def _load(name: Path) -> Tokenizer:
    try:
        if name.exists():
            return Tokenizer.from_file(str(name / "tokenizer.json" if name.is_dir() else name))
        return Tokenizer.from_pretrained(name.as_posix())
    except Exception as error:  # tokenizers raises nothing narrower
        raise OSError(f"length_tokenizer: cannot load a tokenizer.json from {name}: {error}") from error
