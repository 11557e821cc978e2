"""A `Trainer` whose resumed run sees the batches that an unbroken one would."""

from collections.abc import Callable, Iterator
from typing import Any

import torch
from transformers import Trainer
from transformers.trainer_pt_utils import LengthGroupedSampler


class ResumableTrainer(Trainer):
    """`group_by_length` shuffles with the global generator, so resuming within an epoch would shuffle anew."""

    def _get_train_sampler(self, *args: Any) -> Any:
        sampler = super()._get_train_sampler(*args)
        if not isinstance(sampler, LengthGroupedSampler):
            return sampler
        return _Seeded(sampler, lambda: self.args.seed + int(self.state.epoch or 0))


class _Seeded(torch.utils.data.Sampler):
    def __init__(self, sampler: LengthGroupedSampler, seed: Callable[[], int]) -> None:
        self._sampler, self._seed = sampler, seed

    def __len__(self) -> int:
        return len(self._sampler)

    def __iter__(self) -> Iterator[int]:
        self._sampler.generator = torch.Generator().manual_seed(self._seed())
        return iter(self._sampler)
