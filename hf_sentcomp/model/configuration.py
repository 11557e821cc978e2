"""The configuration of `SentCompForTokenClassification`."""

from typing import Any, ClassVar

from transformers import AutoConfig, PreTrainedConfig

FORMAT_VERSION = 1


class SentCompConfig(PreTrainedConfig):
    """A word tagger over any encoder, with optional syntax heads.

    Args:
        encoder: The encoder's own configuration.
        tags: The part-of-speech tags of the syntax heads.
        relations: Their dependency relations. Without tags and relations the model only scores words.
        head_size: The width of the syntax heads.
        format_version: The layout of the saved model.
    """

    model_type = "sentcomp"
    sub_configs: ClassVar = {"encoder": AutoConfig}
    has_no_defaults_at_init = True

    def __init__(
        self,
        encoder: PreTrainedConfig | dict[str, Any],
        tags: list[str] | None = None,
        relations: list[str] | None = None,
        head_size: int = 128,
        format_version: int = FORMAT_VERSION,
        **kwargs: Any,
    ) -> None:
        if format_version > FORMAT_VERSION:
            raise ValueError(
                f"This model was saved in format {format_version}, and this hf-sentcomp reads formats up to "
                f"{FORMAT_VERSION}. Upgrade hf-sentcomp."
            )
        self.encoder = AutoConfig.for_model(**encoder) if isinstance(encoder, dict) else encoder
        self.tags = tags or []
        self.relations = relations or []
        self.head_size = head_size
        self.format_version = format_version
        kwargs.setdefault("id2label", {0: "delete", 1: "keep"})
        kwargs.setdefault("label2id", {"delete": 0, "keep": 1})
        super().__init__(**kwargs)


AutoConfig.register(SentCompConfig.model_type, SentCompConfig)
