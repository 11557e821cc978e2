"""Checks that the words a pair keeps still read as a sentence and say what the source said.

All take folded words without punctuation, and 1 or 0 for each.
"""

from collections.abc import Mapping, Sequence

from hf_sentcomp.corpora.lemmas import readings
from hf_sentcomp.text.words import language_of

_NEGATIONS = {"не", "нельзя", "not", "never", "cannot"}
_PREDICATES = {"VERB", "PRTS", "ADJS", "PRED"}


def loses_negation(words: Sequence[str], kept: Sequence[int]) -> bool:
    """Whether a negation was deleted from before a word that stays."""
    return any(
        kept[i + 1] and not kept[i] and (word in _NEGATIONS or word.endswith("n't")) and words[i + 1] != "только"
        for i, word in enumerate(words[:-1])
    )


def is_grammatical(words: Sequence[str], kept: Sequence[int], forms: Mapping[int, str]) -> bool:
    """Whether the source's forms can stand where the target has `forms`, which are keyed by source index."""
    if any(form != words[i] and i and not kept[i - 1] for i, form in forms.items()):
        return False
    if language_of(words) != "ru":
        return True
    return any(readings(word)[0].tag.POS in _PREDICATES for word, keep in zip(words, kept, strict=True) if keep)
