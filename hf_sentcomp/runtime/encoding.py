"""Words to the encoder's pieces, in the same way for training and inference."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

from tokenizers import Tokenizer

from hf_sentcomp.text.words import encodable

IGNORED = -100
MAX_WINDOW = 512
# The model reads only the start of a very long word, such as a URL. The word itself is kept or deleted whole.
_MAX_PIECES = 12
_MAX_CHARS = 64


class Encoded(NamedTuple):
    """A sentence's piece ids, and where among them each word starts and ends."""

    input_ids: list[int]
    first_pieces: list[int]
    last_pieces: list[int]


class WordEncoder:
    """Encodes word by word, which lets a cache answer for nearly all of them."""

    def __init__(self, tokenizer: Tokenizer, window: int) -> None:
        """`tokenizer` must be the caller's own copy, as its padding and truncation are switched off."""
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # "[SEP]" in a user's text is text
        sample = tokenizer.encode(" a")
        inner = [place for place, special in enumerate(sample.special_tokens_mask) if not special]
        self._opening, self._closing = sample.ids[: inner[0]], sample.ids[inner[-1] + 1 :]
        self.room = min(window, MAX_WINDOW) - len(self._opening) - len(self._closing)
        limit = min(_MAX_PIECES, self.room)

        @lru_cache(maxsize=1 << 16)
        def pieces(word: str) -> list[int]:
            ids = tokenizer.encode(" " + encodable(word), add_special_tokens=False).ids
            return ids[:limit] or [sample.ids[inner[0]]]

        self._pieces = pieces

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        """One or more piece ids for each word."""
        return [self._pieces(word[:_MAX_CHARS]) for word in words]

    def encode(self, pieces: Sequence[list[int]]) -> Encoded:
        """Join the `pieces` of at most `room` pieces' worth of words into one input."""
        bounds = list(accumulate(map(len, pieces), initial=len(self._opening)))
        input_ids = [*self._opening, *chain.from_iterable(pieces), *self._closing]
        return Encoded(input_ids, bounds[:-1], [bound - 1 for bound in bounds[1:]])
