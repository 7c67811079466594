"""Turns what the reader finds in a text into groups and proposals for the editor."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from realizer_order.kit.calibration import logit
from realizer_order.kit.reader import Finding, Thresholds
from realizer_order.plugin import Group, Passage, Proposal
from realizer_order_ja.text.clauses import may_change_meaning
from realizer_order_ja.text.commas import missing_commas
from realizer_order_ja.text.cues import cues, is_clear, is_plausible
from realizer_order_ja.text.guards import is_guarded
from realizer_order_ja.text.principles import principle_of, reason
from realizer_order_ja.text.reading import MODEL, Opinion, Parse, shipped_reader
from realizer_order_ja.text.rearrangement import (
    Rearrangement,
    continued,
    likely_moves,
    rearrangement,
)
from realizer_order_ja.text.runs import Run, as_group, rule_groups
from realizer_order_ja.text.sentences import Excerpt, sentences
from realizer_order_ja.text.surface import rearranged, with_comma

THRESHOLDS = MODEL.with_suffix(".toml")
#: About so many characters are read at once, which bounds the memory.
_BATCH_CHARACTERS = 4000
#: The backend's log-odds below which it stops an edit.
_VETO = -1.0


def read(text: str) -> Iterator[Passage[Parse]]:
    """Also the sentences without groups, since `agrees` needs their trees."""
    for batch in _batches(sentences(text)):
        readings = shipped_reader().read(batch)
        proposed: dict[int, list[Group[Run]]] = {}
        for change, mended in changes(readings):
            if group := _proposed_group(change, mended):
                proposed.setdefault(change.reading.sentence.start, []).append(group)
        for reading in readings:
            sentence = reading.sentence
            groups = [
                *proposed.get(sentence.start, ()),
                *_comma_groups(reading),
                *rule_groups(reading),
            ]
            yield Passage(
                start=sentence.start, text=sentence.text, groups=groups, notes=reading
            )


@cache
def thresholds() -> Thresholds:
    """What `recipes.ja_thresholds` fitted for the shipped reader."""
    return Thresholds.load(THRESHOLDS)


def changes(readings: Sequence[Parse]) -> list[tuple[Rearrangement, Opinion]]:
    """What the reader would change, each with its opinion of the result."""
    moves = [(each, move) for each in readings for move in likely_moves(each)]
    results = shipped_reader().opinions(
        [reading.rows[move.order(len(reading.rows))] for reading, move in moves]
    )
    found = [
        (change, mended)
        for (reading, move), mended in zip(moves, results, strict=True)
        if (change := rearrangement(reading, move, mended))
    ]
    longer = [change for each in found if (change := continued(*each))]
    results = shipped_reader().opinions(
        [change.reading.rows[change.bunsetsu_order()] for change in longer]
    )
    return [*found, *zip(longer, results, strict=True)]


def _batches(found: Iterable[Excerpt]) -> Iterator[list[Excerpt]]:
    batch, size = [], 0
    for sentence in found:
        batch.append(sentence)
        size += len(sentence.text)
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _proposed_group(change: Rearrangement, mended: Opinion) -> Group[Run] | None:
    """None for a change that is not even to be suggested."""
    if is_guarded(change):
        return None
    evidence = cues(change, mended)
    if not is_plausible(change, evidence):
        return None
    principle = principle_of(change)
    safe = is_clear(evidence) and not may_change_meaning(change)
    first, new_first = change.modifiers[0], change.modifiers[change.order[0]]
    kind = f"{first.role} {new_first.role}" if safe else str(principle)
    proposal = thresholds().proposal(
        change.order,
        Finding(kind, evidence),
        reason(change, principle),
        safe=safe,
        veto=_VETO,
    )
    pieces = rearranged(change.reading.sentence.text, change.modifiers, change.order)
    proposal = replace(proposal, pieces=pieces, moves_quotations=True)
    return as_group(
        change.reading, change.head, change.modifiers, [proposal], free=safe
    )


def _comma_groups(reading: Parse) -> Iterator[Group[Run]]:
    for missing in missing_commas(reading):
        proposal = Proposal(
            order=(0, 1),
            log_odds=logit(min(missing.probability, 0.9)),
            backend_weight=0.0,
            safe=False,
            leeway=2.0,
            reason=missing.reason,
            pieces=with_comma(reading.sentence.text, missing.subject),
        )
        modifiers = (missing.subject, missing.clause)
        yield as_group(reading, missing.head, modifiers, [proposal], free=False)
