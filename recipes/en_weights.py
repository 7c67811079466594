"""Fit the weights and thresholds that decide on the English reader's repairs.

usage: python -m recipes.en_weights WORK OUTPUT.toml

A logistic regression tells the repairs that restore a disordered sentence from the
alarms in text as it was written. It has an intercept for each kind, so a kind of move
that good writing often invites has to show more. One bar then keeps the alarms within a
budget. The judge's weight and offset are fitted last.

It reads only text that neither the reader nor the ranker learnt from: the held-back
part of WORK, and the docstrings of installed packages. Run it again when either model
changes.
"""

import argparse
import ast
import random
import re
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order import Orderer
from realizer_order.kit.calibration import logit
from realizer_order.plugin import Judge, Rewording
from realizer_order.text.decision import MAX_OPINION, opinion
from realizer_order.text.splicing import from_pieces
from realizer_order_en.article import indefinite
from realizer_order_en.text.findings import (
    KINDS,
    OPEN_KINDS,
    RepairProposal,
    cues,
    kind,
)
from realizer_order_en.text.model import shipped_reader
from realizer_order_lm.judge import load as load_judge
from recipes.en_disorder import Word
from recipes.en_lessons import Lessons

DISORDERED = 5000
#: The shares of the faults, by the lesson that makes them.
SORTS = {"swapped": 0.8, "stacked": 0.14, "postposed": 0.06}
#: The held-back manuals are too short to show rare harm, so these stand in for more.
PACKAGES = ("numpy", "scipy", "torch", "matplotlib")
#: An alarm that moves a noun, or moves past one, may change the meaning, and weighs so
#: much more. So does one in a manual. One that puts a count first is mostly right.
HARM, MANUAL, COUNT = 4, 4, 0.35
#: In 10,000 words of manuals, so many alarms may be safe, and so many suggested.
SAFE_ALARMS, SUGGESTED_ALARMS = 0.12, 0.6
#: With a judge, so many may be safe. Some of those are real slips, such as "the all".
JUDGED_ALARMS = 0.3
#: The judge is asked about so many alarms, and so many faults.
JUDGED = 250

Numbers = NDArray[Any]

_NEWTON_STEPS = 30
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef)
_PROSE = re.compile(r"[A-Z][^=>\\|]*[a-z] [a-z][^=>\\|]*[.:]")


class Found(NamedTuple):
    """A finding that the backend does not veto, with the backend's log-odds."""

    finding: RepairProposal
    backend: float
    rewording: Rewording

    def result(self) -> str:
        """The sentence after the edit."""
        text, start, end, new = self.rewording
        return f"{text[:start]}{new}{text[end:]}".strip()

    def columns(self) -> dict[str, float]:
        """Its cues, and 1 for its kind."""
        repair = self.finding.repair
        kinds = {name: float(name == kind(repair)) for name in KINDS}
        return {"backend": self.backend, **cues(repair), **kinds}


class Evidence(NamedTuple):
    """Findings that restore one of so many `sentences`, and those in untouched text."""

    restoring: list[Found]
    in_prose: list[Found]
    in_manuals: list[Found]
    sentences: int
    manual_words: int


def docstrings(package: str) -> str:
    """The distinct paragraphs of prose in a package's docstrings."""
    paragraphs: dict[str, None] = {}
    for path in sorted(Path(find_spec(package).origin).parent.rglob("*.py")):
        if "test" in path.name or "testing" in path.parts:
            continue
        for docstring in _docstrings(ast.parse(path.read_bytes())):
            for paragraph in docstring.split("\n\n"):
                line = " ".join(paragraph.replace("``", "`").split())
                if _PROSE.fullmatch(line) and "---" not in line:
                    paragraphs[line] = None
    return "\n\n".join(paragraphs)


def _docstrings(node: ast.AST) -> Iterator[str]:
    if isinstance(node, _DOCUMENTED):
        yield ast.get_docstring(node) or ""
        for child in node.body:
            yield from _docstrings(child)


def findings(orderer: Orderer, text: str) -> Iterator[Found]:
    """All that the reader proposes, whatever the weights say."""
    english = orderer.language
    proposed = [
        (passage, group, proposal)
        for passage in english.read(text)
        for group in passage.groups
        for proposal in group.proposals or ()
    ]
    answers = orderer.score([group.request for _, group, _ in proposed])
    for (passage, group, finding), answer in zip(proposed, answers, strict=True):
        is_open = kind(finding.repair) in OPEN_KINDS
        backend = opinion(answer.scores, finding.order) if is_open else 0.0
        pieces = finding.pieces or english.mend(passage, group, finding.order)
        if pieces and backend >= finding.veto:
            edit = from_pieces(passage.text, pieces, "")
            rewording = Rewording(passage.text, edit.start, edit.end, edit.after)
            yield Found(finding, backend, rewording)


def disordered(work: Path, count: int) -> dict[str, str]:
    """Held-back sentences out of order, each with the same in order."""
    reader, chance = shipped_reader(), random.Random(0)
    capitalised = set(filter(reader.usage.keeps_capital, reader.vocabulary.words))
    lessons = Lessons(work / "tagged" / "held", reader.vocabulary, capitalised)
    sorts = chance.choices(list(SORTS), list(SORTS.values()), k=count)
    drafts = (getattr(lessons, sort)(chance) for sort in sorts)
    return {_written(d.words): _written(d.right) for d in drafts if d.moves}


def _written(words: Sequence[Word]) -> str:
    """With the articles that a writer would put, and no space before a mark."""
    texts = [word.text for word in words]
    for at, text in enumerate(texts[:-1]):
        if text in ("a", "an", "A", "An"):
            texts[at] = indefinite(text, texts[at + 1])
    return re.sub(r" (?=[.;:!?)%])|(?<=\() ", "", " ".join(texts))


