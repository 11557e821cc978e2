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

    def dependents(self, word: int, *relations: str) -> list[int]:
        """The words that depend on `word` by one of `relations`."""
        return [other for other, head in enumerate(self.heads) if head == word and self.relations[other] in relations]

    def path(self, word: int) -> list[int]:
        """`word`, its head, and so on to the root. The heads must form a tree."""
        path = []
        while word != ROOT:
            path.append(word)
            word = self.heads[word]
        return path


class Parser(Protocol):
    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        """One parse for each sentence, over exactly the words given. Languages may be mixed, and a sentence empty."""
        ...
