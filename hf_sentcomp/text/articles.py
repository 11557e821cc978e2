"""The choice between "a" and "an"."""

import re

_VOWEL_SOUND = re.compile(
    r"""
      (?:[FHLMNRSX][A-Z]{0,2}|[FHLMNRSX][B-DF-HJ-NP-TV-Z]{3,}|[fhlmnrsx])s?(?![^\W\d])    # spelled out: an FBI agent
    | 8 | 1[18](?:(?:\d\d)?|(?:[, ]\d{3})+)(?!\d|[, ]\d)                                   # an 11,000-seat arena
    | (?i: h(?:our|onou?r|onest|eir) | x(?:box|mas) | yt
         | (?! e[uw] | onc?e\b | u[bfklrstv][aeiou] | ukr | uga | unan | uni(?!n|m[ap]|de)
             | u(?:[snk]|sa|sb|rl|fo|ae)?\b ) [aeiouéà] )
    """,
    re.VERBOSE,
)


def article_before(word: str) -> str:
    """ "an" if `word` begins with a vowel sound, else "a"."""
    return "an" if _VOWEL_SOUND.match(word.lstrip("$£€#")) else "a"
