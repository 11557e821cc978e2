"""Making an encoder smaller before it is trained: a vocabulary for our two languages, and fewer layers."""

import json
import math
from collections import Counter
from collections.abc import Sequence

import regex
import torch
from tokenizers import Regex, Tokenizer, models, normalizers
from transformers import PreTrainedTokenizerBase, PreTrainedTokenizerFast

from hf_sentcomp.model.modeling import SentCompForTokenClassification
from hf_sentcomp.text.words import is_punctuation

_WINDOW = 256
_NORMALIZER = normalizers.Sequence(
    [
        normalizers.NFKC(),
        normalizers.Lowercase(),
        normalizers.Replace(Regex(r"[\p{Cf}\x{301}]"), ""),
        normalizers.Replace("ё", "е"),
        normalizers.Replace(Regex("[“”„]|``|''"), '"'),
        normalizers.Replace(Regex("[‘’]"), "'"),
    ]
)
_ALPHABET = regex.compile(r"▁?[\x21-\u017f\u0400-\u045f\u2010-\u20bf]")
_LETTERS = regex.compile("▁?[а-я]+")  # Russian has the less training text, so it gets the room that is left


def trim_vocabulary(
    model: SentCompForTokenClassification, tokenizer: PreTrainedTokenizerBase, words: Counter[str], size: int
) -> PreTrainedTokenizerBase:
    """Return a caseless tokenizer of the `size` pieces that `words` use most, and give `model` their embeddings.

    Pieces that differ only in case become one, with the mean of their embeddings weighted by their probabilities. The
    model then reads capitals and lower case alike, and the same vocabulary covers more words.
    """
    backend = Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
    if not isinstance(backend.model, models.Unigram):
        raise ValueError("`vocabulary` needs an encoder with a SentencePiece unigram tokenizer, such as XLM-R's.")
    original = json.loads(backend.to_str())
    specials = [token["content"] for token in original["added_tokens"]]
    variants: dict[str, dict[int, float]] = {}
    for index, (piece, score) in enumerate(original["model"]["vocab"]):
        variants.setdefault(_NORMALIZER.normalize_str(piece), {})[index] = math.exp(score)
    variants.pop("", None)
    for mark in [piece for piece in variants if _ALPHABET.fullmatch(piece) and is_punctuation(piece)]:
        variants["▁" + mark] = variants[mark] | variants.get("▁" + mark, {})  # or a comma would take two pieces

    def build(pieces: Sequence[str]) -> Tokenizer:
        scores = [(piece, math.log(sum(variants[piece].values()))) for piece in pieces]
        built = Tokenizer(models.Unigram(scores, pieces.index(tokenizer.unk_token)))
        built.normalizer, built.pre_tokenizer, built.decoder = _NORMALIZER, backend.pre_tokenizer, backend.decoder
        return built

    uses: Counter[str] = Counter()
    for encoding, count in zip(build(list(variants)).encode_batch(list(words)), words.values(), strict=True):
        uses.update(dict.fromkeys(encoding.tokens, count))
    # The special tokens come first, which leaves the ids that the post-processor refers to as they were.
    ranked = [*specials, *filter(_ALPHABET.fullmatch, variants), *(piece for piece, _ in uses.most_common())]
    ranked += sorted(filter(_LETTERS.fullmatch, variants), key=lambda piece: -sum(variants[piece].values()))
    pieces = [piece for piece in dict.fromkeys(ranked) if piece in variants][:size]

    old = model.get_input_embeddings().weight.detach()
    rows = []
    for piece in pieces:
        weights = torch.tensor(list(variants[piece].values()))
        rows.append(weights / weights.sum() @ old[list(variants[piece])])
    model.set_input_embeddings(torch.nn.Embedding.from_pretrained(torch.stack(rows), freeze=False))
    model.config.encoder.vocab_size = len(pieces)

    trimmed = build(pieces)
    trimmed.post_processor = backend.post_processor
    return PreTrainedTokenizerFast(tokenizer_object=trimmed, model_max_length=_WINDOW, **tokenizer.special_tokens_map)


def keep_layers(model: SentCompForTokenClassification, layers: Sequence[int]) -> None:
    """Drop all but these layers of a BERT-like encoder."""
    stack = model.encoder.encoder
    stack.layer = torch.nn.ModuleList(stack.layer[index] for index in layers)
    model.config.encoder.num_hidden_layers = len(layers)
