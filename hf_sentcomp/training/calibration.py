"""Setting a model's natural length. Rewards see raw labels, and the decoder's rules then keep more words or fewer."""

from collections.abc import Sequence
from statistics import fmean

from transformers import PreTrainedModel, PreTrainedTokenizerBase

from hf_sentcomp.compressor import Compressor
from hf_sentcomp.model.in_memory import torch_analyser
from hf_sentcomp.options import Options

_SENTENCES = 300
_STEPS = (2, 1, 0.5, 0.25, 0.12, 0.06)  # in log-odds. A greater shift would leave every score at 0 or 1.


def calibrate(
    model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, sentences: Sequence[list[str]], rate: float, parser: str
) -> float:
    """Shift all keep scores alike, until compressions of `sentences` come nearest to `rate`. Returns their rate."""
    bias = [weight for weight in model.classifier.parameters() if weight.ndim == 1][-1].data
    compressor = Compressor(torch_analyser(model.eval(), tokenizer), parser)
    sample = sentences[:: max(1, len(sentences) // _SENTENCES)]

    def natural_rate() -> float:
        return fmean(result["ratio"] for result in compressor.compress(sample, Options(is_split_into_words=True)))

    tried = {bias[1].item(): (found := natural_rate())}
    for step in _STEPS:
        bias[1] += step if found < rate else -step
        tried[bias[1].item()] = found = natural_rate()
    bias[1], found = min(tried.items(), key=lambda item: abs(item[1] - rate))
    return found
