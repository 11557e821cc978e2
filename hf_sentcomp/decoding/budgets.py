"""The measures of length that options set."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from hf_sentcomp.options import Options
from hf_sentcomp.text.source import CONTENT, Source
from hf_sentcomp.text.token_counts import token_counter


class Cap(NamedTuple):
    """`measure(compression)` must not exceed `most`."""

    measure: Callable[[str], int]
    most: int

    def token_cost(self, source: Source) -> Callable[[int], int]:
        """What each token adds to the measure. A tokenizer may count a whole text otherwise, so results are checked."""
        measure = cache(self.measure)

        def cost(index: int) -> int:
            _, start, end = source.tokens[index]
            text = source.text[start:end]
            if source.kinds[index] in CONTENT or ((source.gap(index) or not index) and source.gap(index + 1)):
                return measure(" " + text)
            return max(0, measure("a" + text) - measure("a"))

        return cost


def caps_of(options: Options) -> Iterator[Cap]:
    if options.max_chars is not None:
        yield Cap(len, options.max_chars)
    if options.max_words is not None:
        yield Cap(lambda text: len(text.split()), options.max_words)
    if options.max_tokens is not None:
        yield Cap(token_counter(options.length_tokenizer), options.max_tokens)
