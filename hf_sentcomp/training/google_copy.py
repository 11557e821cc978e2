"""Repairs for the lossy, Penn-tokenised copy of the Google corpus, so that a model cannot lean on its artefacts."""

import random
from collections.abc import Sequence

_MONTHS = frozenset(
    "jan feb mar apr jun jul aug sep sept oct nov dec january february march april may june july august september "  # noqa: SIM905
    "october november december".split()
)
_BEFORE_BARE_MONTH = frozenset("in last this next since until of early late by from for through to".split())  # noqa: SIM905
_NEVER_LAST = frozenset(["det", "prep", "cc", "aux", "auxpass", "poss", "complm", "mark"])
_CLITICS = frozenset(["'s", "n't", "'ve", "'ll", "'re", "'m", "'d", "%"])
_SYLLABLES = [start + vowel + end for start in "bdghklmnprstvz" for vowel in "aeiou" for end in ("", "", "n", "r", "s")]


def repair(
    words: Sequence[str], labels: Sequence[int], pos: Sequence[str], dep: Sequence[str], rng: random.Random
) -> tuple[list[str], list[int]] | None:
    """The row in our words, with made-up numbers and names for `##` and `<unk>`; None if its labels look shifted."""
    kept = [place for place, label in enumerate(labels) if label and dep[place] != "p"]
    if not kept or dep[kept[-1]] in _NEVER_LAST or _lost_a_day(words[: kept[-1] + 2], pos):
        return None
    joined: list[str] = []
    joined_labels: list[int] = []
    for place, word in enumerate(words):
        before = words[place - 1] if place else ""
        text = {"``": '"', "''": '"', "`": "'"}.get(word, word)
        if word == "##":
            text = _number(before, words[place + 1 : place + 2], pos[place], rng)
        elif word == "<unk>":
            text = "".join(rng.choices(_SYLLABLES, k=rng.randint(2, 3)))
        hyphenated = (word == "-" and before in ("##", "year")) or (before == "-" and len(joined[-1]) > 1)
        if joined and (word in _CLITICS or hyphenated or (word == "##" and before in ("$", "£", "€"))):
            joined[-1] += text
        else:
            joined.append(text)
            joined_labels.append(labels[place])
    return joined, joined_labels


def _lost_a_day(words: Sequence[str], pos: Sequence[str]) -> bool:
    """The copy dropped the day of a date but not its label, so the labels after it belong to other words."""
    return any(
        word.rstrip(".") in _MONTHS and pos[place] == "NNP" and words[place - 1] not in _BEFORE_BARE_MONTH
        for place, word in enumerate(words)
    )


def _number(before: str, after: Sequence[str], pos: str, rng: random.Random) -> str:
    if pos == "JJ":
        return rng.choice(
            [f"{rng.randint(4, 20)}th", f"{rng.randint(2, 89)}-year-old", f"{rng.randint(2, 89)}-year-old"]
        )
    if pos != "CD":
        return rng.choice("abgmsx") + str(rng.randint(1, 400))
    if "-" in (before, *after):
        return str(rng.randint(0, rng.choice([5, 70])))
    if before in ("in", "since", "the", "its") or before.rstrip(".") in _MONTHS:
        return str(rng.randint(1995, 2026))
    return rng.choice([str(rng.randint(2, 99)), f"{rng.randint(1, 500) * 100:,}", str(rng.randint(11, 199) / 10)])
