"""The text of a cue as it looks on screen: its length, its speakers' turns and its line breaks."""

import re
from typing import NamedTuple

_TAG = r"<[^<>\s][^<>]*>|\{[^{}]*\}"
_TAGS = re.compile(_TAG)
_UNBREAKABLE = re.compile(rf"(?:{_TAG}|[^ \n])+(?: [-–—](?= ))?")  # a dash at a line's start would mean a new speaker
_SPEAKER = r"(?:[-–—](?!\d)|＞＞|>>|[A-ZА-ЯЁ][A-ZА-ЯЁ\d .'-]{1,30}:(?!\d))"
_NEW_SPEAKER = re.compile(rf"<v[ .]|(?:{_TAG}|\s)*{_SPEAKER}")
_ELLIPSIS = r"(?:\.\.\.|…)"
# A speaker, a [sound], a song's mark or an ASS {comment}, and the ellipses that join cues, are not the sentence.
_OPENING = re.compile(rf"(?:(?:{_TAG}|\s)*(?:{_SPEAKER}|{_ELLIPSIS}|[#♪]|\[[^\[\]]*\]|\{{[^\\{{}}]*\}})\s*)*")
_CLOSING = re.compile(rf"(?:{_ELLIPSIS}(?:{_TAG})*)?\Z")
_TAG_IN_A_WORD = re.compile(rf"\w(?:{_TAG})+\w")
_CLAUSE_END = tuple(",.;:!?…–—")
_CLAUSE_END_BONUS = 4  # characters of imbalance that a break at punctuation is worth


class Turn(NamedTuple):
    """What one speaker says in a cue, on one line, and the number of lines that it had. Only `words` may change."""

    opening: str
    words: str
    closing: str
    lines: int

    def around(self, words: str) -> str:
        return self.opening + words + self.closing


def visible(text: str) -> str:
    return _TAGS.sub("", text)


def longest_line(text: str) -> int:
    return max(map(len, visible(text).split("\n")))


def starts_turn(line: str) -> bool:
    """Whether a line opens with a speaker's dash, name or WebVTT voice."""
    return _NEW_SPEAKER.match(line) is not None


def has_split_words(text: str) -> bool:
    """Whether tags cut words into syllables, as in karaoke. Deleting one would garble its word."""
    return _TAG_IN_A_WORD.search(text) is not None


def turns_of(text: str) -> list[Turn]:
    turns: list[list[str]] = []
    for line in text.split("\n"):
        if not turns or starts_turn(line):
            turns.append([])
        turns[-1].append(line)
    return [_turn(" ".join(lines).strip(), len(lines)) for lines in turns]


def wrap(text: str, width: int, max_lines: int) -> str:
    """`text` in the fewest lines of `width` characters, evenly filled. It overflows where `max_lines` are too few."""
    words = _UNBREAKABLE.findall(text)
    lines = _fill(words, width)
    while len(lines) > max_lines:
        width += 1
        lines = _fill(words, width)
    if len(lines) == 2:
        splits = ([" ".join(words[:index]), " ".join(words[index:])] for index in range(1, len(words)))
        lines = min(splits, key=lambda split: _badness(split, width))
    return "\n".join(lines)


def _turn(text: str, lines: int) -> Turn:
    start = next(_OPENING.finditer(text)).end()
    end = next(_CLOSING.finditer(text, start)).start()
    return Turn(text[:start], text[start:end], text[end:], lines)


def _fill(words: list[str], width: int) -> list[str]:
    lines = words[:1]
    for word in words[1:]:
        if len(visible(f"{lines[-1]} {word}")) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _badness(lines: list[str], width: int) -> tuple[int, int]:
    longest = longest_line("\n".join(lines))
    return max(longest - width, 0), longest - _CLAUSE_END_BONUS * visible(lines[0]).endswith(_CLAUSE_END)
