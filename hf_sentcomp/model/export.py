"""Exporting a checkpoint as a fused int8 ONNX graph, with what is needed to run it without PyTorch."""

import copy
import json
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
from onnxruntime.quantization import quantize_dynamic
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from hf_sentcomp.model.checkpoint import model_facts
from hf_sentcomp.model.fused_attention import fuse_attention
from hf_sentcomp.model.word_scorer import WordScorer
from hf_sentcomp.runtime.analyser import STEPWISE_MODEL
from hf_sentcomp.runtime.encoding import Encoded
from hf_sentcomp.runtime.onnx_runner import FACTS_FILE, GRAPH_FILE, TOKENIZER_FILE


def export(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, folder: Path, *, int8: bool = True) -> None:
    """Write the graph, the tokenizer and the label names into `folder`. The graph takes one sentence, unpadded.

    Without `int8` it is neither quantised nor fused, and has only standard operators.
    """
    if model.config.model_type == STEPWISE_MODEL:
        raise ValueError("A sequence-to-sequence model decodes step by step, so it runs only on PyTorch.")
    graph = folder / GRAPH_FILE
    scorer = WordScorer(copy.deepcopy(model).to("cpu", torch.float32)).eval()
    for module in scorer.modules():
        if isinstance(module, PreTrainedModel):
            module.set_attn_implementation("eager")
    if int8:
        fuse_attention(scorer)
    outputs = list(WordScorer.OUTPUTS if scorer.parses else WordScorer.OUTPUTS[:1])
    words = torch.arange(1, 6)[None]
    with warnings.catch_warnings(action="ignore"):  # the tracer warns of every shape check inside transformers
        torch.onnx.export(
            scorer,
            (torch.arange(3, 12)[None], words, words.clone()),
            str(graph),
            dynamo=False,  # the newer exporter takes several times as long, and its graphs fuse less
            input_names=list(Encoded._fields),
            output_names=outputs,
            dynamic_axes={name: {1: "words"} for name in [*Encoded._fields, *outputs]}
            | {"input_ids": {1: "tokens"}}
            | ({"arcs": {1: "words", 2: "heads"}} if scorer.parses else {}),
            opset_version=17,
        )
    if int8:
        with _quiet_root_logger():
            # Weights of seven bits: with eight, the products overflow on processors without VNNI.
            quantize_dynamic(
                graph, graph, per_channel=True, reduce_range=True, op_types_to_quantize=["MatMul", "Attention"]
            )
    tokenizer.backend_tokenizer.save(str(folder / TOKENIZER_FILE))
    (folder / FACTS_FILE).write_text(json.dumps(model_facts(model, tokenizer)._asdict(), indent=2))


@contextmanager
def _quiet_root_logger() -> Iterator[None]:
    """The quantiser logs advice to the root logger, and would give it a handler if it had none."""
    handler = logging.NullHandler()
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)
