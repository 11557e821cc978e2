"""The words that make up a quantity, none of which is true without the others."""

from collections.abc import Iterator

from hf_sentcomp.decoding.cues import Cue, Cues
from hf_sentcomp.syntax.tree import Parse


def quantities(parse: Parse, cues: Cues) -> Iterator[range]:
    """Each number with its bound, its scale, and any number that it is linked to: "up to 5 or 6 per cent"."""
    numbers = cues.get(Cue.NUMBER)
    if not numbers:
        return
    ending = {
        cue: {span.stop: span.start for span in cues.get(cue, ())[::-1]} for cue in (Cue.BOUND, Cue.NUMBER_FILLER)
    }
    starting = {
        cue: {span.start: span.stop for span in sorted(cues.get(cue, ()), key=len)}
        for cue in (Cue.NUMBER, Cue.SCALE, Cue.NUMBER_LINK)
    }
    bounds, continuations = ending[Cue.BOUND], starting[Cue.NUMBER] | starting[Cue.SCALE]
    for number in numbers:
        start, stop = number.start, number.stop
        while (before := start if start in bounds else ending[Cue.NUMBER_FILLER].get(start)) in bounds:
            start = bounds[before]
        while True:
            linked = starting[Cue.NUMBER_LINK].get(stop, stop + (parse.words[stop : stop + 1] in (["-"], ["–"], ["/"])))
            if stop in continuations:
                stop = continuations[stop]
            elif linked in starting[Cue.NUMBER]:
                stop = linked
            elif parse.tags[stop : stop + 1] == ["NOUN"] and (
                stop + 1 in starting[Cue.SCALE] or starting[Cue.NUMBER_LINK].get(stop + 1) in starting[Cue.NUMBER]
            ):
                stop += 1  # "18 years or older", "6 cases in 100"
            else:
                break
        yield range(start, stop)
