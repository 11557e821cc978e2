"""Words to the encoder's pieces, in the same way for training and inference."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from typing import Literal, NamedTuple

from tokenizers import Tokenizer

from hf_sentcomp.text.words import encodable

Reads = Literal["words", "lemmas", "tagged"]
"""What a model is shown of each word: itself, its lemma, or itself with its tag and relation as two more pieces."""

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


def label_token(label: str) -> str:
    """The vocabulary's entry for a tag or relation, subtypes aside. Words are in lower case, so none can match it."""
    return f"UD:{label.partition(':')[0]}"


class WordEncoder:
    """Encodes word by word, which lets a cache answer for nearly all of them."""

    def __init__(self, tokenizer: Tokenizer, window: int, reads: Reads = "words") -> None:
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
            if reads == "lemmas":
                from hf_sentcomp.text.lemmas import lemma  # its dictionaries are slow to load

                word = lemma(word)
            ids = tokenizer.encode(" " + encodable(word), add_special_tokens=False).ids
            return ids[:limit] or [sample.ids[inner[0]]]

        @lru_cache
        def label_id(label: str) -> int:
            return tokenizer.token_to_id(label_token(label)) or tokenizer.get_vocab()["<unk>"]

        self.tagged = reads == "tagged"
        self._pieces, self._label_id = pieces, label_id

    def pieces(self, words: Sequence[str], tags: Sequence[str] = (), relations: Sequence[str] = ()) -> list[list[int]]:
        """One or more piece ids for each word. Only a `tagged` encoder needs the `tags` and `relations`."""
        pieces = [self._pieces(word[:_MAX_CHARS]) for word in words]
        if not self.tagged:
            return pieces
        return [[*ids, *map(self._label_id, labels)] for ids, *labels in zip(pieces, tags, relations, strict=True)]

    def encode(self, pieces: Sequence[list[int]]) -> Encoded:
        """Join the `pieces` of at most `room` pieces' worth of words into one input."""
        bounds = list(accumulate(map(len, pieces), initial=len(self._opening)))
        input_ids = [*self._opening, *chain.from_iterable(pieces), *self._closing]
        return Encoded(input_ids, bounds[:-1], [bound - 1 for bound in bounds[1:]])
