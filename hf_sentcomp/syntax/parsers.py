"""Parsers by name, and the base for those that have one model for each language."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache

from hf_sentcomp.syntax.tree import Parse, Parser
from hf_sentcomp.text.words import Language, language_of


class ParserByLanguage(ABC):
    """Sends each language's sentences to its own model, in one call."""

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        rows: dict[Language, list[int]] = {}
        for row, words in enumerate(sentences):
            if words:
                rows.setdefault(language_of(words), []).append(row)
        parses: dict[int, Parse] = {}
        for language, chosen in rows.items():
            found = self.parse_language(language, [list(sentences[row]) for row in chosen])
            parses.update(zip(chosen, found, strict=True))
        return [parses.get(row, Parse([], [], [], [])) for row in range(len(sentences))]

    @abstractmethod
    def parse_language(self, language: Language, sentences: list[list[str]]) -> Iterable[Parse]:
        """The parses of sentences that are all in `language`, and none of them empty."""


@cache
def load_parser(name: str = "stanza") -> Parser:
    """Stanza's English and Russian models ("stanza"), the bundled model ("bundled"), or a model's folder or Hub id."""
    if name == "stanza":
        from hf_sentcomp.syntax.stanza_parser import StanzaParser

        return StanzaParser()

    from hf_sentcomp.compressor import Compressor

    return Compressor.load(None if name == "bundled" else name)
