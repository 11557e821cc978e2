"""Checks that the words a pair keeps still read as a sentence and say what the source said.

Words are folded and without punctuation unless a function says otherwise. The grammar is Russian: English has too
little inflection to judge by.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import compress, pairwise

from hf_sentcomp.text.lemmas import readings
from hf_sentcomp.text.words import fold, is_punctuation, language_of

_NEGATIONS = {"не", "нельзя", "not", "never", "cannot"}
_ENGLISH_LINKING = {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
_FINITE = {"VERB", "PRTS"}
_PREDICATES = {*_FINITE, "ADJS", "PRED"}


def is_negation(word: str) -> bool:
    return word in _NEGATIONS or word.endswith("n't")


def loses_negation(words: Sequence[str], kept: Sequence[int]) -> bool:
    """Whether a negation was deleted from before a word that stays."""
    return any(kept[i + 1] and not kept[i] and is_negation(word) for i, word in enumerate(words[:-1]))


def is_linking(word: str) -> bool:
    """Whether `word` is a preposition, conjunction or article, which means nothing alone."""
    return word in _ENGLISH_LINKING or _part_of_speech(word) in {"PREP", "CONJ"}


def verbs_agree(word: str, other: str) -> bool:
    """Whether both are finite verbs that can take the same subject."""
    if _part_of_speech(word) not in _FINITE or _part_of_speech(other) not in _FINITE:
        return False
    first, second = readings(word)[0].tag, readings(other)[0].tag
    return first.number == second.number and (not first.gender or not second.gender or first.gender == second.gender)


def forms_fit(words: Sequence[str], kept: Sequence[int], forms: Mapping[int, str]) -> bool:
    """Whether the source's words can stand where the target has `forms`, which are keyed by source index."""
    return all(form == words[i] or _keeps_its_cause(words, kept, i, form) for i, form in forms.items())


def _keeps_its_cause(words: Sequence[str], kept: Sequence[int], i: int, form: str) -> bool:
    """Whether the words that give `words[i]` its inflection stay, although the target inflects it as `form`."""
    part, other_part = _part_of_speech(words[i]), _part_of_speech(form)
    if part == "ADJF" and not all(kept[i : i + 2]):
        return False
    if all(kept[:i]):
        return True
    if part == other_part == "VERB":
        return readings(words[i])[0].tag.number == readings(form)[0].tag.number and any(kept[:i])
    governor = next((k for k in reversed(range(i)) if _part_of_speech(words[k])), i - 1)  # past Latin names
    return part == other_part and all(kept[governor:i])


def is_clause(words: Sequence[str], labels: Sequence[int]) -> bool:
    """Whether each clause keeps a predicate, no two verbs run together, and no preposition is left last.

    `words` have their case and plain punctuation.
    """
    if language_of(words) != "ru":
        return True
    kept = list(compress(range(len(words)), labels))
    parts = [_part_of_speech(words[i]) for i in kept]
    last = max((i for i in kept if not is_punctuation(words[i])), default=0)
    if _part_of_speech(words[last]) == "PREP" and not all(map(is_punctuation, words[last + 1 :])):
        return False
    verbs = [i for i, part in zip(kept, parts, strict=True) if part == "VERB"]
    if any(_joins(words[i:j]) and not _joins(compress(words[i:j], labels[i:j])) for i, j in pairwise(verbs)):
        return False
    clauses = [0, *(i for i in kept if words[i] == "что")]
    return all(_has_predicate(compress(words[i:], labels[i:])) or not _has_predicate(words[i:]) for i in clauses)


def _joins(words: Iterable[str]) -> bool:
    return any(word in {",", ";", ":", "-", "."} or _part_of_speech(word) == "CONJ" for word in words)


def _has_predicate(words: Iterable[str]) -> bool:
    """A dash stands for the verb "to be"."""
    return any(word == "-" or _part_of_speech(word) in _PREDICATES for word in words)


@lru_cache(maxsize=1 << 16)
def _part_of_speech(word: str) -> str | None:
    """None for a name outside the dictionary, as the guesser takes many for verbs."""
    if language_of([word]) != "ru":
        return None
    likeliest = readings(fold(word))[0]
    return str(likeliest.tag.POS) if likeliest.is_known or word.islower() else None
