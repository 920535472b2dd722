"""Fitting a language model to `train.max_seconds`, for two cores.

The constants for short budgets were tuned on validation text: that of english-words and
russian-characters in benchmarks/corpora.py.
"""

import math
from dataclasses import dataclass
from typing import Any

BASE_SECONDS = 30
BASE_TOKENS_PER_SECOND = 90_000  # at either base width; it varies by half between processors
SHORT_SECONDS = 120
MOST_UNITS = 1024


@dataclass(frozen=True)
class _Tuning:
    units: int  # the best width at BASE_SECONDS
    word2vec_tokens_per_second: int  # of a short budget
    short_model: dict[str, float]


BY_WORD = _Tuning(128, 100_000, {"t": 16, "lr": 0.01, "matrix_lr": 0.03})
BY_LETTER = _Tuning(160, 5_000, {"t": 16, "lr": 0.04, "matrix_lr": 0.02, "memory": 10})


def settings_for(seconds: float, tokens: float, by_letter: bool) -> dict[str, Any]:
    """Less time buys a narrower network and more steps; more passes need more dropout."""
    tuning = BY_LETTER if by_letter else BY_WORD
    widening = min((seconds / BASE_SECONDS) ** (1 / 3), MOST_UNITS / tuning.units)
    passes = seconds * BASE_TOKENS_PER_SECOND / widening**1.5 / tokens
    model: dict[str, float] = {
        "units": 32 * max(2, round(tuning.units * widening / 32)),
        "dropout": round(min(0.5, 0.15 * math.log2(max(1, passes / 3))), 1),
    }
    settings: dict[str, Any] = {}
    if seconds < SHORT_SECONDS:
        model |= tuning.short_model
        settings = {
            "train.batch_tokens": 2048,
            "train.validations": 2,
            "train.val_tokens": 5000,
            "word2vec.tokens": math.ceil(seconds * tuning.word2vec_tokens_per_second),
        }
    return settings | {f"models.lstm.{key}": value for key, value in model.items()}
