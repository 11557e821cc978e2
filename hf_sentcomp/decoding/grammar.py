"""The grammar rules: which dependents a word cannot do without."""

from collections.abc import Iterator, Sequence

from hf_sentcomp.decoding.cues import Cue, Cues
from hf_sentcomp.decoding.meaning import Tie
from hf_sentcomp.syntax.tree import Parse

# A phrase is broken without these.
_PHRASE = frozenset(["aux", "case", "cc", "compound:prt", "cop", "fixed", "goeswith", "mark", "nummod"])
# A clause is incomplete without these. Only a cap that leaves no other way cuts them, at this loss of value.
CLAUSE = {"det": 0.3, "nmod:poss": 0.3, "expl": 1.0, "nsubj": 3.0, "csubj": 2.0, "obj": 1.5, "xcomp": 2.0, "ccomp": 2.0}
_LEANING = frozenset(["case", "cc", "det", "mark", "nmod:poss"])
_MODIFIERS = frozenset(["acl", "acl:relcl", "amod", "appos", "compound", "nmod", "nmod:poss", "nummod"])
_CLITICS = frozenset(["'s", "’s", "n't", "n’t", "'re", "'ve", "'ll", "'d", "'m"])


def needed_by_head(parse: Parse) -> tuple[list[bool], list[bool]]:
    """For each word, whether its head's phrase needs it, and whether its head's phrase or clause does."""
    phrase = [
        relation in _PHRASE or (relation == "flat" and head < word)  # a first name needs the surname
        for word, (head, relation) in enumerate(zip(parse.heads, parse.relations, strict=True))
    ]
    return phrase, [needed or relation in CLAUSE for needed, relation in zip(phrase, parse.relations, strict=True)]


def grammar_ties(parse: Parse, given_head: Sequence[float], cues: Cues) -> Iterator[Tie]:
    """Beyond the relations: no preposition, article, clitic or empty noun is left on its own."""
    words, _, heads, relations = parse
    for span in cues.get(Cue.FUNCTION, ()):
        word = span.start
        leans_right = heads[word] > word and relations[word] in _LEANING
        if not leans_right and relations[word] != "compound:prt" and word + 1 < len(words):
            yield word, word + 1
    for span in cues.get(Cue.QUESTION, ()):
        for word in parse.path(span.start)[1:]:  # up to its clause: "the house in front of which we met"
            yield word, span.start
            if relations[word] not in ("nmod", "obl", "obj", "advmod", "xcomp"):
                break
    for span in cues.get(Cue.INCOMPLETE, ()):
        if modifiers := parse.dependents(span.start, *_MODIFIERS):
            yield span.start, max(modifiers, key=given_head.__getitem__)
    for word, text in enumerate(words):
        if text in _CLITICS and word:
            yield from ((word, word - 1), (word - 1, word))
