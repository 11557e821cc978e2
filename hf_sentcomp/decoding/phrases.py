"""Finding the phrases of the `keep` option."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from hf_sentcomp.text.source import Source

_SPELLINGS = {"е": "[её]", "ё": "[её]", "'": "['’]", "’": "['’]"}
# Far above the value of any words that a phrase could push out. One mention of each comes before a second of any.
_FIRST_BONUS, _LATER_BONUS = 1e6, 1e3


def find_phrases(source: Source, phrases: Iterable[str]) -> list[list[range]]:
    """For each phrase that occurs, ignoring case and spacing, the tokens of each mention. "Tula" finds "Tula's"."""
    found = []
    for phrase in phrases:
        words = ("".join(_SPELLINGS.get(char.lower()) or re.escape(char) for char in word) for word in phrase.split())
        pattern = r"(?:\s|</?\w+>|[*>])+".join(words)
        mentions = [
            range(
                bisect_right(source.tokens, match.start(), key=lambda token: token.end),
                bisect_left(source.tokens, match.end(), key=lambda token: token.start),
            )
            for match in re.finditer(rf"(?!(?<=\w)\w){pattern}(?!(?<=\w)\w)", source.text, re.IGNORECASE)
        ]
        if mentions := [mention for mention in mentions if mention]:
            found.append(mentions)
    return found


def phrase_bonuses(phrases: list[list[range]]) -> dict[range, float]:
    later = {mention: _LATER_BONUS for mentions in phrases for mention in mentions[1:]}
    return later | {mentions[0]: _FIRST_BONUS for mentions in phrases}
