"""From what a reader found to a proposal: the weight of each cue, and the thresholds
of each kind of move.

They are kept in a small TOML file beside the model, so that they can be fitted again
when the order backend changes.
"""

import json
import tomllib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from realizer_order.kit.calibration import logit
from realizer_order.language import Proposal

#: The cue that the editor supplies: the order backend's log-odds for the new order.
BACKEND = "backend"


class Finding(NamedTuple):
    """The `kind` of a move, and named numbers that speak for or against it.

    One cue is the reader's log-odds. The rest are the language's own.
    """

    kind: str
    cues: Mapping[str, float]

    def with_backend(self, log_odds: float) -> "Finding":
        """The same with the backend's opinion, as `fit_thresholds` needs it."""
        return Finding(self.kind, {**self.cues, BACKEND: log_odds})


@dataclass(frozen=True, kw_only=True)
class ReaderProposal(Proposal):
    """A proposal that keeps its finding, for the recipe that fits the thresholds."""

    finding: Finding


@dataclass(frozen=True)
class Thresholds:
    """A finding's score is the sum of its cues, each times its weight.

    A move is safe from its kind's score in `safe`, and is suggested from that in
    `suggest`. A kind that a table lacks never is. A score at the safe threshold has
    the `confidence` that is the language's default `min_confidence`.
    """

    confidence: float
    weights: Mapping[str, float]
    safe: Mapping[str, float]
    suggest: Mapping[str, float]

    @classmethod
    def load(cls, path: Path) -> "Thresholds":
        """Read what `save` wrote."""
        return cls(**tomllib.loads(path.read_text(encoding="utf-8")))

    def save(self, path: Path, comment: str) -> None:
        """Write TOML, under a comment that says what made it."""
        lines = [f"# {line}" for line in comment.splitlines()]
        lines.append(f"confidence = {self.confidence}")
        tables = {"weights": self.weights, "safe": self.safe, "suggest": self.suggest}
        for name, table in tables.items():
            lines += "", f"[{name}]"
            for key, value in sorted(table.items()):
                lines.append(f"{json.dumps(key, ensure_ascii=False)} = {value:.2f}")
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")

    def score(self, finding: Finding) -> float:
        """A cue that has no weight counts for nothing."""
        cues = finding.cues.items()
        return sum(self.weights.get(name, 0.0) * value for name, value in cues)

    def proposal(
        self,
        order: Sequence[int],
        finding: Finding,
        reason: str,
        *,
        safe: bool = True,
        ask_backend: bool = True,
        veto: float = 0.0,
        breaks: Collection[tuple[int, int]] = (),
    ) -> ReaderProposal:
        """The proposal for a finding, whose cues leave the backend to the editor.

        With `safe=False` it is a suggestion at most. `ask_backend=False` is for a move
        that a backend cannot judge. `veto` and `breaks` are as in `Proposal`.
        """
        suggest_from = self.suggest.get(finding.kind, float("inf"))
        safe_from = self.safe.get(finding.kind, suggest_from)
        leeway = safe_from - suggest_from if safe_from > suggest_from else 0.0
        return ReaderProposal(
            order=tuple(order),
            log_odds=self.score(finding) - safe_from + logit(self.confidence),
            backend_weight=self.weights.get(BACKEND, 0.0) if ask_backend else 0.0,
            veto=veto,
            safe=safe and finding.kind in self.safe,
            leeway=leeway,
            reason=reason,
            breaks=breaks,
            finding=finding,
        )
