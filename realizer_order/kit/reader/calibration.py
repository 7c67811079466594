"""Fits the weights of the cues, and a threshold for each kind of move.

A logistic regression tells the findings that mend a fault from those in untouched
text. It has an intercept for each kind, so a kind of move that good writing often
invites has to show more. One bar on its log-odds then keeps the edits of untouched
text within a budget, and spends that budget where it mends most.
"""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit.reader.thresholds import Finding, Thresholds

_NEWTON_STEPS = 40
#: Pulls each kind's intercept towards the common one, and each weight towards 0.
_RIDGE = 1.0


def fit_thresholds(
    faults: Sequence[Finding],
    alarms: Sequence[Finding],
    *,
    confidence: float,
    safe_alarms: int,
    suggested_alarms: int,
    never_safe: Collection[str] = (),
) -> Thresholds:
    """`faults` are findings that restore a disordered sentence, and `alarms` those in
    untouched text. Both have the backend's cue.

    At most `safe_alarms` of the alarms reach their safe threshold, and at most
    `suggested_alarms` that of a suggestion. `confidence` is the language's
    `min_confidence`.
    """
    if not faults or not alarms:
        raise ValueError("thresholds need findings in disordered and in untouched text")
    findings = [*faults, *alarms]
    cues = sorted({name for finding in findings for name in finding.cues})
    kinds = sorted({finding.kind for finding in findings})
    table = np.array(
        [
            [finding.cues.get(name, 0.0) for name in cues]
            + [finding.kind == kind for kind in kinds]
            + [1.0]
            for finding in findings
        ]
    )
    is_fault = np.arange(len(findings)) < len(faults)
    fitted = _logistic_regression(table, is_fault).round(2).tolist()
    weights = dict(zip(cues, fitted[: len(cues)], strict=True))
    intercepts = dict(zip(kinds, fitted[len(cues) : -1], strict=True))
    scorer = Thresholds(confidence, weights, {}, {})

    def within(budget: int, allowed: Collection[str]) -> dict[str, float]:
        scores = [
            scorer.score(alarm) + intercepts[alarm.kind]
            for alarm in alarms
            if alarm.kind in allowed
        ]
        # With budget to spare, the bar is where a fault is as likely as not.
        bar = sorted(scores)[-budget - 1] if len(scores) > budget else -fitted[-1]
        # The hundredth that is added keeps rounding from letting an alarm through.
        return {kind: round(bar - intercepts[kind] + 0.01, 2) for kind in allowed}

    safe = within(safe_alarms, [kind for kind in kinds if kind not in never_safe])
    return Thresholds(confidence, weights, safe, within(suggested_alarms, kinds))


def _logistic_regression(
    table: NDArray[np.float64], truth: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """By Newton's method, in half steps, since whole ones can overshoot."""
    weights = np.zeros(table.shape[1])
    for _ in range(_NEWTON_STEPS):
        predicted = np.exp(-np.logaddexp(0, -table @ weights))
        gradient = table.T @ (predicted - truth) + _RIDGE * weights
        curvature = (table.T * (predicted * (1 - predicted))) @ table
        curvature += _RIDGE * np.eye(len(weights))
        weights -= 0.5 * np.linalg.solve(curvature, gradient)
    return weights
