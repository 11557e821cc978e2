"""A model with syntax heads fills in the targets that a corpus lacks.

A student learns syntax from its teacher this way, on the very sentences that it learns to compress. A model that is
fine-tuned rehearses its own, which its decoder depends on.
"""

import math
from collections.abc import Sequence

from tqdm import tqdm

from hf_sentcomp.parallel import chunks, ordered_map
from hf_sentcomp.runtime.analyser import Analyser
from hf_sentcomp.syntax.tree import Parse
from hf_sentcomp.text.lemmas import lemma
from hf_sentcomp.text.words import is_punctuation, word_texts
from hf_sentcomp.training.examples import Example

_FOLLOWERS = frozenset(["aux", "case", "cc", "cop", "det", "fixed", "mark"])
# What a headline adds to the log-odds of a word that it has, and of one that it lacks.
_IN_HINT, _NOT_IN_HINT = 1.5, -2.0


def teach(examples: Sequence[Example], teacher: Analyser, share: float = 0) -> None:
    """Where an example has labels, the teacher's scores are given this `share` in them."""
    if teacher.needs_parses:
        raise ValueError("A model that reads tags cannot be a teacher.")

    def fill(chunk: list[Example]) -> int:
        for example, windows in zip(chunk, teacher.analyse([example.words for example in chunk]), strict=True):
            scores = [score for window in windows for score in window.keep]
            example.labels = [
                label + share * (score - label) for label, score in zip(example.labels or scores, scores, strict=True)
            ]
            example.light_keep = example.light_keep or [score for window in windows for score in window.light]
            if len(windows) == 1 and (parse := windows[0].parse):
                if example.hint:
                    example.labels = _follow_hint(example.labels, parse, example.hint)
                if example.heads is None:
                    example.tags, example.heads, example.relations = [*parse.tags], [*parse.heads], [*parse.relations]
        return len(chunk)

    run = map if teacher.runner.batches else ordered_map
    with tqdm(total=len(examples), desc="Labelling", unit=" sentences") as progress:
        for count in run(fill, chunks(examples, 256, lambda _: 1)):
            progress.update(count)


def _follow_hint(scores: list[float], parse: Parse, hint: str) -> list[float]:
    """Move the teacher's scores towards a headline. The more of it is its own wording, the less its omissions say."""
    lemmas = [lemma(word) for word in parse.words]
    wanted = {lemma(word) for word in word_texts(hint) if not is_punctuation(word)}
    coverage = len(wanted.intersection(lemmas)) / max(len(wanted), 1)
    odds = [math.exp(_IN_HINT if form in wanted else _NOT_IN_HINT * coverage**2) for form in lemmas]
    factors = (
        odds[head] if relation in _FOLLOWERS else 1 if relation == "punct" else own
        for own, head, relation in zip(odds, parse.heads, parse.relations, strict=True)
    )
    return [score * factor / (score * factor + 1 - score) for score, factor in zip(scores, factors, strict=True)]
