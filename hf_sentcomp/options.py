"""What a caller may ask of a compression."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import Any, Self

from hf_sentcomp.text.token_counts import token_counter

MAX_TEXT_CHARS = 20_000_000
MAX_WORD_CHARS = 100_000


@dataclass(frozen=True, kw_only=True)
class Options:
    """With no option, each sentence gets the length that suits it.

    Attributes:
        ratio: The share of words to aim for, in (0, 1].
        max_words: A hard cap on `len(compression.split())`.
        max_chars: A hard cap on `len(compression)`.
        max_tokens: A hard cap in the tokens of `length_tokenizer`, special tokens aside.
        length_tokenizer: A tokenizer, or its folder or Hub id.
        keep: Phrases that stay, with whatever they need to make sense.
        syntax_check: Leave whole a sentence whose compression Kuvshinova's evaluator rejects. Under a cap, mark the
            result as not complete instead.
        is_split_into_words: Each input is one sentence, as a list of tokens.
        return_words: Add each word's place, score and fate to the result.
    """

    ratio: float | None = None
    max_words: int | None = None
    max_chars: int | None = None
    max_tokens: int | None = None
    length_tokenizer: Any = None
    keep: Sequence[str] = ()
    syntax_check: bool = False
    is_split_into_words: bool = False
    return_words: bool = False

    def __post_init__(self) -> None:
        if self.ratio is not None and not 0 < _number("ratio", self.ratio, Real, "a number") <= 1:
            raise ValueError(f"ratio must be above 0 and at most 1, not {self.ratio!r}")
        for name in ("max_words", "max_chars", "max_tokens"):
            if (cap := getattr(self, name)) is not None and _number(name, cap, Integral, "a whole number") < 1:
                raise ValueError(f"{name} must be at least 1, not {cap!r}")
        for name in ("syntax_check", "is_split_into_words", "return_words"):
            if getattr(self, name) not in (True, False):
                raise TypeError(f"{name} must be True or False, not {getattr(self, name)!r}")
        if (self.max_tokens is None) != (self.length_tokenizer is None):
            raise ValueError("max_tokens and length_tokenizer go together: the cap counts that tokenizer's tokens")
        if self.length_tokenizer is not None:
            token_counter(self.length_tokenizer)
        object.__setattr__(self, "keep", _phrases(self.keep))

    @classmethod
    def from_keywords(cls, keywords: Mapping[str, Any]) -> Self:
        known = [field.name for field in fields(cls)]
        if unknown := [name for name in keywords if name not in known]:
            raise TypeError(f"Unknown option {unknown[0]!r}. The options are {', '.join(known)}.")
        return cls(**keywords)

    @property
    def capped(self) -> bool:
        return (self.max_words, self.max_chars, self.max_tokens) != (None, None, None)


def _number(name: str, value: Any, kind: type, description: str) -> Any:
    if isinstance(value, bool) or not isinstance(value, kind):
        raise TypeError(f"{name} must be {description}, not {value!r}")
    return value


def _phrases(keep: Any) -> tuple[str, ...]:
    if keep is None:
        return ()
    phrases = tuple(keep) if isinstance(keep, Iterable) and not isinstance(keep, str) else (keep,)
    if not all(isinstance(phrase, str) for phrase in phrases):
        raise TypeError(f"keep must be a phrase or a list of phrases, not {keep!r}")
    if not all(phrase.strip() for phrase in phrases):
        raise ValueError(f"keep has a blank phrase: {keep!r}")
    return phrases
