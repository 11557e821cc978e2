"""Dictionary forms of words, and Russian morphology."""

from functools import cache, lru_cache
from typing import Any

import pymorphy3
import snowballstemmer

from hf_sentcomp.text.words import fold, language_of


@lru_cache(maxsize=1 << 17)
def lemma(word: str) -> str:
    """The folded dictionary form of a Russian word, or the stem of an English one."""
    if language_of([word]) == "ru":
        return fold(readings(fold(word))[0].normal_form)
    return snowballstemmer.stemmer("english").stemWord(fold(word))


@lru_cache(maxsize=1 << 16)
def readings(word: str) -> list[Any]:
    """pymorphy's analyses of `word`, the likeliest first, without those it thinks a hundred times less likely."""
    analyses = _analyzer().parse(word)
    return [analysis for analysis in analyses if 100 * analysis.score >= analyses[0].score]


@cache
def _analyzer() -> pymorphy3.MorphAnalyzer:
    return pymorphy3.MorphAnalyzer()
