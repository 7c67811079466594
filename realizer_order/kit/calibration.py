"""Whether a model's probabilities can be taken at their word."""

import math

import numpy as np
from numpy.typing import ArrayLike

_BINS = 10


def sigmoid(log_odds: float) -> float:
    """The probability that has these log-odds."""
    return 1 / (1 + math.exp(min(-log_odds, 700)))


def logit(probability: float) -> float:
    """The log-odds of a probability, which are infinite at 0 and 1."""
    if not 0 < probability < 1:
        return math.inf if probability else -math.inf
    return math.log(probability / (1 - probability))


def inverse_temperature(log_odds: ArrayLike) -> float:
    """The factor, from 0.05 to 1.5, that best fits the log-odds that a model gave to
    the truth of held-back rows."""
    factors = np.linspace(0.05, 1.5, 59)
    losses = np.logaddexp(0, -np.outer(factors, np.asarray(log_odds))).mean(axis=1)
    return float(factors[losses.argmin()])


class Calibration:
    """Expected calibration error, over equal bins of probability from 0.5 to 1."""

    def __init__(self) -> None:
        self._size = 0
        self._excess = [0.0] * _BINS

    def add(self, probability: float, right: bool) -> None:
        """Count a decision, with the probability that the model gave it."""
        place = min(int((2 * probability - 1) * _BINS), _BINS - 1)
        self._size += 1
        self._excess[place] += probability - right

    @property
    def error(self) -> float | None:
        """None until a decision is added."""
        return sum(map(abs, self._excess)) / self._size if self._size else None
