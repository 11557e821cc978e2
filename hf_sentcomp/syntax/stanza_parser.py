"""The parser protocol over Stanza."""

from collections.abc import Iterator, Mapping
from typing import Any

from hf_sentcomp.syntax.parsers import ParserByLanguage
from hf_sentcomp.syntax.tree import Parse
from hf_sentcomp.text.words import Language


class StanzaParser(ParserByLanguage):
    """Stanza's models, each loaded, and downloaded if need be, when its language first turns up.

    `options` holds further arguments of `stanza.Pipeline` for each language, such as the paths of your own models.
    """

    def __init__(self, options: Mapping[Language, Mapping[str, Any]] | None = None) -> None:
        self._options = options or {}
        self._pipelines: dict[Language, Any] = {}

    def parse_language(self, language: Language, sentences: list[list[str]]) -> Iterator[Parse]:
        if language not in self._pipelines:
            self._pipelines[language] = self._load(language)
        for words, sentence in zip(sentences, self._pipelines[language](sentences).sentences, strict=True):
            tags, heads, relations = zip(*((w.upos, w.head - 1, w.deprel) for w in sentence.words), strict=True)
            yield Parse(words, list(tags), list(heads), list(relations))

    def _load(self, language: Language) -> Any:
        import stanza

        defaults = {
            "processors": "tokenize,pos,lemma,depparse",
            "tokenize_pretokenized": True,
            "download_method": stanza.DownloadMethod.REUSE_RESOURCES,  # the default goes online at every start
            "logging_level": "WARN",
        }
        try:
            return stanza.Pipeline(language, **{**defaults, **self._options.get(language, {})})
        except OSError as error:
            raise OSError(
                f"could not get Stanza's {language!r} models ({error}). "
                'To work offline, use load_parser("bundled"), or --parser bundled on the command line'
            ) from error
