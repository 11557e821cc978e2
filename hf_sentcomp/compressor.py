"""Texts in, compressions out. The pipeline and the command line are thin layers over this, and it needs no PyTorch."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any, Self

from hf_sentcomp.decoding.cues import find_cues
from hf_sentcomp.decoding.meaning import MEANING_CUES
from hf_sentcomp.decoding.sentence import Sentence
from hf_sentcomp.document import Compression, Document
from hf_sentcomp.options import Options
from hf_sentcomp.parallel import chunks, ordered_map
from hf_sentcomp.runtime.analyser import Analyser, Analysis
from hf_sentcomp.runtime.loading import load_analyser
from hf_sentcomp.syntax.parsers import load_parser
from hf_sentcomp.syntax.spanning import as_tree
from hf_sentcomp.syntax.tree import Parse, Parser
from hf_sentcomp.text.source import Source
from hf_sentcomp.text.words import is_punctuation

# Characters of text for one task: a few sentences for a core, and many batches for a runner that sorts by length.
_TASK_CHARS, _BATCH_CHARS = 2_000, 200_000
_CUE_REACH = 8


class Compressor:
    """Safe to share between threads.

    `parser` lends its trees to a model that has no syntax heads, and judges for `syntax_check`. It is a `Parser` or a
    name for `load_parser`; by default the model's own heads, or else those of the bundled model.
    """

    def __init__(self, analyser: Analyser, parser: Parser | str | None = None) -> None:
        self._analyser = analyser
        self._given_parser = parser

    @classmethod
    def load(
        cls, model: str | Path | None = None, *, device: str | None = None, parser: Parser | str | None = None
    ) -> Self:
        """The model in a folder or on the Hub, by default the bundled one."""
        return cls(load_analyser(model, device), parser)

    def compress(self, texts: Iterable[Any], options: Options = Options()) -> Iterator[Compression]:  # noqa: B008
        """Stream the compressions of `texts`, in order."""
        if isinstance(texts, str | bytes):
            raise TypeError(f"compress takes an iterable of texts, not one {type(texts).__name__}: put it in a list")
        read = Source.from_tokens if options.is_split_into_words else Source.from_text

        def work(chunk: list[Any]) -> list[Compression]:
            return [document.compress(options) for document in self._read([read(text) for text in chunk])]

        if self._analyser.runner.batches:
            return chain.from_iterable(map(work, chunks(texts, _BATCH_CHARS, _size)))
        return chain.from_iterable(ordered_map(work, chunks(texts, _TASK_CHARS, _size)))

    def read(self, text: str) -> Document:
        """Run the model once, to compress `text` to several lengths."""
        return self._read([Source.from_text(text)])[0]

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        """Parse with the model's syntax heads. This makes a `Compressor` a `Parser`."""
        return self._analyser.parse(sentences)

    def analyse(self, sentences: Sequence[Sequence[str]]) -> list[list[Analysis]]:
        """Each sentence's windows, with their scores and a tree, which is borrowed if the model makes none."""
        given = self._parser.parse(sentences) if self._analyser.needs_parses else []
        analyses = self._analyser.analyse(sentences, _after_cues, given)
        if self._analyser.parses:
            return analyses
        windows = [window.words for found in analyses for window in found]
        parses = map(_for_decoding, given if len(given) == len(windows) else self._parser.parse(windows))
        return [[window._replace(parse=next(parses)) for window in found] for found in analyses]

    @cached_property
    def _parser(self) -> Parser:
        parser = self._given_parser or (self._analyser if self._analyser.parses else "bundled")
        return load_parser(parser) if isinstance(parser, str) else parser

    def _read(self, sources: list[Source]) -> list[Document]:
        seen = [(row, tokens) for row, source in enumerate(sources) for tokens in source.prose()]
        analyses = self.analyse([[sources[row].tokens[token].text for token in tokens] for row, tokens in seen])
        sentences: list[list[Sentence]] = [[] for _ in sources]
        for (row, tokens), windows in zip(seen, analyses, strict=True):
            remaining = iter(tokens)
            for window in windows:
                assert window.parse
                places = list(islice(remaining, len(window.words)))
                sentences[row].append(Sentence(sources[row], places, window, window.parse))
        return [Document(source, found, self._parser) for source, found in zip(sources, sentences, strict=True)]


def _for_decoding(parse: Parse) -> Parse:
    """Another parser's output as a true tree in which punctuation heads nothing, with the relations that we know."""
    heads = as_tree(parse.heads, [place for place, word in enumerate(parse.words) if is_punctuation(word)])
    subtypes = ("acl:relcl", "cc:preconj", "compound:prt", "nmod:poss")
    relations = [relation if relation in subtypes else relation.partition(":")[0] for relation in parse.relations]
    return Parse(list(parse.words), list(parse.tags), heads, relations)


def _after_cues(words: Sequence[str]) -> set[int]:
    """The words that a window should not begin with, as a negation or the like would be left behind."""
    cues = find_cues(words)
    return {
        word
        for cue in MEANING_CUES
        for span in cues.get(cue, ())
        for word in range(span.start + 1, span.stop + _CUE_REACH)
    }


def _size(text: Any) -> int:
    return 20 + (len(text) if isinstance(text, str) else 100)
