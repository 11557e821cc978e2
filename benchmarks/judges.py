"""Parsers that share nothing with our models, so that no model is graded by its own syntax heads.

English needs spaCy's `en_core_web_sm`, whose relations are not UD. Russian needs natasha.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from hf_sentcomp.syntax.parsers import ParserByLanguage
from hf_sentcomp.syntax.tree import ROOT, Parse
from hf_sentcomp.text.words import Language


class Judges(ParserByLanguage):
    """spaCy for English and natasha for Russian. natasha's heads do not always form a tree."""

    def parse_language(self, language: Language, sentences: list[list[str]]) -> Iterable[Parse]:
        return self._parse_russian(sentences) if language == "ru" else self._parse_english(sentences)

    def _parse_english(self, sentences: list[list[str]]) -> Iterator[Parse]:
        from spacy.tokens import Doc

        # Marking the one sentence start stops the parser from making several roots.
        docs = (Doc(self._spacy.vocab, words, sent_starts=[True] + [False] * (len(words) - 1)) for words in sentences)
        for words, doc in zip(sentences, self._spacy.pipe(docs), strict=True):
            heads = [ROOT if token.head == token else token.head.i for token in doc]
            yield Parse(words, [token.pos_ for token in doc], heads, [token.dep_.lower() for token in doc])

    def _parse_russian(self, sentences: list[list[str]]) -> Iterator[Parse]:
        tagger, parser = self._natasha
        for words, tagged, parsed in zip(sentences, tagger.map(sentences), parser.map(sentences), strict=True):
            heads = [int(token.head_id) - 1 for token in parsed.tokens]
            yield Parse(words, [token.pos for token in tagged.tokens], heads, [token.rel for token in parsed.tokens])

    @cached_property
    def _spacy(self) -> Any:
        import spacy

        return spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])

    @cached_property
    def _natasha(self) -> tuple[Any, Any]:
        from natasha import NewsEmbedding, NewsMorphTagger, NewsSyntaxParser

        embedding = NewsEmbedding()
        return NewsMorphTagger(embedding), NewsSyntaxParser(embedding)
