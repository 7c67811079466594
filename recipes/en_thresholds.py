"""Fit the weights of the English reader's cues, and each kind of move's thresholds.

usage: python -m recipes.en_thresholds WORK OUTPUT.toml

It reads only text that neither the reader nor the ranker learnt from: the held-back
part of WORK, as written and disordered, and the docstrings of installed packages. Run
it again when either model changes.
"""

import argparse
import ast
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from realizer_order import Orderer
from realizer_order.kit.reader import (
    ReaderProposal,
    Thresholds,
    fit_thresholds,
)
from realizer_order.text.decision import opinion
from realizer_order_en.text.findings import CLOSED_KINDS, NOUN_KINDS
from realizer_order_en.text.model import shipped_reader
from realizer_order_en.text.reading import read_with
from recipes.en_attributes import read_classes
from recipes.en_lessons import Lessons
from recipes.findings import Found, with_pieces

FAULTS = 12_000
#: The held-back manuals are too short to show rare harm, so these stand in for more.
PACKAGES = ("numpy", "scipy", "torch", "matplotlib")
#: An alarm in a manual counts so many times, since it nearly always does damage.
MANUAL_WEIGHT = 2
#: In 10,000 words as they were written, so many alarms may be safe edits, and so many
#: suggestions.
SAFE_ALARMS, SUGGESTED_ALARMS = 0.42, 1.1
#: A material needs so many more log-odds to move safely. Where other alarms are only
#: needless, its own change the meaning: "gives the wood new life".
MATERIAL_CAUTION = 1.9

_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef)
_PROSE = re.compile(r"[A-Z][^=>\\|]*[a-z] [a-z][^=>\\|]*[.:]")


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
    """What the reader proposes and the backend does not veto, safe or not."""
    unfitted = Thresholds(orderer.language.min_confidence, {}, {}, {})
    proposed = [
        (passage, group, proposal)
        for passage in read_with(shipped_reader(), unfitted, text, set())
        for group in passage.groups
        for proposal in group.proposals or ()
        if isinstance(proposal, ReaderProposal)
    ]
    answers = orderer.score([group.request for _, group, _ in proposed])
    for (passage, group, proposal), answer in zip(proposed, answers, strict=True):
        is_closed = proposal.finding.kind in CLOSED_KINDS
        backend = 0.0 if is_closed else opinion(answer.scores, proposal.order)
        if backend >= proposal.veto:
            pieces = orderer.language.mend(passage, group, proposal.order)
            result = with_pieces(passage.text, pieces)
            finding = proposal.finding.with_backend(backend)
            yield Found(finding, passage.text.strip(), result.strip())


def disordered(work: Path, count: int) -> dict[str, str]:
    """Held-back sentences out of order, each with the same in order."""
    reader, chance = shipped_reader(), random.Random(0)
    capitalised = set(filter(reader.lexicon.keeps_capital, reader.vocabulary))
    held = work / "tagged" / "held"
    lessons = Lessons(held, reader.vocabulary, read_classes(), capitalised)
    return dict(lessons.fault(chance) for _ in range(count))


def find_faults(orderer: Orderer, work: Path, count: int) -> list[Found]:
    """The findings that restore a held-back sentence that was disordered."""
    right = disordered(work, count)
    return [
        found
        for found in findings(orderer, "\n\n".join(right))
        if _words(found.result) == _words(right.get(found.text, ""))
    ]


def _words(text: str) -> list[str]:
    """The disordering does not mend articles."""
    return ["a" if word == "an" else word for word in text.lower().split()]


def untouched(work: Path, packages: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Texts as they were written, and how many times an alarm in each counts."""
    for path in sorted((work / "held").glob("*.txt")):
        text = path.read_text(encoding="utf-8").replace("\n", "\n\n")
        yield text, MANUAL_WEIGHT if path.stem.startswith("manuals") else 1
    for package in packages:
        yield docstrings(package), MANUAL_WEIGHT


def fit(faults: Sequence[Found], alarms: Sequence[Found], words: int) -> Thresholds:
    """`alarms` were found in so many `words`."""
    fitted = fit_thresholds(
        [found.finding for found in faults],
        [found.finding for found in alarms],
        confidence=Orderer().language.min_confidence,
        safe_alarms=round(SAFE_ALARMS * words / 10_000),
        suggested_alarms=round(SUGGESTED_ALARMS * words / 10_000),
        never_safe=NOUN_KINDS,
    )
    safe = {
        kind: bar + MATERIAL_CAUTION * (kind == "material")
        for kind, bar in fitted.safe.items()
    }
    return replace(fitted, safe=safe)


def main() -> None:
    """Fit and save."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--faults", type=int, default=FAULTS)
    parser.add_argument("--packages", nargs="*", default=PACKAGES)
    args = parser.parse_args()
    orderer = Orderer()
    faults = find_faults(orderer, args.work, args.faults)
    alarms, words = [], 0
    for text, weight in untouched(args.work, args.packages):
        alarms += weight * list(findings(orderer, text))
        words += len(text.split())
    comment = (
        "Fitted by recipes/en_thresholds.py, for en-reader.model and en-ranker.model."
    )
    fit(faults, alarms, words).save(args.output, comment)
    print(f"{len(faults)} faults, and {len(alarms)} alarms in {words} words")


if __name__ == "__main__":
    main()
