"""Running an exported graph on ONNX Runtime."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from hf_sentcomp.parallel import ordered_map
from hf_sentcomp.runtime.encoding import Encoded

GRAPH_FILE, TOKENIZER_FILE, FACTS_FILE = "model.onnx", "tokenizer.json", "sentcomp.json"


class OnnxRunner:
    """Runs one sentence at a time on each core.

    Dynamic quantisation takes its scale from the whole input, so in a batch a sentence's scores would depend on its
    neighbours. Single sentences also need no padding.
    """

    batches = False

    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # On a CPU, that fusion's kernel is slower than the two that it replaces.
        self._session = onnxruntime.InferenceSession(
            folder / GRAPH_FILE, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
        )
        self._inputs = [(Encoded._fields.index(node.name), node.name) for node in self._session.get_inputs()]

    def run(self, sentences: Sequence[Encoded]) -> list[Sequence[Any]]:
        return list(ordered_map(self._run_one, sentences))

    def _run_one(self, sentence: Encoded) -> Sequence[Any]:
        feed = {name: np.array([sentence[field]], np.int64) for field, name in self._inputs}
        return [output[0] for output in self._session.run(None, feed)]
