"""What each cue, threshold and rule of the English text path earns.

usage: python -m benchmarks.en_decision WORK

The text is that of `recipes.en_weights`. Each cue is taken out in turn, and each kind's
threshold is joined to the adjectives'. The rest are fitted again, to the same number of
alarms. For a rule, the table counts the edits that only it stops.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean
from unittest.mock import patch

import numpy as np

from benchmarks.tables import Cell, print_table
from realizer_order import Orderer
from realizer_order.kit.calibration import logit
from realizer_order_en.text import rules
from realizer_order_en.text.findings import KINDS
from recipes import en_weights
from recipes.en_weights import SAFE_ALARMS, Evidence, Found, Numbers, Table

RULES = rules.FORBIDDING | rules.DOUBTING
#: One budget allows so few alarms that chance would decide, so several are averaged.
BUDGETS = np.linspace(0.5, 2.5, 13) * SAFE_ALARMS


def weight_rows(evidence: Evidence) -> Iterator[list[Cell]]:
    """The share of the disordered sentences that are restored without each column."""
    table = Table(evidence)

    def restored(values: Numbers) -> float:
        scores = values @ en_weights.regression(values, table.is_fault, table.costs)
        bars = (table.bar(scores, budget) for budget in BUDGETS)
        counts = ((scores[table.is_fault] > bar).sum() for bar in bars)
        return 100 * fmean(counts) / evidence.sentences

    yield ["nothing", restored(table.values)]
    for column, name in enumerate(table.names):
        values = table.values.copy()
        if name in KINDS:
            values[:, table.names.index("adjective")] += values[:, column]
        if name != "adjective":
            label = f"threshold: {name}" if name in KINDS else f"cue: {name}"
            yield [label, restored(np.delete(values, column, axis=1))]


def stopped(findings: Sequence[Found]) -> Counter[str]:
    """For each rule, the safe edits that would be made without it."""
    bar, counts = logit(Orderer().language.min_confidence), Counter[str]()
    for finding, backend, _ in findings:
        if finding.log_odds + finding.backend_weight * backend >= bar:
            names = [name for name, rule in RULES.items() if rule(finding.repair)]
            counts.update(names if len(names) == 1 else [])
            counts["edits made"] += not names
    return counts


def is_forbidden(found: Found) -> bool:
    return any(rule(found.finding.repair) for rule in rules.FORBIDDING.values())


def main() -> None:
    args = en_weights.arguments(__doc__).parse_args()
    with patch.object(rules, "FORBIDDING", {}):
        evidence = en_weights.gather(args.work, args.faults, args.packages)
    needless = stopped(evidence.in_prose + evidence.in_manuals)
    restoring = stopped(evidence.restoring)
    rows = [[name, needless[name], restoring[name]] for name in (*RULES, "edits made")]
    print_table("Edits that a rule stops", ["Rule", "As written", "Restoring"], rows)

    allowed = (
        [found for found in part if not is_forbidden(found)] for part in evidence[:3]
    )
    rows = weight_rows(Evidence(*allowed, *evidence[3:]))
    print_table("Cues and thresholds", ["Without", "Restored, %"], rows)


if __name__ == "__main__":
    main()
