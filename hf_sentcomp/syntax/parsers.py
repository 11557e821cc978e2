"""Parsers by name, and the base for those that have one model for each language."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache

from hf_sentcomp.syntax.tree import ROOT, Parse, Parser
from hf_sentcomp.text.words import Language, language_of

_CLITIC = re.compile(r"(\w.*?)(n['’]t|['’](?:s|re|ve|ll|d|m))", re.IGNORECASE)


class ParserByLanguage(ABC):
    """Sends each language's sentences to its own model, in one call.

    Treebanks cut "didn't" and "Obama's" in two, so the models are shown them that way and the halves are joined again.
    """

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        rows: dict[Language, list[int]] = {}
        for row, words in enumerate(sentences):
            if words:
                rows.setdefault(language_of(words), []).append(row)
        parses: dict[int, Parse] = {}
        for language, chosen in rows.items():
            pieces = [[_split(word) if language == "en" else [word] for word in sentences[row]] for row in chosen]
            found = self.parse_language(language, [[piece for word in words for piece in word] for words in pieces])
            for row, split, parse in zip(chosen, pieces, found, strict=True):
                parses[row] = _join(sentences[row], split, parse)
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


def _split(word: str) -> list[str]:
    match = _CLITIC.fullmatch(word)
    return [match[1], match[2].replace("’", "'")] if match else [word]


def _join(words: Sequence[str], pieces: list[list[str]], parse: Parse) -> Parse:
    """A word takes the place of its piece that is nearest the root, which keeps a tree a tree."""

    def depth(piece: int) -> int:
        path = set()
        while piece != ROOT and piece not in path:  # not every parser's output is free of cycles
            path.add(piece)
            piece = parse.heads[piece]
        return len(path)

    owners = [index for index, parts in enumerate(pieces) for _ in parts]
    chosen: dict[int, int] = {}
    for piece, owner in enumerate(owners):
        if owner not in chosen or depth(piece) < depth(chosen[owner]):
            chosen[owner] = piece
    mains = chosen.values()
    heads = [ROOT if parse.heads[piece] == ROOT else owners[parse.heads[piece]] for piece in mains]
    return Parse(list(words), [parse.tags[p] for p in mains], heads, [parse.relations[p] for p in mains])
