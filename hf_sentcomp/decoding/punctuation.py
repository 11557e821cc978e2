"""Which commas, dashes and stops survive a compression."""

from collections.abc import Sequence

from hf_sentcomp.syntax.tree import Parse

_ARGUMENTS = frozenset(["nsubj", "csubj", "obj", "amod", "det", "compound"])
_ASIDES = frozenset(["acl", "acl:relcl", "appos"])
_AND = frozenset(["and", "or", "и", "или"])


def separator_owners(parse: Parse, is_word: Sequence[bool], separators: Sequence[int]) -> dict[int, list[int]]:
    """For each separator before the last word, the heads of the phrases that it sets off.

    A comma opens a phrase that follows its head, closes one that comes before it, and closes what another opened.
    """
    heads, relations = parse.heads, parse.relations
    owners: dict[int, list[int]] = {}
    opened: set[int] = set()
    for mark in separators:
        left = next((word for word in range(mark - 1, -1, -1) if is_word[word]), None)
        if left is None:
            owners[mark] = []
            continue
        ending, beginning = parse.path(left), parse.path(is_word.index(True, mark))
        while ending and beginning and ending[-1] == beginning[-1]:
            ending.pop()
            beginning.pop()
        found = [word for word in ending if word in opened and relations[word] not in _ARGUMENTS]
        if beginning and (heads[beginning[-1]] < mark or relations[beginning[-1]] not in _ARGUMENTS):
            opened.add(beginning[-1])
            leads_in = heads[beginning[-1]] > mark and ending and relations[ending[-1]] not in _ARGUMENTS
            if heads[beginning[-1]] < mark or not (found or leads_in):
                found.append(beginning[-1])
        if ending and heads[ending[-1]] > mark:
            is_copula = parse.words[mark] != "," and not found  # "Москва — столица"
            if relations[ending[-1]] not in _ARGUMENTS or is_copula:
                found.append(ending[-1])
        owners[mark] = found
    return owners


def surviving_separators(
    parse: Parse, is_word: Sequence[bool], owners: dict[int, list[int]], kept: Sequence[bool]
) -> list[int]:
    """Separators stay where no word beside them went. Where some did, one stays if it sets off a phrase that stays."""
    surviving: list[int] = []
    left, waiting, deleted = None, [], False
    for place, word in enumerate(is_word):
        if place in owners:
            waiting.append(place)
        elif word and not kept[place]:
            deleted = True
        elif word:
            if not deleted:
                surviving += waiting
            elif waiting and left is not None and not _joins_phrases(parse, place):
                owned = [mark for mark in waiting if any(kept[owner] for owner in owners[mark])]
                opened = [word for mark in surviving[-1:] for word in owners[mark] if word > mark and kept[word]]
                closes = any(parse.relations[word] in _ASIDES and word not in parse.path(place) for word in opened)
                surviving += _strongest(parse, owned or waiting[-1:] * closes)
            left, waiting, deleted = place, [], False
    return surviving


def _joins_phrases(parse: Parse, word: int) -> bool:
    """Whether `word` is an "and" that needs no comma, as it opens no clause."""
    return parse.words[word].lower() in _AND and not parse.dependents(parse.heads[word], "nsubj")


def _strongest(parse: Parse, marks: list[int]) -> list[int]:
    """The last of `marks` that is not a comma, or else the last."""
    return sorted(marks, key=lambda mark: parse.words[mark] != ",")[-1:]
