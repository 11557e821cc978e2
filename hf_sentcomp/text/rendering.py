"""From kept tokens back to text. It is cut from the source, never rebuilt from words."""

import re
from collections.abc import Iterator, Mapping, Sequence

from hf_sentcomp.text.markup import Kind
from hf_sentcomp.text.source import CONTENT, Source

_BREAK = re.compile(r"[\n\r\x0b\x0c\x85\u2028\u2029]")
_DASHES = ("-", "–", "—", "--")


class Renderer:
    """Line breaks between sentences all stay. Those inside one stay unless they would leave an empty line."""

    def __init__(self, source: Source) -> None:
        self._source = source
        count = len(source.tokens)
        gaps = map(source.gap, range(count + 1)) if _BREAK.search(source.text) else ()
        self._breaks = {index: gap for index, gap in enumerate(gaps) if _BREAK.search(gap)}
        starts = [sentence.start for sentence in source.sentences if sentence.start in self._breaks]
        self.skeleton = {index: source.gap(index) for index in (0, *starts, count)}
        """The white space that stays even if no word does, by the token that it stands before."""

    def pieces(
        self, kept: Sequence[int], edits: Mapping[int, str], *, tight: bool = False
    ) -> Iterator[tuple[str, str]]:
        """The gap and the text of each kept token, and last the closing gap.

        When `tight`, the white space around deleted sentences goes with them, for a cap that it alone would fill.
        """
        text, tokens = self._source.text, self._source.tokens
        before, wrap = -1, ""
        for index in [*kept, len(tokens)]:
            edge = before < 0 or index == len(tokens)
            if edge and tight:
                gap = ""
            elif index == before + 1:
                gap = self._source.gap(index)
            else:
                skipped = range(before + 1, index + 1) if self._breaks or edge else ()
                hard = [self.skeleton[place] for place in skipped if place in self.skeleton]
                wrap = next((self._breaks[place] for place in skipped if place in self._breaks), wrap)
                gap = (hard[-1] if tight else "".join(hard)) if hard or edge else self._joint(before, index)
            if wrap and (gap or edge):  # a wrapped line's end moves on past any closing punctuation
                gap, wrap = wrap if gap == " " and not edge else gap, ""
            if index < len(tokens):
                yield gap, edits.get(index) or text[tokens[index].start : tokens[index].end]
            else:
                yield gap, ""
            before = index

    def _joint(self, left: int, right: int) -> str:
        """What joins two tokens that were not neighbours: nothing after an opening mark or before a closing one."""
        source = self._source
        if source.kinds[right] not in CONTENT and not source.gap(right) and not self._opens(right):
            return ""
        if source.kinds[left] not in CONTENT and not source.gap(left + 1):
            unspaced_dash = source.tokens[left].text in _DASHES and not source.gap(left)
            return "" if self._opens(left) or unspaced_dash else " "
        return " "

    def _opens(self, index: int) -> bool:
        inside = self._source.wrappers.get(index)
        return (
            inside is not None
            and (inside.start >= index or self._source.kinds[index] is Kind.TAG)
            and inside.stop > index + 1
        )


def spans(source: Source, kept: Sequence[int]) -> list[tuple[int, int]]:
    """Where each stretch of neighbouring kept tokens lies in the source."""
    found: list[tuple[int, int]] = []
    before = -2
    for index in kept:
        _, start, end = source.tokens[index]
        found.append((found.pop()[0] if index == before + 1 else start, end))
        before = index
    return found
