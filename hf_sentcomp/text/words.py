"""The one definition of a word, shared by corpora, training, inference and scoring."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

import regex

Language = Literal["en", "ru"]


class Word(NamedTuple):
    """A word or punctuation mark, and the place in the text that it was cut from."""

    text: str
    start: int
    end: int


# Only forms that are rarely a whole word before a full stop: "no.", "sat." or "мин." would swallow sentence ends.
_ABBREVIATIONS = """
    adm approx apr assn atty aug ave blvd bros calif capt cmdr co col corp cpl dec dept dr etc feb fig fla ft gen gov
    inc jan jr lt ltd maj messrs mr mrs ms mt nov oct ph.d prof pvt rep rev sen sept sgt sr st supt vol vs
    акад букв вв гг гл греч долл др им кв коп корп лат млн млрд нем обл пер пос проф просп руб св см стр трлн тыс ул
    англ дж фр чел
"""
_ALNUM = r"[\p{L}\p{M}\p{N}\p{Cf}_]"
_WORD = regex.compile(
    rf"""(?=\S)(?:
      \p{{L}}++(?!\S)                                                  # most words: spares them the cases below
    | (?:[a-z][a-z0-9+]{{1,15}}://|www\.)(?:[^\s<>"«»“”()]|\([^\s()]*+\))+(?<![.,;:!?'’*\]])   # URL
    | \d{{1,4}}(?:[-–—]\d{{1,4}})?[ \xa0](?:гг?|вв?)\.                  # 2005 г.
    | (?:\p{{L}}\.){{2,8}}+(?:['’]s\b|(?!{_ALNUM}|-\p{{L}}))            # U.S.
    | [тн]\.[ \xa0][деэкпнч]\.                                         # т. е.
    | (?:{"|".join(map(regex.escape, _ABBREVIATIONS.split()))})\.(?:['’]s\b|(?![\p{{L}}.]))
    | \p{{L}}\.(?=\ ?[\p{{L}}\d,]) (?![^\s,]{{2}}) | no\.(?=\ \d)        # an initial; No. 5
    | (?<!\S)['’](?:s|re|ve|ll|d|m)\b(?!['’])                          # a clitic in text that is already tokenised
    | (?:(?<![^\s(\[«"“])(?:[-+−±~≈<>≤≥](?=\p{{Sc}}?\d)|\.(?=\w)|--?(?=[a-z][a-z-]*+=)|(?:~|\.\.?|[a-z]:)?[/\\]++\.?))?
      [\p{{Sc}}\#@№]?
      (?:\d{{1,3}}(?:[ \xa0\u202f\u2009]\d{{3}}(?!\d))++{_ALNUM}*+|{_ALNUM}++)    # 150 000
      (?:(?:[-‐‑'’./\\@&+=\p{{Sc}}]|\.-|[/\\]\.|(?<=\d)[,:–—](?=\d)|%-|::|(?<=[a-z]):(?=\d{{2,5}}\b)){_ALNUM}++)*+
      (?:[%‰\p{{Sc}}]|°[cfс]?\b|°|\+\+?(?!\w)|\#(?!\w)|\(\)|/(?!\S))?
    | \.{{2,}}+ | -{{2,}}+ | [!?]++ | `` | ''
    | \X                                                               # any other mark, or an emoji with its modifiers
    )""",
    regex.VERBOSE | regex.IGNORECASE,
)
RUN = re.compile(r"\w+")
"""Letters and digits: the unit in which differently tokenised texts are compared."""
_PUNCTUATION = regex.compile(r"[[\p{P}`|]--[&%‰#@§]]+", regex.V1)
_CYRILLIC = regex.compile(r"\p{Cyrillic}")


def split_words(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    """Cut `text[start:end]` into words and punctuation marks, with offsets into `text`.

    Numbers, abbreviations, hyphenated words, contractions, URLs and paths stay whole.
    """
    # By default `regex` hands over the GIL at every word, which stalls parallel streams.
    return [Word(match[0], *match.span()) for match in _WORD.finditer(text, start, end, concurrent=False)]


def word_texts(text: str) -> list[str]:
    """The words of `split_words`, without their offsets."""
    return _WORD.findall(text)


@lru_cache(maxsize=1 << 14)
def is_punctuation(word: str) -> bool:
    """Whether `word` is only punctuation. Signs that are read aloud, such as & and %, are words."""
    return _PUNCTUATION.fullmatch(word) is not None


def fold(word: str) -> str:
    """The form in which words are compared: lower case, е for ё, and straight apostrophes."""
    return word.lower().replace("ё", "е").replace("’", "'")


def language_of(words: Iterable[str]) -> Language:
    """Russian if at least a quarter of the words are Cyrillic, as Russian text is full of Latin names."""
    cyrillic = [_CYRILLIC.match(word) is not None for word in words if word[:1].isalpha()]
    return "ru" if cyrillic and 4 * sum(cyrillic) >= len(cyrillic) else "en"


def encodable(text: str) -> str:
    """`text` with "?" for each lone surrogate, which libraries written in Rust refuse."""
    return text.encode(errors="replace").decode()
