"""Turning round the edges whose dependent may stay without its head, so that every compression is a rooted subtree."""

from collections.abc import Sequence

from hf_sentcomp.decoding.cues import Cue, Cues
from hf_sentcomp.decoding.meaning import MEANING_CUES
from hf_sentcomp.syntax.tree import ROOT, Parse

_EQUALS = frozenset(["appos", "conj", "flat", "parataxis"])
# What a new head takes over from the old one, unless it has its own.
_SHARED = frozenset(["aux", "case", "cc", "cop", "expl", "mark", "nsubj"])
_PRONOUNS = frozenset("he she it they his her its their он она они".split())  # noqa: SIM905
_CLAUSES = frozenset(["acl", "acl:relcl", "advcl", "ccomp", "conj", "csubj", "parataxis"])
_BE = frozenset(["is", "are", "was", "were", "be", "been", "being"])
_MARGIN = 0.1
_NAMED = 0.15  # a speaker with this keep score is worth naming


def repair_names(parse: Parse) -> Parse:
    """Mend two faults of parsers on "the former harbour master Ana Ruiz", which would let half of it go.

    A part of a name hangs on a distant word instead of its neighbour, or the name is a second subject beside its title.
    """
    heads, relations = list(parse.heads), list(parse.relations)
    subjects: dict[int, int] = {}
    for word, tag in enumerate(parse.tags):
        head = heads[word]
        if relations[word] == "nsubj" and subjects.setdefault(head, word) != word and tag == "PROPN":
            heads[word], relations[word] = subjects[head], "appos"
        elif relations[word] == "flat" and 0 <= head < word - 1 and tag == parse.tags[word - 1] == "PROPN":
            apart = any(other in ("CCONJ", "PUNCT") for other in parse.tags[head:word])
            if apart and word not in parse._replace(heads=heads).path(word - 1) and relations[word - 1] != "punct":
                heads[word] = word - 1
    return parse._replace(heads=heads, relations=relations)


def without_reporting_verbs(parse: Parse, cues: Cues) -> Cues:
    """ "The reported theft" and "it is reported that" are hedges, but "the Times reported" only names a source."""
    sourced = [
        span
        for span in cues.get(Cue.REPORTING, ())
        if any(parse.words[word].lower() != "it" for word in parse.dependents(span.start, "nsubj"))
        and not any(parse.words[word].lower() in _BE for word in parse.dependents(span.start, "aux"))
    ]
    return cues | {Cue.MODIFIER: [span for span in cues.get(Cue.MODIFIER, ()) if span not in sourced]}


def restructure(parse: Parse, keep: Sequence[float], cues: Cues) -> Parse:
    """A reported clause goes above "she said". A name, or the later part of a coordination, goes above its head if its
    `keep` score is the higher: "the painter Ana Ruiz" can then become "Ruiz".
    """
    for word, relation in enumerate(parse.relations):
        if relation in ("ccomp", "csubj", "acl") and _may_stand_alone(parse, word, keep, cues):
            parse = _raise_clause(parse, word)
        while parse.relations[word] in _EQUALS and (head := parse.heads[word]) != ROOT:
            if keep[word] < keep[head] + _MARGIN or (parse.tags[word] != "PROPN" and _is_changed(parse, head, cues)):
                break
            parse = _raise(parse, word)
    return parse


def _may_stand_alone(parse: Parse, clause: int, keep: Sequence[float], cues: Cues) -> bool:
    """Whether `clause` is passed on as a statement: after "said that", but not "never said" or "told me why"."""
    above = parse.path(clause)[1:]
    if not above or Cue.REPORTING not in cues or parse.words[-1] == "?":
        return False
    verb = above[1] if parse.tags[above[0]] == "PRON" and above[1:] else above[0]  # "известно о том, что"
    openers = [parse.words[word].lower() for word in parse.dependents(clause, "mark")]
    if parse.dependents(clause, "nsubj") and parse.dependents(clause, "aux", "cop") and "to" in openers:
        openers.remove("to")  # "Britain is to host it"
    if (
        not any(verb in span for span in cues[Cue.REPORTING])
        or openers not in (["that"], ["что"], *([[]] if parse.relations[clause] != "acl" else []))
        or any(verb < span.start <= verb + 3 for span in cues.get(Cue.QUESTION, ()))
        or any(_is_changed(parse, word, cues) for word in above)
        or any(parse.dependents(other, "mark") for other in parse.dependents(clause, "conj"))  # "... and that"
    ):
        return False
    if len(above) > 1:
        return keep[clause] > keep[above[-1]] + _MARGIN
    # "Acme said it would move" should not lose the only word that says who "it" is.
    subjects = parse.dependents(clause, "nsubj")
    openings = [*subjects, *(owner for subject in subjects for owner in parse.dependents(subject, "nmod:poss"))]
    refers_back = not subjects or any(parse.words[word].lower() in _PRONOUNS for word in openings)
    speakers = {*parse.dependents(verb, "nsubj")}
    return not (
        refers_back and any(score > _NAMED and speakers & {*parse.path(word)} for word, score in enumerate(keep))
    )


def _is_changed(parse: Parse, word: int, cues: Cues) -> bool:
    """Whether `word` is a meaning cue, or has one as a dependent that is not a clause of its own."""
    return any(
        word in span or (parse.heads[span.start] == word and parse.relations[span.start] not in _CLAUSES)
        for cue in MEANING_CUES
        for span in cues.get(cue, ())
    )


def _raise_clause(parse: Parse, clause: int) -> Parse:
    """What led to the clause becomes one optional piece, from the old root down to "that"."""
    heads, relations = list(parse.heads), list(parse.relations)
    *between, root = above = parse.path(clause)[1:]
    for opener in parse.dependents(clause, "mark"):
        heads[opener] = above[0]
    for word in between:
        relations[word] = "fixed"
    heads[clause], relations[clause], heads[root], relations[root] = ROOT, "root", clause, "parataxis"
    return parse._replace(heads=heads, relations=relations)


def _raise(parse: Parse, word: int) -> Parse:
    heads, relations = list(parse.heads), list(parse.relations)
    old, relation = heads[word], relations[word]
    own = {relations[child] for child, head in enumerate(heads) if head == word}
    if relation == "parataxis" or (relation == "conj" and "nsubj" in own):
        shared = {"cc", "mark"}
    else:
        shared = {*_SHARED} - (own - {"cc"}) - ({"aux", "cop"} if own & {"aux", "cop"} else set())
    for child, head in enumerate(parse.heads):
        later = child > word and relations[child] == relation
        if head == old and (relation == "flat" or later or relations[child] in shared):
            heads[child] = word
        elif head == word and relations[child] == "cc":  # "and" now stays only if both parts do
            heads[child] = old
    heads[word], relations[word], heads[old], relations[old] = parse.heads[old], relations[old], word, relation
    return parse._replace(heads=heads, relations=relations)
