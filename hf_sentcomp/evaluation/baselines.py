"""Systems that know nothing, for a real one to be held against."""

from collections.abc import Sequence

from hf_sentcomp.text.words import is_punctuation, split_words


def first_words(sources: Sequence[str], rate: float) -> list[str]:
    """The start of each source, up to `rate` of its words, and at least one."""
    outputs = []
    for source in sources:
        ends = [word.end for word in split_words(source) if not is_punctuation(word.text)]
        count = max(1, round(rate * len(ends)))
        outputs.append(source[: ends[count - 1]] if count < len(ends) else source)
    return outputs
