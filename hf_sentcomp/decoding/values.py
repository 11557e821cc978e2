"""What keeping each word is worth. The constants were chosen on dev sets, with benchmarks/quality.py."""

from hf_sentcomp.runtime.analyser import Analysis

# At natural length, a word is worth keeping above this probability.
THRESHOLD = 0.28
# It rises with the sentence's mean probability past this one, or a sentence that is all news would not shorten.
USUAL_MEAN, THRESHOLD_SLOPE = 0.4, 1.0
# Under a budget every word is worth something, so that the room is used.
FILL = 0.1
# The loss for cutting off a word that is sure to stay with its head.
EDGE_WEIGHT = 0.5
NATURAL_EDGE_WEIGHT = 0.15
# Between these shares of the text, the scores for a light edit take over from those for a headline.
LIGHT_FROM, LIGHT_TO = 0.3, 0.65


def word_values(analysis: Analysis, share: float | None) -> tuple[list[float], list[float]]:
    """Each word's value, and the loss for cutting it off a head that stays.

    `share` is the part of the text that the budget has room for, or None at natural length.
    """
    weight = NATURAL_EDGE_WEIGHT if share is None else EDGE_WEIGHT
    losses = [weight * score**3 for score in analysis.given_head]
    if share is None:
        threshold = THRESHOLD + THRESHOLD_SLOPE * max(0.0, sum(analysis.keep) / len(losses) - USUAL_MEAN)
        return [score - threshold for score in analysis.keep], losses
    mix = min(1.0, max(0.0, (share - LIGHT_FROM) / (LIGHT_TO - LIGHT_FROM)))
    return [
        FILL + keep + mix * (light - keep) for keep, light in zip(analysis.keep, analysis.light, strict=True)
    ], losses
