"""`compute_metrics` for transformers' Trainer."""

from typing import Any

import numpy as np
from scipy.special import expit

from hf_sentcomp.evaluation.scores import label_f1
from hf_sentcomp.runtime.encoding import IGNORED


def compute_metrics(prediction: Any) -> dict[str, float]:
    """Label F1, rates and exact match of an `EvalPrediction`, or of a `(logits, labels)` pair.

    `logits` is (batch, tokens, 2). `labels` is (batch, tokens): 1 or 0 on each word's first piece and -100 elsewhere.
    Where a model has several outputs or labels, the first of each are these.
    """
    logits, labels = (np.asarray(part[0] if isinstance(part, tuple) else part) for part in tuple(prediction)[:2])
    if labels.ndim != 2 or logits.shape != (*labels.shape, 2):
        raise ValueError(f"logits must be (batch, tokens, 2) for labels of {labels.shape}, not {logits.shape}")
    words = labels != IGNORED
    if not words.any():
        raise ValueError(f"every label is {IGNORED}: put 1 (keep) or 0 (delete) on each word's first piece")
    predicted, gold = words & (logits.argmax(-1) == 1), labels == 1
    scores = label_f1(*(int(mask.sum()) for mask in (words, predicted, gold, predicted & gold)))
    chances = expit(logits[..., 1] - logits[..., 0])[words]
    scored = words.any(-1)
    return {
        "label_f1": scores.weighted,
        "keep_f1": scores.keep,
        "soft_keep_f1": float(2 * chances[gold[words]].sum() / (chances.sum() + gold.sum())),
        "delete_f1": scores.delete,
        "token_rate": float(np.mean(predicted.sum(-1)[scored] / words.sum(-1)[scored])),
        "gold_token_rate": float(np.mean(gold.sum(-1)[scored] / words.sum(-1)[scored])),
        "exact_match": float((predicted == gold).all(-1)[scored].mean()),
    }