def gather(work: Path, faults: int, packages: Sequence[str]) -> Evidence:
    """The findings in so many disordered sentences, and in text as it was written."""
    orderer, right = Orderer(), disordered(work, faults)
    restoring = [
        found
        for found in findings(orderer, "\n\n".join(right))
        if found.result().lower() == right.get(found.rewording.text.strip(), "").lower()
    ]
    prose, manuals = [], list(map(docstrings, packages))
    for path in sorted((work / "held").glob("*.txt")):
        text = path.read_text(encoding="utf-8").replace("\n", "\n\n")
        (manuals if path.stem.startswith("manuals") else prose).append(text)
    texts = ["\n\n".join(part) for part in (prose, manuals)]
    alarms = (list(findings(orderer, text)) for text in texts)
    return Evidence(restoring, *alarms, len(right), len(texts[1].split()))


class Table:
    """The findings that no rule doubts, with a column for each cue and each kind."""

    def __init__(self, evidence: Evidence) -> None:
        parts = [[f for f in part if f.finding.safe] for part in evidence[:3]]
        self.found = [found for part in parts for found in part]
        source = np.repeat([0, 1, 2], list(map(len, parts)))
        self.is_fault, self.in_manual = source == 0, source == 2
        rows = [found.columns() for found in self.found]
        self.names = list(rows[0])
        self.values = np.array([list(row.values()) for row in rows])
        costs = [
            HARM if row["noun"] or row["postposed"] else COUNT if row["count"] else 1
            for row in rows
        ]
        in_manual = np.where(self.in_manual, MANUAL, 1)
        self.costs = np.where(self.is_fault, 1, costs * in_manual)
        self._words = evidence.manual_words

    def bar(self, scores: Numbers, alarms: float) -> float:
        """The score that so many alarms in 10,000 words of manuals pass.

        Rival repairs of one sentence are one alarm.
        """
        rising = sorted(np.flatnonzero(self.in_manual), key=scores.__getitem__)
        best = {self.found[at].rewording.text: scores[at] for at in rising}
        ranked = sorted(best.values(), reverse=True)
        budget = round(alarms * self._words / 10_000)
        return float(ranked[budget]) if budget < len(ranked) else 0.0


def regression(values: Numbers, truth: Numbers, costs: Numbers) -> Numbers:
    """The weights of a logistic regression, by Newton's method with a ridge.

    It takes half steps, since whole ones can overshoot.
    """
    weights = np.zeros(values.shape[1])
    for _ in range(_NEWTON_STEPS):
        predicted = np.exp(-np.logaddexp(0, -values @ weights))
        gradient = values.T @ (costs * (predicted - truth)) + weights
        curvature = (values.T * (costs * predicted * (1 - predicted))) @ values
        weights -= 0.5 * np.linalg.solve(curvature + np.eye(len(weights)), gradient)
    return weights


def fit(table: Table, judge: Judge) -> dict[str, dict[str, float]]:
    """The tables of `en-reader.toml`."""
    fitted = regression(table.values, table.is_fault, table.costs).round(2)
    weights, scores = dict(zip(table.names, fitted, strict=True)), table.values @ fitted
    # The hundredth keeps rounding from letting one more alarm through.
    bar = table.bar(scores, SAFE_ALARMS) + 0.01
    confident = logit(Orderer().language.min_confidence)
    thresholds = {kind: bar - weights.pop(kind) - confident for kind in KINDS}
    return {
        "cues": weights,
        "thresholds": thresholds,
        "suggestions": {"leeway": max(bar - table.bar(scores, SUGGESTED_ALARMS), 0)},
        "judge": _judge_weights(table, scores - bar, judge),
    }


def _judge_weights(table: Table, margins: Numbers, judge: Judge) -> dict[str, float]:
    """A judge is slow, so it sees the likeliest alarms, and as many faults that are no
    less likely."""
    alarms = np.flatnonzero(table.in_manual)
    alarms = alarms[np.argsort(-margins[alarms])][:JUDGED]
    is_near = table.is_fault & (margins >= margins[alarms].min(initial=0))
    asked = np.concatenate([alarms, np.flatnonzero(is_near)[:JUDGED]])
    opinions = [judge.log_odds(table.found[at].rewording) for at in asked]
    opinions = np.clip(opinions, -MAX_OPINION, MAX_OPINION)
    values = np.column_stack([margins[asked], opinions, np.ones(len(asked))])
    own, theirs, _ = regression(values, table.is_fault[asked], np.ones(len(asked)))
    weight = round(max(theirs / own, 0), 2)
    judged = np.full(len(margins), -np.inf)
    judged[asked] = margins[asked] + weight * opinions
    return {"weight": weight, "offset": -table.bar(judged, JUDGED_ALARMS) - 0.01}


def arguments(description: str | None) -> argparse.ArgumentParser:
    """Those of `gather`."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("work", type=Path)
    parser.add_argument("--faults", type=int, default=DISORDERED)
    parser.add_argument("--packages", nargs="*", default=PACKAGES)
    return parser


def main() -> None:
    """Fit and save."""
    parser = arguments(__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--judge-model", help="a name or folder, if not the default")
    args = parser.parse_args()
    table = Table(gather(args.work, args.faults, args.packages))
    lines = [
        "# Fitted by recipes/en_weights.py, for en-reader.model and en-ranker.model."
    ]
    for name, numbers in fit(table, load_judge("en", args.judge_model)).items():
        lines += "", f"[{name}]", *(f'"{k}" = {v:.2f}' for k, v in numbers.items())
    args.output.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
