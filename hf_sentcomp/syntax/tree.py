"""A dependency parse, and the protocol that every parser follows."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

ROOT = -1


class Parse(NamedTuple):
    """One sentence in Universal Dependencies. `heads` holds indices into `words`, and `ROOT` for the root."""

    words: Sequence[str]
    tags: Sequence[str]
    heads: Sequence[int]
    relations: Sequence[str]


class Parser(Protocol):
    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        """One parse for each sentence, over exactly the words given. Languages may be mixed, and a sentence empty."""
        ...
