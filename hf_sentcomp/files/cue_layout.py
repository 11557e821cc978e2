"""The text of a cue as it looks on screen: its length, its speakers' turns and its line breaks."""

import re
from typing import NamedTuple

_TAG = r"<[^<>\s][^<>]*>|\{[^{}]*\}"
_TAGS = re.compile(_TAG)
_UNBREAKABLE = re.compile(rf"(?:{_TAG}|[^ \n])+(?: [-–—](?= ))?")  # a dash at a line's start would mean a new speaker
_SPEAKER = re.compile(r"\s*(?:[-–—]|＞＞|>>|[^\W\d_a-zа-яё]{2,}:)")
_CLAUSE_END = tuple(",.;:!?…–—")
_CLAUSE_END_BONUS = 4  # characters of imbalance that a break at punctuation is worth


class Turn(NamedTuple):
    """What one speaker says in a cue, on one line, and the number of lines that it had."""

    text: str
    lines: int


def visible(text: str) -> str:
    return _TAGS.sub("", text)


def longest_line(text: str) -> int:
    return max(map(len, visible(text).split("\n")))


def starts_turn(line: str) -> bool:
    """Whether a line opens with a speaker's dash, name or WebVTT voice."""
    return line.startswith(("<v ", "<v.")) or _SPEAKER.match(visible(line)) is not None


def turns_of(text: str) -> list[Turn]:
    turns: list[Turn] = []
    for line in text.split("\n"):
        if turns and not starts_turn(line):
            turns[-1] = Turn(f"{turns[-1].text} {line}", turns[-1].lines + 1)
        else:
            turns.append(Turn(line, 1))
    return turns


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
