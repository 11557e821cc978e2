"""The grammar rules: which dependents a word cannot do without, and which may take their head's place."""

from collections.abc import Iterator, Sequence

from hf_sentcomp.decoding.cues import Cue, Cues
from hf_sentcomp.decoding.meaning import MEANING_CUES, Tie
from hf_sentcomp.syntax.tree import ROOT, Parse

# A phrase is broken without these.
_PHRASE = frozenset(["aux", "case", "cc", "compound:prt", "cop", "fixed", "goeswith", "mark", "nummod"])
# A clause is incomplete without these. Only a cap that leaves no other way cuts them, at this loss of value.
CLAUSE = {"det": 0.3, "nmod:poss": 0.3, "expl": 1.0, "nsubj": 3.0, "csubj": 2.0, "obj": 1.5, "xcomp": 2.0, "ccomp": 2.0}
_FUNCTION_TAGS = frozenset(["ADP", "CCONJ", "DET", "SCONJ"])
_CLITICS = frozenset(["'s", "’s", "n't", "n’t", "'re", "'ve", "'ll", "'d", "'m"])
# What a new head takes over from the old one, unless it has its own.
_SHARED = frozenset(["aux", "case", "cc", "cop", "expl", "mark", "nsubj"])
_MARGIN = 0.15


def needed_by_head(parse: Parse) -> tuple[list[bool], list[bool]]:
    """For each word, whether its head's phrase needs it, and whether its head's phrase or clause does."""
    phrase = [relation in _PHRASE for relation in parse.relations]
    clause = [
        needed or (relation in CLAUSE and (relation != "nmod:poss" or tag == "PRON"))
        for needed, relation, tag in zip(phrase, parse.relations, parse.tags, strict=True)
    ]
    return phrase, clause


def grammar_ties(parse: Parse, cues: Cues) -> Iterator[Tie]:
    """Ties that hold even if the parse is wrong: no preposition, article or clitic is left on its own."""
    words, tags, heads, relations = parse
    for span in cues.get(Cue.FUNCTION, ()):
        word = span.start
        leans_right = heads[word] > word and tags[word] in _FUNCTION_TAGS
        if not leans_right and relations[word] != "compound:prt" and word + 1 < len(words):
            yield word, word + 1
    for span in cues.get(Cue.QUESTION, ()):
        if heads[span.start] != ROOT:
            yield heads[span.start], span.start
    for word, text in enumerate(words):
        if text in _CLITICS and word:
            yield from ((word, word - 1), (word - 1, word))


def restructure(parse: Parse, keep: Sequence[float], cues: Cues) -> Parse:
    """Turn round the edges whose dependent may stay without its head, so that every compression is a rooted subtree.

    A reported clause goes above "she said". A name, or the later part of a coordination, goes above its head where the
    model prefers it: "the boxer José Aldo" can then become "Aldo".
    """
    result = parse
    for word, relation in enumerate(parse.relations):
        head = result.heads[word]
        if relation not in ("ccomp", "flat", "appos", "conj", "parataxis") or head == ROOT:
            continue
        if relation == "ccomp":
            if result.heads[head] == ROOT and _only_reports(result, head, word, cues):
                result = _raise_clause(result, word)
        elif keep[word] > keep[head] + _MARGIN and (relation == "flat" or not _is_changed(result, head, cues)):
            result = _raise(result, word)
    return result


def _only_reports(parse: Parse, verb: int, clause: int, cues: Cues) -> bool:
    """Whether `verb` passes on its `clause` as a statement: "said that", but not "never said" or "told me why"."""
    openers = [word for word, head in enumerate(parse.heads) if head == clause and parse.relations[word] == "mark"]
    return (
        range(verb, verb + 1) in cues.get(Cue.REPORTING, ())
        and all(parse.words[word].lower() in ("that", "что") for word in openers)
        and not any(verb < span.start <= verb + 3 for span in cues.get(Cue.QUESTION, ()))
        and not _is_changed(parse, verb, cues)
        and parse.words[-1] != "?"
    )


def _is_changed(parse: Parse, word: int, cues: Cues) -> bool:
    """Whether `word` is a meaning cue or has one as its dependent."""
    return any(word in span or parse.heads[span.start] == word for cue in MEANING_CUES for span in cues.get(cue, ()))


def _raise_clause(parse: Parse, clause: int) -> Parse:
    heads, relations = list(parse.heads), list(parse.relations)
    verb = heads[clause]
    for word, head in enumerate(parse.heads):
        if head == clause and relations[word] == "mark":
            heads[word] = verb
    heads[clause], relations[clause], heads[verb], relations[verb] = ROOT, "root", clause, "parataxis"
    return parse._replace(heads=heads, relations=relations)


def _raise(parse: Parse, word: int) -> Parse:
    heads, relations = list(parse.heads), list(parse.relations)
    old, relation = heads[word], relations[word]
    own = {relations[child]: child for child, head in enumerate(heads) if head == word}
    if relation == "parataxis" or (relation == "conj" and "nsubj" in own):
        shared = {"cc", "mark"}
    else:
        shared = _SHARED - (own.keys() - {"cc"}) - ({"aux", "cop"} if own.keys() & {"aux", "cop"} else set())
    for child, head in enumerate(parse.heads):
        later = child > word and relations[child] == relation
        if head == old and (relation == "flat" or later or relations[child] in shared):
            heads[child] = word
        elif head == word and relations[child] == "cc":  # "and" now stays only if both parts do
            heads[child] = old
    heads[word], relations[word], heads[old], relations[old] = parse.heads[old], relations[old], word, relation
    return parse._replace(heads=heads, relations=relations)
