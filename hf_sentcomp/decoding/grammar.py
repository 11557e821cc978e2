"""The grammar rules: which dependents a word cannot do without."""

import re
from collections.abc import Iterator, Sequence

from hf_sentcomp.decoding.cues import Cue, Cues
from hf_sentcomp.decoding.meaning import Tie
from hf_sentcomp.syntax.tree import ROOT, Parse
from hf_sentcomp.text.words import is_punctuation

# A phrase is broken without these.
_PHRASE = frozenset(["aux", "case", "cc", "compound:prt", "cop", "fixed", "goeswith", "mark", "nummod"])
# A clause is incomplete without these. Only a cap that leaves no other way cuts them, at this loss of value.
CLAUSE = {
    **{"nsubj": 3.0, "csubj": 2.0, "xcomp": 2.0, "ccomp": 2.0, "obj": 1.5},
    **{"expl": 1.0, "det": 0.3, "nmod:poss": 0.3},
}
_LEANING = frozenset(["case", "cc", "det", "mark", "nmod:poss"])
_MODIFIERS = ("acl", "acl:relcl", "amod", "compound", "nmod", "nmod:poss", "nummod", "obl")
_PARTICLES = frozenset(["away", "back", "down", "off", "out", "up"])
_COMPLEMENTS = ("obj", "iobj", "obl", "obl:agent", "xcomp", "ccomp", "advcl")
_CLITICS = frozenset(["'s", "’s", "n't", "n’t", "'re", "'ve", "'ll", "'d", "'m", "же"])
_PLURAL_VERB = re.compile(r"are|were|have|\w+(?:ли|[уюая]т|[нт]ы)(?:с[ья])?", re.IGNORECASE)


def needed_by_head(parse: Parse) -> tuple[list[bool], list[bool]]:
    """For each word, whether its head's phrase needs it, and whether its head's phrase or clause does."""
    phrase = [
        relation in _PHRASE or (relation == "flat" and head < word)  # a first name needs the surname
        for word, (head, relation) in enumerate(zip(parse.heads, parse.relations, strict=True))
    ]
    if parse.relations[0] == "cc":  # "But ..." joins nothing within the sentence
        phrase[0] = False
    for word, relation in enumerate(parse.relations):
        if relation == "mark" and word and parse.words[word].lower() == "that":  # "said that he left", "said he left"
            clause = parse.heads[word]
            follows_verb = parse.heads[clause] == word - 1 and parse.tags[word - 1] == "VERB"
            plain_subject = {"DET", "PRON", "PROPN"} & {*parse.tags[word + 1 : word + 2]}  # not "denied prices fell"
            phrase[word] = not (follows_verb and plain_subject and parse.dependents(clause, "nsubj"))
    return phrase, [needed or relation in CLAUSE for needed, relation in zip(phrase, parse.relations, strict=True)]


def phrase_ties(parse: Parse, cues: Cues) -> Iterator[Tie]:
    """Whatever the parse, no preposition, article or clitic is left on its own."""
    words, _, heads, relations = parse
    for span in cues.get(Cue.FUNCTION, ()):
        word, head = span.start, heads[span.start]
        leans = head > word and relations[word] in _LEANING and not {"—", "–", ":", ";"} & {*words[word:head]}
        if not leans and relations[word] != "compound:prt":
            following = (other for other in range(word + 1, len(words))[:2] if not is_punctuation(words[other]))
            yield word, next(following, word)
    for word, text in enumerate(words):
        if text in _CLITICS and word:
            yield from ((word, word - 1), (word - 1, word))
        elif text.lower() in _PARTICLES and heads[word] == word - 1 and relations[word] == "advmod":  # "going out"
            yield word - 1, word


def clause_ties(parse: Parse, given_head: Sequence[float], cues: Cues) -> Iterator[Tie]:
    """What a complete sentence needs beyond the relations of `CLAUSE`."""
    for span in cues.get(Cue.QUESTION, ()):
        for word in parse.path(span.start)[1:]:  # up to its clause: "the house in front of which we met"
            yield word, span.start
            if parse.relations[word] not in ("nmod", "obl", "obj", "advmod", "xcomp"):
                break
    for word, relations in _needing_one_of(parse, cues):
        if dependents := parse.dependents(word, *relations):
            yield word, max(dependents, key=given_head.__getitem__)
    for word, relation in enumerate(parse.relations):
        if relation == "conj" and _makes_subject_plural(parse, word):
            yield parse.heads[word], word


def _needing_one_of(parse: Parse, cues: Cues) -> Iterator[tuple[int, Sequence[str]]]:
    for span in cues.get(Cue.INCOMPLETE, ()):
        yield span.start, _MODIFIERS
    for word, (tag, relation) in enumerate(zip(parse.tags, parse.relations, strict=True)):
        if tag == "VERB" and relation in ("acl", "acl:relcl", "advcl", "parataxis"):  # "a boat belonging"
            yield word, _COMPLEMENTS
        elif relation == "cop" and parse.tags[parse.heads[word]] == "NOUN":  # "it is a risky plan"
            yield parse.heads[word], _MODIFIERS


def _makes_subject_plural(parse: Parse, conjunct: int) -> bool:
    """ "A cat and a dog are" cannot become "A cat are"."""
    first = parse.heads[conjunct]
    subject = parse.heads[first] if first != ROOT and parse.relations[first] == "appos" else first
    if subject == ROOT or parse.relations[subject] != "nsubj":
        return False
    is_plural = parse.tags[first] == "NOUN" and parse.words[first].lower().endswith(("s", "men", "people", "ы", "и"))
    verb = min(parse.dependents(parse.heads[subject], "aux", "cop"), default=parse.heads[subject])
    return not is_plural and _PLURAL_VERB.fullmatch(parse.words[verb]) is not None
