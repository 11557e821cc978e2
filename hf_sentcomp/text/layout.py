"""The blocks of a plain or Markdown text: paragraphs of prose, and what must stay as it is."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
_PLAIN_LINE = re.compile(r"""\s*(?:[^\W\d_]|["'«“(]|\d++(?![.)]\s))[^\r\n]*+\s*""")
_MARKER = re.compile(r"(?:\[[ xX]\]|[-–—•·▪◦]|\(?[a-zа-я\d]\))\s+|[-–—](?=[^\W\d])")
_CODE_ELEMENT = re.compile(r"\s*<(?:pre|script|style|textarea|[!?])", re.IGNORECASE)
_INDENTED_PROSE = re.compile(r"""\s*["«“]?[^\W\d_][^={}_#$\\]*\w[.!?…]["»”]?\s*""")
_FENCE = re.compile(r"[\s>]*(`{3,}(?!.*`)|~{3,}|<pre\b|<script\b|<style\b|<!--)", re.IGNORECASE)
_BLOCK_CHARS = 4000


class Block(NamedTuple):
    """`lines` are the spans of its content, without the markers and indentation that begin at `start`."""

    start: int
    lines: list[tuple[int, int]]
    verbatim: bool = False


def read_blocks(text: str) -> Iterator[Block]:
    """Headings, code, tables and all else that is not a paragraph come as verbatim blocks."""
    if _PLAIN_LINE.fullmatch(text) and not _MARKER.match(text):  # most inputs, which spares them the Markdown parser
        start = len(text) - len(text.lstrip())
        yield Block(start, [(start, len(text.rstrip()))])
        return

    lines = _LINE.findall(text)
    starts = list(accumulate(map(len, lines), initial=0))
    done = 0
    for first, contents in _paragraphs(text):
        yield from _verbatim(text, starts[done], starts[first])
        done = first + len(contents)
        block = None
        for line, start, content in zip(lines[first:done], starts[first:done], contents, strict=True):
            end = start + len(line.rstrip())
            inner = max(start, end - len(content.strip()))
            marker = _MARKER.match(text, inner, end)
            if marker or block is None:
                if block:
                    yield block
                block = Block(start + len(line) - len(line.lstrip(" \t>")), [])
            block.lines.append((marker.end() if marker else inner, end))
        if block:
            yield block
    yield from _verbatim(text, starts[done], len(text))


def _paragraphs(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each paragraph's first line number, and its lines without their list and quote markers."""
    before = None
    for token in _markdown().parse(text):
        if (
            before == "paragraph_open"
            or (token.type == "html_block" and not _CODE_ELEMENT.match(token.content))
            or (token.type == "code_block" and _INDENTED_PROSE.fullmatch(token.content))
        ):
            lines = token.content.removesuffix("\n").split("\n")
            if len(lines) == token.map[1] - token.map[0]:  # the parser strips a line of unusual spaces
                yield token.map[0], lines
        before = token.type


def _verbatim(text: str, start: int, end: int) -> Iterator[Block]:
    content = text[start:end]
    if content.replace(">", "").strip():
        start += len(content) - len(content.lstrip("\r\n"))
        yield Block(start, [(start, end - len(content) + len(content.rstrip()))], verbatim=True)


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt().enable("table").disable(["inline", "text_join"])


def blocks(lines: Iterable[str]) -> Iterator[str]:
    """Group the lines of a long text into pieces that compress apart as they would together."""
    piece: list[str] = []
    size, closer = 0, ""
    for line in lines:
        if size > _BLOCK_CHARS and not closer and line[:1].strip() and _ends_a_piece(piece[-1], line, size):
            yield "".join(piece)
            piece, size = [], 0
        piece.append(line)
        size += len(line)
        rest = line.lower()
        if not closer and (fence := _FENCE.match(line)):
            opener, rest = fence[1].lower(), rest[fence.end() :]
            closer = "-->" if opener == "<!--" else opener.replace("<", "</")
        if closer and (rest.lstrip(" \t>").startswith(closer) if closer[0] in "`~" else closer in rest):
            closer = ""
    if piece:
        yield "".join(piece)


def _ends_a_piece(last: str, line: str, size: int) -> bool:
    """A blank line does. In a file that has none, a sentence's end does, and in the end any line."""
    at_stop = last.rstrip().endswith((".", "!", "?")) and line[0].isupper()
    return not last.strip() or (at_stop and size > 4 * _BLOCK_CHARS) or size > 250 * _BLOCK_CHARS
