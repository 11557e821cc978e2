"""How far a word reaches: up the tree, and along the sentence."""

from collections.abc import Callable, Iterator

from hf_sentcomp.syntax.tree import ROOT, Parse

_CLAUSAL = frozenset(["acl", "acl:relcl", "advcl", "ccomp", "csubj", "root"])
_CONTENT = frozenset(["ADJ", "NOUN", "NUM", "PROPN", "VERB"])
_BREAKS = frozenset([",", ";", ":", "—", "–", "-", "--", "(", ")", ".", "!", "?"])


def climb(parse: Parse, span: range, passes: Callable[[int], bool]) -> Iterator[int]:
    """The head of each word in `span`, and then the head of each head that `passes`."""
    for word in span:
        if is_predicate(parse, word):  # as "нет" is
            yield word
            continue
        yield (word := parse.heads[word])
        while word != ROOT and passes(word):
            yield (word := parse.heads[word])


def is_predicate(parse: Parse, word: int) -> bool:
    relation = parse.relations[word]
    return relation in _CLAUSAL or (relation in ("conj", "parataxis") and bool(parse.dependents(word, "nsubj")))


def next_phrase(parse: Parse, start: int) -> Iterator[int]:
    """The words from `start` up to and with the first content word, or the noun that it describes."""
    for word in segment_after(parse, start):
        yield word
        if parse.tags[word] in _CONTENT and parse.tags[word : word + 2] != ["ADJ", "NOUN"]:
            break


def segment_after(parse: Parse, start: int) -> range:
    """The words from `start` up to the next comma or stop."""
    stop = start
    while stop < len(parse.words) and parse.words[stop] not in _BREAKS:
        stop += 1
    return range(start, stop)


def segment_before(parse: Parse, stop: int) -> range:
    start = stop
    while start and parse.words[start - 1] not in _BREAKS:
        start -= 1
    return range(start, stop)
