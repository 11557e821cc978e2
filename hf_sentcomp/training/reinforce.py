"""REINFORCE (Williams 1992) for a tagger, as in Zhao, Luo and Aizawa (2018)."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from accelerate.tracking import filter_trackers
from torch import Tensor
from torch.distributions import Bernoulli

from hf_sentcomp.model.modeling import binary_loss, keep_logits
from hf_sentcomp.runtime.encoding import IGNORED
from hf_sentcomp.training.features import SENTENCE_COLUMNS, DataCollatorForSentenceCompression
from hf_sentcomp.training.resumable import ResumableTrainer
from hf_sentcomp.training.rewards import Reward, Sample

ANCHOR = 0.02


class ReinforceTrainer(ResumableTrainer):
    """Trains a token classifier on the features of `encode_texts` to raise the sum of its `rewards`.

    Args:
        rewards: Callables by the names under which they are logged.
        samples: The compressions drawn for each sentence. Each is judged against the mean of the others. With one
            there is no baseline, which is the paper's estimator.
        anchor: The price of each nat by which the policy leaves its first scores. The paper has none.
        log_with: Accelerate's trackers, by name or as objects.
    """

    def __init__(
        self,
        *args: Any,
        rewards: Mapping[str, Reward],
        samples: int = 8,
        anchor: float = ANCHOR,
        log_with: Sequence[Any] = (),
        **kwargs: Any,
    ) -> None:
        if not rewards or samples < 1:
            raise ValueError(f"Need at least one reward and one sample, not {len(rewards)} and {samples}.")
        if kwargs.get("processing_class") is None:
            raise ValueError("Pass the policy's tokenizer as processing_class.")
        kwargs.setdefault("data_collator", DataCollatorForSentenceCompression(kwargs["processing_class"]))
        super().__init__(*args, **kwargs)
        self.rewards, self.samples, self.anchor = rewards, samples, anchor
        self.model_accepts_loss_kwargs = False  # so that Trainer averages the loss over accumulated batches
        self._figures: list[Tensor] = []
        self.accelerator.project_configuration.logging_dir = self.args.output_dir
        self.accelerator.log_with = filter_trackers(list(log_with), self.args.output_dir)
        if len(self.accelerator.log_with) < len(log_with):
            raise ValueError(f"Not all of the trackers {list(log_with)} are installed.")

    def train(self, *args: Any, **kwargs: Any) -> Any:
        self.accelerator.init_trackers("reinforce")
        try:
            return super().train(*args, **kwargs)
        finally:
            for tracker in self.accelerator.trackers:  # `end_training` would close the process group too
                tracker.finish()

    def compute_loss(self, model: Any, inputs: dict[str, Any], return_outputs: bool = False, **_: Any) -> Any:
        inputs = dict(inputs)
        sentences = list(zip(*map(inputs.pop, SENTENCE_COLUMNS), strict=True))
        first_scores = inputs["labels"]
        # With no keep labels, the model's own loss only rehearses its syntax heads.
        outputs = model(**inputs | {"labels": torch.full_like(first_scores, IGNORED)})
        logits, is_word = keep_logits(outputs.logits), first_scores >= 0
        policy = Bernoulli(logits=logits)
        actions = policy.sample((self.samples,))  # (samples, batch, tokens)

        drawn = [
            Sample(words, tags, relations, kept.tolist())
            for choices in actions[:, is_word].bool().cpu()
            for (words, tags, relations), kept in zip(sentences, choices.split(is_word.sum(1).tolist()), strict=True)
        ]
        parts = torch.stack([self._reward(name, drawn) for name in self.rewards]).to(logits.device)
        reward = parts.sum(0).view(self.samples, -1)
        baseline = (reward.sum(0) - reward) / (self.samples - 1) if self.samples > 1 else 0
        gain = (reward - baseline)[..., None] * policy.log_prob(actions) * is_word
        loss = outputs.loss - gain.mean() + self.anchor * binary_loss(logits, first_scores, is_word)

        if model.training:
            rate = ((actions * is_word).sum(-1) / is_word.sum(-1)).mean()
            figures = [reward.mean(), *parts.mean(1), rate, policy.entropy()[is_word].mean()]
            self._figures.append(torch.stack(figures).detach())
        return (loss, outputs) if return_outputs else loss

    def log(self, logs: dict[str, float], start_time: float | None = None) -> None:
        if self._figures and "loss" in logs:
            means = self.accelerator.reduce(torch.stack(self._figures).mean(0), "mean")
            names = ["reward", *(f"reward/{name}" for name in self.rewards), "rate", "entropy"]
            logs |= dict(zip(names, means.tolist(), strict=True))
            self._figures.clear()
            self.accelerator.log(logs, step=self.state.global_step)
        super().log(logs, start_time)

    def _reward(self, name: str, drawn: list[Sample]) -> Tensor:
        with self.accelerator.autocast():
            values = torch.as_tensor(self.rewards[name](drawn), dtype=torch.float32).cpu()
        if values.shape != (len(drawn),) or not values.isfinite().all():
            raise ValueError(f"The reward {name!r} must give one finite number for each of its {len(drawn)} samples.")
        return values

    def _set_signature_columns_if_needed(self) -> None:
        """Trainer drops the columns that the model does not take, but the rewards read these."""
        super()._set_signature_columns_if_needed()
        self._signature_columns: list[str] = list({*self._signature_columns, *SENTENCE_COLUMNS})
