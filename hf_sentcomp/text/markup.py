"""Inline markup, and the marks that come in pairs."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from hf_sentcomp.text.words import Word, is_punctuation, split_words


class Kind(Enum):
    WORD = auto()
    PUNCTUATION = auto()
    ATOM = auto()  # inline code, a link or a placeholder: one word, which stays if it can
    VERBATIM = auto()  # a whole heading, code block or table
    TAG = auto()  # a tag, an emphasis mark or a list marker, which the model does not see


_HAS_MARKUP = re.compile(r"[`<\[{*_~&]")
_MARKUP = re.compile(
    r"""
      (?P<atom>
          (?<!`)(?P<ticks>```|`)(?!\ )(?P<code>[^`\n]{1,500}+)(?<!\ )(?P=ticks)(?!`)   # two open a quotation
        | !?\[(?P<label>(?:[^\[\]]|\[[^\[\]]{0,300}\]){0,500}+)\]
          (?:\((?:[^()\n]|\([^()\n]{0,300}\)){0,2000}+\)|\[[^\[\]]{0,100}\])
        | \[\^[\w-]{1,50}\]
        | <(?P<element>a|code|kbd|pre|h[1-6])\b[^<>]{0,2000}+>(?P<inner>.{0,2000}?)</(?P=element)>
        | <[a-z][^\s<>]{0,100}?[:@][^\s<>]{1,2000}+>
        | \{\{[^{}\n]{1,200}+\}\} | \$?\{[\w.:!\[\]]{1,100}+\}
      )
    | (?P<entity>&(?:[a-z]{2,8}|\#x?[\da-f]{1,6});)
    | </?[a-z][\w.:-]{0,100}+(?:\s[^<>]{0,2000}+|/)?> | <\d[\d:.]{4,12}> | <!--.{0,2000}?--> | \{\\[^{}]{0,2000}+\}
    | (?<![\w*~/\\])(?:\*{1,3}+|_{1,3}+|~~)(?=[^\s*_])(?!\w{1,100}?__\b[(.])
    | (?<=[^\s*_/\\])(?:\*{1,3}+|_{1,3}+|~~)(?![\w*~(])
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_ELEMENT = re.compile(r"<(/?)([a-z][\w:-]*)|\{\\([ibus])([01])\}", re.IGNORECASE)
_CLOSERS = {
    **{
        "(": ")",
        "[": "]",
        "{": "}",
        "«": "»",
        "‹": "›",
        "“": '”"',
        "„": '“”"',
        "‘": "’'",
        "`": "'",
        "（": "）",
        "「": "」",
    },
    **{'"': '"”', "'": "'’", "``": ("''", '"', "``")},
}
_CLOSING = {closer for closers in _CLOSERS.values() for closer in closers}
PAIRED_MARKS = frozenset(_CLOSERS.keys() | _CLOSING)
_MAX_NESTING = 8


def split_markup(text: str) -> Iterator[tuple[list[Word], Kind | None]]:
    """The tokens of `text` in runs: plain words, which have no kind yet, and single tokens of markup.

    An atom's `text` is what a reader sees of it, such as a link's label.
    """
    done = 0
    for match in _MARKUP.finditer(text) if _HAS_MARKUP.search(text) else ():
        if _inside_address(text, done, match):
            continue
        yield split_words(text, done, match.start()), None
        seen = (match["code"] or match["label"] or match["inner"] or "").strip() or match[0]
        if match["atom"] and is_punctuation(seen):
            seen = "x"
        kind = Kind.ATOM if match["atom"] else Kind.WORD if match["entity"] else Kind.TAG
        yield [Word(seen, *match.span())], kind
        done = match.end()
    yield split_words(text, done), None


def _inside_address(text: str, done: int, match: re.Match[str]) -> bool:
    before = text[max(done, match.start() - 2000) : match.start()].rpartition(" ")[2]
    return "://" in before and match[0][0] != "<" and text[match.end() : match.end() + 1].isalnum()


def find_pairs(text: str, tokens: Sequence[Word], marks: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Which of the quotes, brackets and tags at `marks` open and close each other."""
    stack: list[tuple[int, Sequence[str]]] = []
    for index in marks:
        name, closers = _sides(text, tokens[index])
        for depth in range(len(stack) - 1, max(-1, len(stack) - 1 - _MAX_NESTING), -1):
            if name in stack[depth][1]:
                yield stack.pop(depth)[0], index
                break
        else:
            if closers:
                stack.append((index, closers))


def _sides(text: str, token: Word) -> tuple[str | None, Sequence[str]]:
    """The name under which `token` may close a pair, and the names that close one it opens."""
    mark = token.text
    if element := _ELEMENT.match(mark):
        name = f"</{(element[2] or element[3]).lower()}>"
        return (name, ()) if element[1] or element[4] == "0" else (None, (name,))
    closers = tuple(_CLOSERS.get(mark, (mark,) if mark[0] in "*_~" else ()))
    if mark not in closers:
        return mark, closers
    # The same mark opens and closes, so its neighbours decide: the apostrophe of "players' union" opens nothing.
    before, after = text[token.start - 1 : token.start], text[token.end : token.end + 1]
    starts_word = after.isalnum() and not before.isalnum()
    return None if starts_word else mark, () if before.isalnum() else closers
