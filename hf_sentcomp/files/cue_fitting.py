"""Shorten the subtitle cues that are too fast or too wide, reading each sentence whole."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise

from hf_sentcomp.compressor import Compressor
from hf_sentcomp.files.cue_layout import has_split_words, longest_line, starts_turn, turns_of, visible, wrap
from hf_sentcomp.files.subtitles import Cue

# Automatic captions have no full stops, so a silence or sheer length has to end a sentence too.
_MAX_PAUSE_MS = 3000
_MAX_CUES = 12
_SENTENCE_END = re.compile(r"""[.!?…♪\])]["'»”’]*$""")
_ELLIPSES = ("...", "…")

Budgets = Sequence[int | None]
"""The characters allowed to the words of each turn of a cue. None leaves a turn as it is."""


@dataclass(frozen=True)
class CueLimits:
    """Characters a second and characters a line. Spaces and line breaks count; tags do not."""

    max_cps: float | None = None
    max_line_length: int | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None and not 0 < value < math.inf:
                raise ValueError(f"{name} must be a positive number, not {value}")

    def max_chars(self, cue: Cue) -> float:
        return math.floor(self.max_cps * (cue.end - cue.start) / 1000) if self.max_cps else math.inf

    def excess(self, cue: Cue, text: str) -> str | None:
        """How `text` would break the limits in the time of `cue`, if it would."""
        length, width = len(visible(text)), longest_line(text)
        if length and length > self.max_chars(cue):
            return f"{length} characters in {(cue.end - cue.start) / 1000:g} s"
        if self.max_line_length and width > self.max_line_length:
            return f"a line of {width} characters"
        return None


def passages(cues: Iterable[Cue]) -> Iterator[list[Cue]]:
    """Runs of cues that no sentence crosses the ends of."""
    passage: list[Cue] = []
    for cue in cues:
        if passage and (len(passage) == _MAX_CUES or not _continues(passage[-1], cue)):
            yield passage
            passage = []
        passage.append(cue)
    if passage:
        yield passage


def fit_passage(passage: Sequence[Cue], limits: CueLimits, compressor: Compressor) -> dict[Cue, str]:
    """New text for the cues that break the limits, where a complete compression keeps them."""
    excessive = [cue for cue in passage if limits.excess(cue, cue.text) and not has_split_words(cue.text)]
    if not excessive:
        return {}
    fitter = _Fitter(passage, limits, compressor)
    # Together first: a phrase that runs from one cue into the next can go only if both may change.
    if texts := fitter.attempt({cue: next(_budgets(cue, limits)) for cue in excessive}):
        return texts
    accepted: dict[Cue, Budgets] = {}
    for cue in excessive:
        for budgets in _budgets(cue, limits):
            if attempt := fitter.attempt({**accepted, cue: budgets}):
                accepted[cue], texts = budgets, attempt
                break
    return texts


class _Fitter:
    """A passage as one text, without the line breaks inside a turn, which are made again after deletion."""

    def __init__(self, passage: Sequence[Cue], limits: CueLimits, compressor: Compressor) -> None:
        self._limits = limits
        self._turns = {cue: turns_of(cue.text) for cue in passage}
        turns = [turn for turns in self._turns.values() for turn in turns]
        separators = ["\n\n" if starts_turn(turn.around(turn.words)) else " " for turn in turns[1:]]
        pieces = [turn.words + separator for turn, separator in zip(turns, [*separators, ""], strict=True)]
        self._regions = list(pairwise([0, *accumulate(map(len, pieces))]))
        self._document = compressor.read("".join(pieces))

    def attempt(self, budgets: Mapping[Cue, Budgets]) -> dict[Cue, str]:
        """The new text of all the cues in `budgets`, or of none."""
        caps = [cap for cue, turns in self._turns.items() for cap in budgets.get(cue, [None] * len(turns))]
        if any(cap is not None and cap < 1 for cap in caps):
            return {}
        fitted = self._document.fit([(*region, cap) for region, cap in zip(self._regions, caps, strict=True)])
        # Text that reads as one piece of Markdown, such as a code fence, all comes back in its first region.
        if fitted is None or not all(text for text, cap in zip(fitted, caps, strict=True) if cap):
            return {}
        texts, remaining = {}, iter(fitted)
        for cue, turns in self._turns.items():
            parts = zip(turns, islice(remaining, len(turns)), strict=True)
            width = self._limits.max_line_length or longest_line(cue.text)
            texts[cue] = "\n".join(wrap(turn.around(text.strip()), width, turn.lines) for turn, text in parts)
        if any(self._limits.excess(cue, texts[cue]) for cue in budgets):
            return {}
        return {cue: texts[cue] for cue in budgets}


def _budgets(cue: Cue, limits: CueLimits) -> Iterator[Budgets]:
    """Ways to share a cue's room among its turns, the least destructive first."""
    turns = turns_of(cue.text)
    lengths = [len(visible(turn.words)) for turn in turns]
    frames = [len(visible(turn.around(""))) for turn in turns]
    room = limits.max_chars(cue) - sum(frames) - (len(turns) - 1)
    widths: Sequence[float] = [limits.max_line_length or math.inf]
    if limits.max_line_length and any(turn.lines > 1 for turn in turns):
        # Lines break between words, so they cannot always be filled to the brim.
        widths = range(limits.max_line_length, limits.max_line_length * 2 // 3, -2)
    for width in widths:
        caps = [
            int(min(length, turn.lines * (width + 1) - 1 - frame))
            for length, frame, turn in zip(lengths, frames, turns, strict=True)
        ]
        for share in _shares(caps, int(max(sum(caps) - room, 0))):
            yield [None if cap == length else cap for cap, length in zip(share, lengths, strict=True)]


def _shares(caps: list[int], cut: int) -> Iterator[list[int]]:
    """Ways to take `cut` off `caps`: from the longest alone, and then less from it and more from the others."""
    longest = caps.index(max(caps))
    rest = sum(caps) - caps[longest]
    for from_rest in range(min(cut, max(rest, 0)) + 1):
        share = [cap * (rest - from_rest) // max(rest, 1) for cap in caps]
        share[longest] = caps[longest] - cut + from_rest
        yield share


def _continues(cue: Cue, following: Cue) -> bool:
    if cue.style != following.style or following.start < cue.start or following.start - cue.end > _MAX_PAUSE_MS:
        return False
    before, after = visible(cue.text).strip(), visible(following.text).strip()
    if before.endswith(_ELLIPSES):
        return after.lstrip(".… ")[:1].islower()
    return not (_SENTENCE_END.search(before) or starts_turn(following.text))
