"""Registering the model and the task whenever transformers is imported, before this package or after it."""

from importlib import import_module

from wrapt import register_post_import_hook


def register_with_transformers() -> None:
    """Each module named here registers its own class as it is imported."""
    register_post_import_hook(_register_models, "transformers")
    register_post_import_hook(lambda _: import_module("hf_sentcomp.pipeline"), "transformers.pipelines")


def _register_models(_: object) -> None:
    for name in ("modeling", "seq2seq", "language_model"):
        import_module(f"hf_sentcomp.model.{name}")
