"""Shares with their confidence intervals."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """A share from 0 to 1, with its 95% confidence interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1%} ({self.low:.1%} to {self.high:.1%})"


def estimate(phrases: Mapping[tuple[int, int], int]) -> Estimate:
    """Wilson's interval.

    `phrases[right, tried]` is how many phrases had so many right of so many tried.

    The pairs of one phrase tend to fail together, so the sample counts only as large as
    its variance shows it to be.
    """
    trials = sum(tried * count for (_, tried), count in phrases.items())
    share = sum(right * count for (right, _), count in phrases.items()) / trials
    squared_errors = (
        (right - share * tried) ** 2 * count
        for (right, tried), count in phrases.items()
    )
    variance = sum(squared_errors) / trials**2
    # As many independent trials as would have this variance.
    size: float = sum(phrases.values())
    if variance:
        size = min(trials, share * (1 - share) / variance)
    centre = (size * share + _Z**2 / 2) / (size + _Z**2)
    margin = _Z * math.sqrt(size * share * (1 - share) + _Z**2 / 4) / (size + _Z**2)
    # Rounding must not put a bound outside 0 to 1, or on the wrong side of the share.
    low = max(0.0, min(share, centre - margin))
    high = min(1.0, max(share, centre + margin))
    return Estimate(share, low, high)
