"""What a compression deleted, for people to see."""

import re
from collections.abc import Iterable, Iterator

from hf_sentcomp.alignment import label_words
from hf_sentcomp.files.text_files import printable
from hf_sentcomp.text.words import split_words, word_texts

Span = tuple[int, int]
_WITHIN_A_LINE = re.compile(r"\S(?:[^\n]*\S)?")


def segments(text: str, kept: Iterable[Span]) -> Iterator[tuple[str, bool]]:
    """`text` in stretches, each with whether it was deleted. A deletion never spans lines or has space at its ends."""
    shown = gap_start = 0
    for start, end in [*kept, (len(text), len(text))]:
        for deletion in _WITHIN_A_LINE.finditer(text, gap_start, start):
            if shown < deletion.start():
                yield text[shown : deletion.start()], False
            yield deletion[0], True
            shown = deletion.end()
        gap_start = end
    if shown < len(text):
        yield text[shown:], False


def struck_out(text: str, kept: Iterable[Span], *, colour: bool) -> str:
    """`text` with deletions red and struck out, or else marked `[-as git marks them-]`."""
    template = "\x1b[9;31m{}\x1b[0m" if colour else "[-{}-]"
    return "".join(template.format(printable(s)) if deleted else printable(s) for s, deleted in segments(text, kept))


def spans_kept(text: str, compression: str) -> list[Span]:
    """The words of `text` that are in `compression`, for a result that comes without spans."""
    words = split_words(text)
    labels = label_words([word.text for word in words], word_texts(compression))
    return [(word.start, word.end) for word, label in zip(words, labels, strict=True) if label]
