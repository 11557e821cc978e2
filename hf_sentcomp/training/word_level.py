"""A new recurrent network, with a tokenizer of whole words and perhaps pretrained vectors for them."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any

import torch
from tokenizers import Regex, Tokenizer, models, normalizers, processors
from transformers import PreTrainedModel, PreTrainedTokenizerBase, PreTrainedTokenizerFast

from hf_sentcomp.model.configuration import SentCompConfig
from hf_sentcomp.model.language_model import EvaluatorConfig, EvaluatorModel
from hf_sentcomp.model.modeling import SentCompForTokenClassification
from hf_sentcomp.model.recurrent import RecurrentConfig
from hf_sentcomp.model.seq2seq import Seq2SeqConfig, Seq2SeqForTokenClassification
from hf_sentcomp.runtime.encoding import MAX_WINDOW, label_token
from hf_sentcomp.text.lemmas import lemma
from hf_sentcomp.training.recipe import Network
from hf_sentcomp.training.treebanks import RELATIONS, TAGS
from hf_sentcomp.training.vectors import read_vectors

_HEADS: dict[str, tuple[Any, Any]] = {
    "tagger": (SentCompConfig, SentCompForTokenClassification),
    "seq2seq": (Seq2SeqConfig, Seq2SeqForTokenClassification),
    "evaluator": (EvaluatorConfig, EvaluatorModel),
}
_SPECIALS = {"pad_token": "<pad>", "unk_token": "<unk>", "bos_token": "<s>", "eos_token": "</s>"}
_NORMALIZER = normalizers.Sequence(
    [
        normalizers.Strip(),
        normalizers.Lowercase(),
        normalizers.Replace("ё", "е"),
        normalizers.Replace(Regex(r"\d"), "0"),
        normalizers.Replace(Regex(r"(?<=.)['’]s$"), ""),
        normalizers.Replace(Regex("[“”„]|``|''"), '"'),
    ]
)


def new_network(
    network: Network, sentences: Iterable[list[str]], vectors_file: Path | None
) -> tuple[PreTrainedModel, PreTrainedTokenizerBase]:
    """The vocabulary is the commonest words of `sentences`, and then those of the vectors."""
    counts: Counter[str] = Counter()
    for word, count in Counter(chain.from_iterable(sentences)).items():
        counts[_NORMALIZER.normalize_str(lemma(word) if network.reads == "lemmas" else word)] += count
    found = read_vectors(vectors_file, network.embedding_size) if vectors_file else {}
    # Reversed, so that of two spellings the commoner one wins.
    vectors = {_NORMALIZER.normalize_str(word): vector for word, vector in reversed(found.items())}
    # A word seen once stays unknown, so that training meets unknown words too.
    common = (word for word, count in counts.most_common() if count > 1 or word in vectors)
    words = list(dict.fromkeys([*common, *map(_NORMALIZER.normalize_str, found)]))[: network.vocabulary]

    inputs = 3 if network.reads == "tagged" else 1
    labels = map(label_token, [*TAGS, *RELATIONS] if inputs > 1 else [])
    ids = {token: index for index, token in enumerate(dict.fromkeys([*_SPECIALS.values(), *labels, *words]))}
    backend = Tokenizer(models.WordLevel(ids, "<unk>"))
    backend.normalizer = _NORMALIZER
    backend.post_processor = processors.TemplateProcessing(
        ["<s>"] * inputs + ["$A"] + ["</s>"] * inputs, None, [("<s>", ids["<s>"]), ("</s>", ids["</s>"])]
    )
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=backend, model_max_length=MAX_WINDOW, reads=network.reads, **_SPECIALS
    )

    config_class, model_class = _HEADS[network.head]
    encoder = RecurrentConfig(
        vocab_size=len(ids),
        inputs=inputs,
        embedding_size=network.embedding_size,
        state_size=network.state_size,
        num_hidden_layers=network.layers,
        cell=network.cell,
        dropout=network.dropout,
        separate_directions=network.head == "evaluator",
    )
    model = model_class(config_class(encoder))
    table = model.get_input_embeddings().weight.data
    for word in vectors.keys() & ids.keys():
        table[ids[word]] = torch.from_numpy(vectors[word])
    return model, tokenizer
