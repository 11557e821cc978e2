"""`pipeline("sentence-compression")`."""

import threading
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

from transformers import AutoModelForTokenClassification, Pipeline
from transformers.pipelines import PIPELINE_REGISTRY

from hf_sentcomp import BUNDLED_MODEL
from hf_sentcomp.compressor import Compressor
from hf_sentcomp.document import Compression, Document
from hf_sentcomp.files.tables import TEXT_COLUMN
from hf_sentcomp.model.in_memory import WeightsWatch, onnx_analyser, runs_exported, torch_analyser
from hf_sentcomp.options import Options
from hf_sentcomp.syntax.tree import Parser

_LOADING = threading.Lock()
# Arguments of every pipeline. Batches and threads are chosen here, and cannot change a result.
_SCHEDULING = ("batch_size", "num_workers")


class _Loaded(NamedTuple):
    compressor: Compressor
    setting: list[Any]
    watch: WeightsWatch


class SentenceCompressionPipeline(Pipeline):
    """Shortens texts by deleting words, with any two-label token classifier.

    Its options, given when it is made or called, are the fields of `hf_sentcomp.Options`. It shares no step with
    `TokenClassificationPipeline`, which has its own idea of a word and groups entities, so it extends the base class.

    Args:
        backend: "onnx" is the int8 export, and the default on a CPU; "torch" runs the model as it is.
        parser: See `Compressor`.
    """

    _load_processor = _load_image_processor = _load_feature_extractor = _load_video_processor = False
    _load_tokenizer = True

    def __init__(
        self,
        *args: Any,
        backend: Literal["onnx", "torch"] | None = None,
        parser: Parser | str | None = None,
        **kwargs: Any,
    ) -> None:
        if backend not in ("onnx", "torch", None):
            raise ValueError(f"backend must be 'onnx' or 'torch', not {backend!r}")
        kwargs.pop("local_files_only", None)  # `pipeline` has used it, and passes it on all the same
        super().__init__(*args, **kwargs)
        self.backend = backend
        self.parser = parser
        self._loaded: _Loaded | None = None

    def __call__(self, inputs: Any, **options: Any) -> Compression | list[Compression] | Iterator[Compression]:
        """A text gives a dict, and a list a list. A generator, a dataset or one of its columns streams."""
        keywords = {name: value for name, value in options.items() if name not in _SCHEDULING}
        settings = Options.from_keywords(self._postprocess_params | keywords)
        if len(columns := {*TEXT_COLUMN} & {*(getattr(inputs, "column_names", None) or ())}) == 1:
            inputs = inputs[columns.pop()]
        elif isinstance(inputs, Mapping) or hasattr(inputs, "column_names") or hasattr(inputs, "columns"):
            raise TypeError(f"Pass one column of this {type(inputs).__name__}, such as dataset['sentence'].")
        is_list = isinstance(inputs, list | tuple)
        is_many = isinstance(inputs, Iterable) or hasattr(inputs, "__getitem__")
        is_tokens = settings.is_split_into_words and is_list and any(isinstance(item, str) for item in inputs[:1])
        if isinstance(inputs, str | bytes | bytearray) or is_tokens or not is_many:
            return next(self.compressor.compress([inputs], settings))
        results = self.compressor.compress(inputs, settings)
        return list(results) if is_list else results

    @property
    def compressor(self) -> Compressor:
        """The compressor for the model's weights as they are now."""
        with _LOADING:
            setting = [self.model, self.tokenizer, self.backend, self.parser]
            if self._loaded is None or self._loaded.setting != setting or self._loaded.watch.changed():
                exported = self.backend == "onnx" or (self.backend is None and runs_exported(self.model))
                analyser = (onnx_analyser if exported else torch_analyser)(self.model, self.tokenizer)
                self._loaded = _Loaded(Compressor(analyser, self.parser), setting, WeightsWatch(self.model))
            return self._loaded.compressor

    def save_pretrained(self, save_directory: str | Path, **kwargs: Any) -> None:
        """Save only the model and tokenizer. The base class adds code, which would need `trust_remote_code`."""
        self.model.save_pretrained(save_directory, **kwargs)
        self.tokenizer.save_pretrained(save_directory, **kwargs)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_loaded": None, "call_count": 0}

    def _sanitize_parameters(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        Options.from_keywords(options)
        return {}, {}, options

    # The three steps for one text. `__call__` runs them for many at a time, on all cores.

    def preprocess(self, text: str) -> str:
        return text

    def _forward(self, text: str) -> Document:
        return self.compressor.read(text)

    def postprocess(self, document: Document, **options: Any) -> Compression:
        return document.compress(Options.from_keywords(options))


PIPELINE_REGISTRY.register_pipeline(
    "sentence-compression",
    pipeline_class=SentenceCompressionPipeline,
    pt_model=AutoModelForTokenClassification,
    default={"model": (BUNDLED_MODEL, None)},
    type="text",
)
