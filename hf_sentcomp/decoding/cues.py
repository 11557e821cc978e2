"""Finding the words of the lexicons in a sentence."""

import tomllib
from collections.abc import Sequence
from enum import StrEnum, auto
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from pathlib import Path

from hf_sentcomp.text.words import fold


class Cue(StrEnum):
    """The lists in lexicons/*.toml."""

    NEGATION = auto()  # not
    NEGATIVE = auto()  # nobody: negates its whole clause from inside a phrase
    MODAL = auto()  # may
    HEDGE = auto()  # allegedly: weakens its whole clause
    ASIDE = auto()  # as far as I know: weakens the whole sentence
    MODIFIER = auto()  # almost, fake: changes the word that it modifies
    GOVERNOR = auto()  # deny, hope: what follows it is not asserted
    CONDITION = auto()  # unless
    CIRCUMSTANCE = auto()  # when: a condition, unless the sentence is about the past
    INVERSION = auto()  # had: a condition when it opens its clause
    LIMIT = auto()  # until: says how far a negation reaches
    PROHIBITION = auto()  # avoid: like a negation, it says more once its circumstances are gone
    RESTRICTOR = auto()  # with: a preposition that narrows a negation even where it hangs on a noun
    REPORTING = auto()  # say: the clause that it reports may stand alone
    ATTRIBUTION = auto()  # according to: a doubt in such an aside is a doubt of the whole sentence
    COMPLEMENTIZER = auto()  # that: carries a governor's reach past a comma
    NUMBER = auto()  # twelve
    BOUND = auto()  # fewer than: before a number
    SCALE = auto()  # per cent, or more: after a number
    NUMBER_LINK = auto()  # out of: between two numbers
    NUMBER_FILLER = auto()  # a: between a bound and its number
    QUESTION = auto()  # why
    FUNCTION = auto()  # of: cannot end a phrase
    INCOMPLETE = auto()  # week, depend: says nothing without one of its dependents


Cues = dict[Cue, list[range]]
_Entry = tuple[Cue, tuple[str, ...]]


def find_cues(words: Sequence[str]) -> Cues:
    """Where each kind of cue occurs in `words`, in order. Matches may overlap."""
    found: Cues = {}
    for start, word in enumerate(words):
        for cue, rest in _entries_from(word):
            end = start + 1 + len(rest)
            if not rest or (end <= len(words) and all(map(_matches, words[start + 1 : end], rest))):
                found.setdefault(cue, []).append(range(start, end))
    return found


@lru_cache(maxsize=1 << 16)
def _entries_from(word: str) -> tuple[_Entry, ...]:
    """The entries whose first word is `word`, each with the rest of its phrase."""
    form, lexicon = _form(word[:40]), _lexicon()
    keys = [
        form,
        *(form[:cut] + "*" for cut in range(3, len(form) + 1)),
        *("*" + form[cut:] for cut in range(len(form))),
    ]
    entries = [entry for key in keys for entry in lexicon.get(key, ())]
    if form.lstrip("$£€₽¥us+-−±~≈<>≤≥.")[:1].isdigit():
        entries.append((Cue.NUMBER, ()))
    return tuple(dict.fromkeys(entries))


@lru_cache(maxsize=1 << 14)
def _matches(word: str, pattern: str) -> bool:
    return word[:1].isalnum() and fnmatchcase(_form(word), pattern)


def _form(word: str) -> str:
    return fold(word).translate({0x2BC: "'", 0x2018: "'", 0x301: None, 0xAD: None, 0x200B: None, 0x2011: "-"})


@cache
def _lexicon() -> dict[str, list[_Entry]]:
    """Both languages in one table: their scripts keep them apart, and a sentence may mix them."""
    lexicon: dict[str, list[_Entry]] = {}
    for path in sorted(Path(__file__).with_name("lexicons").glob("*.toml")):
        for name, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
            for first, *rest in map(str.split, entries.split(",")):
                lexicon.setdefault(first, []).append((Cue(name), tuple(rest)))
    return lexicon
