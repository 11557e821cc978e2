"""The meaning rules: which words may not stay without which others.

Each rule ties words twice, by the parse and by their order, so that it survives a wrong parse.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from hf_sentcomp.decoding.cues import Cue, Cues
from hf_sentcomp.decoding.quantities import quantities
from hf_sentcomp.decoding.reach import climb, is_predicate, next_phrase, segment_after, segment_before
from hf_sentcomp.syntax.tree import ROOT, Parse

Tie = tuple[int, int]
"""A word, and a word that it needs."""

# Relations through which a cue on a word reaches that word's head: "not all" + "students".
_MINOR = frozenset(["advmod", "aux", "case", "cc", "cc:preconj", "cop", "det", "fixed", "mark", "nummod"])
_PARTICIPLE = ("amod", "VERB")  # "feigned deafness"
_PAST = re.compile(
    r"\w+ed|was|were|had|did|said|told|took|made|went|came|got|left|lost|won|fell|broke|\w+л[аои]?(?:с[ья])?",
    re.IGNORECASE,
)


def meaning_ties(parse: Parse, cues: Cues) -> Iterator[Tie]:
    for cue, rule in _RULES.items():
        for span in cues.get(cue, ()):
            if changed := list(rule(parse, span, cues)):
                yield from together(span)
                yield from ((word, span.start) for word in changed if word != ROOT)
    for span in cues.get(Cue.NEGATION, ()):
        yield from _negated(parse, span, cues)
    for span in (*cues.get(Cue.NEGATION, ()), *cues.get(Cue.PROHIBITION, ())):
        yield from ((span.start, word) for word in _restrictions(parse, span, cues))
    for span in (*cues.get(Cue.CONDITION, ()), *cues.get(Cue.CIRCUMSTANCE, ())):  # "in the event" + "of default"
        yield from ((span.start, word) for word in next_phrase(parse, span.stop))
    yield from _doubted_sources(parse, cues)
    yield from _exclusive(parse, cues)
    for span in quantities(parse, cues):
        yield from together(span)
        for condition in cues.get(Cue.CONDITION, ()):  # "if it lasts" + "more than three days"
            if span.start in segment_after(parse, condition.stop):
                yield condition.start, span.start


def together(words: Iterable[int]) -> Iterator[Tie]:
    """Ties that keep all of `words` or none."""
    for left, right in pairwise(words):
        yield left, right
        yield right, left


def _modified(parse: Parse, span: range, cues: Cues) -> Iterator[int]:
    """What "almost" or "fake" changes: its head, and the words up to the next content word."""
    yield from climb(parse, span, lambda word: parse.relations[word] in _MINOR)
    phrase = list(next_phrase(parse, span.stop))
    yield from phrase
    if phrase and "".join(parse.words[phrase[-1] + 1 : phrase[-1] + 2]).lower() in ("or", "или"):
        yield from next_phrase(parse, phrase[-1] + 1)  # "without food or water"


def _predicated(parse: Parse, span: range, cues: Cues) -> Iterator[int]:
    """What "not" changes: as `_modified`, with the auxiliary before it, the verb after it, and verbs joined to them."""
    changed = list(_modified(parse, span, cues))
    if span.start and parse.tags[span.start - 1] == "AUX":
        changed.append(span.start - 1)
    # "did not, however, sign"
    aside = segment_after(parse, span.stop + 1).stop + 1 if not segment_after(parse, span.stop) else span.stop
    for start in {span.stop, aside}:
        changed += [word for word in segment_after(parse, start)[:4] if parse.tags[word] == "VERB"][:1]
    yield from changed
    for word, head in enumerate(parse.heads):
        if parse.relations[word] == "conj" and head in changed and not is_predicate(parse, word):
            yield word


def _modal(parse: Parse, span: range, cues: Cues) -> Iterator[int]:
    is_noun = parse.tags[span.start] in ("NOUN", "PROPN")  # "in May", "a can"
    if not is_noun or {"VERB", "AUX"} & set(parse.tags[span.stop : span.stop + 2]):
        yield from _predicated(parse, span, cues)


def _clause(parse: Parse, span: range, cues: Cues) -> Iterator[int]:
    """What "nobody" or "allegedly" changes: its whole clause, wherever in it the cue stands."""
    yield from _predicated(parse, span, cues)
    yield from climb(parse, span, lambda word: not is_predicate(parse, word))
    if not segment_after(parse, span.stop) and not segment_before(parse, span.start):  # ", perhaps,"
        after, before = range(span.stop, len(parse.words)), range(span.start - 1, -1, -1)
        yield from [word for word in (*after, *before) if parse.tags[word] == "VERB"][:1]


def _sentence(parse: Parse, span: range, cues: Cues) -> Iterator[int]:
    yield from _clause(parse, span, cues)
    yield parse.heads.index(ROOT)


def _governed(parse: Parse, span: range, cues: Cues) -> Iterator[int]:
    """What "deny" governs: the words after it, on past a comma into a "that" clause; or, as an aside, its head."""
    openers = {opener.start for opener in cues.get(Cue.COMPLEMENTIZER, ())}
    above = set(parse.path(span.start))
    segment, opened = segment_after(parse, span.stop), False
    for word in segment:
        opened = opened or word in openers
        if word in above and not opened:  # "a man accused of theft | was freed"
            break
        if parse.tags[word] != "AUX":
            yield word
    while segment.stop + 1 in openers:
        segment = segment_after(parse, segment.stop + 1)
        yield from segment
    for word in span:
        if (
            parse.relations[word] in ("parataxis", "discourse")
            or (parse.relations[word], parse.tags[word]) == _PARTICIPLE
        ):
            yield parse.heads[word]
    if not segment_before(parse, span.start) and not segment_after(parse, span.stop):  # ", сомнительно,"
        yield parse.heads.index(ROOT)
    yield from _around_aside(parse, span, range(segment_before(parse, span.start).start, segment.stop))
    yield from _judged_clause(parse, span, openers)


def _around_aside(parse: Parse, span: range, aside: range) -> Iterator[int]:
    """The sentence in which a few words are set off: "He fled, the police suspect." "He, they allege, fled." """
    is_verb = parse.tags[span.start] == "VERB" and parse.relations[span.start] not in ("conj", "advcl")
    if not (is_verb and aside.start and len(aside) < 6):
        return
    if aside.stop >= len(parse.words) - 1:
        yield from range(aside.start)
    elif aside.stop == span.stop and parse.words[aside.start].lower() not in ("who", "which"):
        yield from [word for word in segment_after(parse, aside.stop + 1) if parse.tags[word] == "VERB"][:1]


def _judged_clause(parse: Parse, span: range, openers: set[int]) -> Iterator[int]:
    """A clause that comes before its verdict: "reports that it had closed were dismissed"."""
    if (span.start and parse.tags[span.start - 1] == "AUX") or not segment_after(parse, span.stop):
        for opener in openers:
            after_noun = "NOUN" in parse.tags[max(opener - 2, 0) : opener]
            if opener < span.start and after_noun and parse.tags[opener] == "SCONJ":
                yield from range(opener, span.start)


def _conditioned(parse: Parse, span: range, cues: Cues) -> Iterator[int]:
    """What "if" changes: its own clause, and the clause that it follows or, failing that, the whole sentence."""
    tag, head = parse.tags[span.start], parse.heads[span.start]
    if (tag == "VERB" and parse.dependents(span.start, "nsubj")) or (tag == "ADV" and parse.relations[head] == "amod"):
        return  # "they provided food", "an otherwise quiet day"
    before = segment_before(parse, span.start)
    yield from (*before, *segment_after(parse, span.stop))
    yield from climb(parse, span, lambda word: parse.relations[word] in {*_MINOR, "advcl", "obl", "nmod"})
    if not any(parse.tags[word] == "VERB" for word in before):
        yield parse.heads.index(ROOT)


def _circumstantial(parse: Parse, span: range, cues: Cues) -> Iterator[int]:
    """ "Stop when it rings" sets a condition. "We stopped when it rang" only says when."""
    clause, following = parse.heads[span.start], "".join(parse.words[span.stop : span.stop + 1]).lower()
    if clause == ROOT or parse.relations[clause] in ("acl:relcl", "ccomp", "root", "nmod") or following == "этом":
        return
    verbs = (min(parse.dependents(verb, "aux", "cop"), default=verb) for verb in (clause, parse.heads.index(ROOT)))
    if not any(_PAST.fullmatch(parse.words[verb]) for verb in verbs):
        yield from _conditioned(parse, span, cues)


def _inverted(parse: Parse, span: range, cues: Cues) -> Iterator[int]:
    """ "Had we known" is a condition, and "we had known" is not."""
    head = parse.heads[span.start]
    opens = span.start == 0 or (head != ROOT and parse.relations[head] == "advcl")
    if opens and span.stop < len(parse.words) and parse.tags[span.stop] not in ("VERB", "AUX", "ADV", "PART"):
        yield from _conditioned(parse, span, cues)


_RULES: dict[Cue, Callable[[Parse, range, Cues], Iterable[int]]] = {
    Cue.NEGATION: _predicated,
    Cue.NEGATIVE: _clause,
    Cue.MODAL: _modal,
    Cue.HEDGE: _clause,
    Cue.ASIDE: _sentence,
    Cue.MODIFIER: _modified,
    Cue.GOVERNOR: _governed,
    Cue.CONDITION: _conditioned,
    Cue.CIRCUMSTANCE: _circumstantial,
    Cue.INVERSION: _inverted,
}
MEANING_CUES = frozenset(_RULES)


def _negated(parse: Parse, span: range, cues: Cues) -> Iterator[Tie]:
    """A negation needs its focus: "not fully paid" and "not paid until May" do not mean "not paid"."""
    after = segment_after(parse, span.stop)
    limits = [limit.start for limit in cues.get(Cue.LIMIT, ()) if limit.start in after or limit.stop == span.start]
    for word in (*after[:1], *limits):
        yield span.start, word


def _restrictions(parse: Parse, span: range, cues: Cues) -> Iterator[int]:
    """The circumstances that narrow what is denied: "do not take it with alcohol" does not mean "do not take it"."""
    restrictors = {restrictor.start for restrictor in cues.get(Cue.RESTRICTOR, ())}
    found = []
    for word in segment_after(parse, span.stop):
        head, relation = parse.heads[word], parse.relations[word]
        if head > word and relation in ("case", "mark") and (word in restrictors or parse.relations[head] == "obl"):
            found.append(head)
        if relation in ("cc", "mark") and parse.dependents(head, "nsubj"):
            break  # another clause begins
    denied = {span.start, parse.heads[span.start]}
    for word in restrictors:  # "with alcohol, it must not be taken"
        noun = parse.heads[word]
        if word < span.start and parse.relations[word] == "case" and parse.relations[noun] == "obl":
            verb = parse.heads[noun]
            if verb in denied or (parse.relations[verb] in ("xcomp", "csubj") and parse.heads[verb] in denied):
                found.append(noun)
    for noun in found:  # and "in hot weather" is not "in weather"
        yield from (noun, *parse.dependents(noun, "amod", "compound")[-1:])


def _exclusive(parse: Parse, cues: Cues) -> Iterator[Tie]:
    """ "We only admit visitors who have booked" does not mean "we only admit visitors"."""
    for span in cues.get(Cue.MODIFIER, ()):
        if parse.words[span.start].lower() in ("only", "только", "лишь"):
            near = segment_after(parse, span.stop)[:4]
            yield from ((span.start, clause) for noun in near for clause in parse.dependents(noun, "acl", "acl:relcl"))


def _doubted_sources(parse: Parse, cues: Cues) -> Iterator[Tie]:
    """An attribution may go, but not "according to a rumour"."""
    for source in cues.get(Cue.ATTRIBUTION, ()):
        if not segment_before(parse, source.start):
            aside = segment_after(parse, source.stop)[:4]
            doubts = (*cues.get(Cue.GOVERNOR, ()), *cues.get(Cue.MODIFIER, ()))
            yield from ((parse.heads.index(ROOT), doubt.start) for doubt in doubts if doubt.start in aside)
