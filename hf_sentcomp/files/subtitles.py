"""SubRip, WebVTT and SubStation Alpha files, in which only the text of cues can change.

pysubs2 reads each cue. New text goes into the file's own lines, because pysubs2's writers renumber cues and drop
WebVTT's settings, notes and styles.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate, pairwise, takewhile
from pathlib import Path

import pysubs2

from hf_sentcomp.files.text_files import line_end, read_lines, suffix_of

SUBTITLE_SUFFIXES = (".srt", ".vtt", ".ass", ".ssa")
# Each escape becomes the one character that it shows, or a look-alike where that character would start a tag.
_SUBSTATION_ESCAPES = {r"\n": "\n", r"\N": "\n", r"\h": "\xa0"}
_ESCAPES = {
    ".srt": {},
    ".vtt": {"&lt;": "＜", "&gt;": "＞", "&nbsp;": "\xa0", "&lrm;": "\u200e", "&rlm;": "\u200f", "&amp;": "&"},
    ".ass": _SUBSTATION_ESCAPES,
    ".ssa": _SUBSTATION_ESCAPES,
}
_TIMING = re.compile(r"\s*[\d:.,]+\s*--?>")


@dataclass(frozen=True)
class Cue:
    """Text, with its tags, that is on screen from `start` to `end` milliseconds."""

    line: int
    start: int
    end: int
    text: str
    span: tuple[int, int]
    """Where the text is in the file."""
    style: str = ""


class Subtitles:
    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path = path
        self._suffix = suffix_of(path)
        lines = list(read_lines(path, encoding))
        self._source = "".join(lines)
        self._newline = line_end(lines[0] if lines else "")
        self._lines = [line.rstrip("\r\n") for line in lines]
        self._offsets = [0, *accumulate(map(len, lines))]
        self.cues = list(self._blocks() if self._suffix in (".srt", ".vtt") else self._events())
        if not self.cues:
            raise ValueError(f"{path} has no cues; is it really a {self._suffix} file?")

    def rewritten(self, texts: Mapping[Cue, str]) -> str:
        """The whole file, with new text in some cues."""
        parts, position = [], 0
        for cue in sorted(texts, key=lambda cue: cue.span):
            text, original = texts[cue], self._source[slice(*cue.span)]
            for escape, character in reversed(_ESCAPES[self._suffix].items()):
                if escape in original:
                    text = text.replace(character, escape)
            parts += [self._source[position : cue.span[0]], text.replace("\n", self._newline)]
            position = cue.span[1]
        return "".join([*parts, self._source[position:]])

    def _blocks(self) -> Iterator[Cue]:
        """The cues of SubRip and WebVTT: a timing line, then text up to a blank line."""
        timings = [index for index, line in enumerate(self._lines) if _TIMING.match(line)]
        for index, following in pairwise([*timings, len(self._lines)]):
            event = self._event(index)
            lines = self._lines[index + 1 : following]
            if following < len(self._lines) and lines and lines[-1].strip().isdigit():
                lines.pop()  # the next cue's number
            if self._suffix == ".vtt":
                lines = list(takewhile(bool, lines))  # what follows is a note or the next cue's name
            if filled := [index + 1 + offset for offset, line in enumerate(lines) if line.strip()]:
                yield self._cue(index, event, self._offsets[filled[0]], self._end_of(filled[-1]))

    def _events(self) -> Iterator[Cue]:
        """The cues of SubStation Alpha: one line each, which ends with the text."""
        for index, line in enumerate(self._lines):
            if line.lstrip().startswith("Dialogue:") and (event := self._event(index)).text and event.is_text:
                yield self._cue(index, event, self._end_of(index) - len(event.text), self._end_of(index))

    def _event(self, index: int) -> pysubs2.SSAEvent:
        try:
            (event,) = pysubs2.SSAFile.from_string(self._lines[index], self._suffix[1:])
        except ValueError:
            raise ValueError(
                f"{self.path}, line {index + 1}: {self._lines[index]!r:.80} does not have "
                f"a start and an end time as {self._suffix} files write them"
            ) from None
        return event

    def _end_of(self, index: int) -> int:
        return self._offsets[index] + len(self._lines[index].rstrip())

    def _cue(self, index: int, event: pysubs2.SSAEvent, start: int, end: int) -> Cue:
        text = re.sub(r"[ \t]*(?:\r\n?|\n)\s*", "\n", self._source[start:end])
        for escape, character in _ESCAPES[self._suffix].items():
            text = text.replace(escape, character)
        return Cue(index + 1, event.start, event.end, text, (start, end), event.style)
