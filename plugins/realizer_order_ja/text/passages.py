"""What the editor gets of a text: the reader's proposals, and groups for rules."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, pairwise

import numpy as np

from realizer_order.kit.calibration import logit
from realizer_order.plugin import Group, Passage, Proposal, Request
from realizer_order_ja.reasons import advice
from realizer_order_ja.text.changes import (
    Change,
    bonds_changed,
    changes,
    doubt,
)
from realizer_order_ja.text.modifiers import Modifier, by_head, is_whole
from realizer_order_ja.text.reader import Parse, best_heads, shipped_reader
from realizer_order_ja.text.rules import PAIR_RULES, broken_rules
from realizer_order_ja.text.sentences import sentences
from realizer_order_ja.text.surface import rearranged, with_comma

# The thresholds. `benchmarks.ja_text` measures them on held-back sentences.
#: The log-odds from which a change is safe, and from which it is suggested.
SAFE_FROM, SUGGESTED_FROM = 4.0, -0.7
#: The backend's log-odds count so many times, and stop a change below the veto.
BACKEND_WEIGHT, BACKEND_VETO = 0.15, -1.0
#: The log-odds that a change gains by restoring a bond.
RESTORING = 2.5
#: The highest `doubt` and `capture` of a change.
MOST_DOUBT, MOST_CAPTURE = 0.5, 0.2
#: A change loses so many log-odds, times the sum of those two.
DOUBT_COST = 3.0
#: So many characters without a comma part a subject too far from its head.
FAR = 30
#: A user's own model needs so many more log-odds where the reader sees no fault.
CAUTION = 1.0

#: About so many characters are read at once, which bounds the memory.
_BATCH_SIZE = 4000


def read(text: str, confidence: float) -> Iterator[Passage[Parse]]:
    """Also the sentences without groups, since `agrees` needs their heads.

    A change that is just safe gets this `confidence`.
    """
    for _, batch in groupby(sentences(text), lambda each: each.start // _BATCH_SIZE):
        parses = shipped_reader().read(list(batch))
        proposed: dict[int, list[Group]] = {}
        for change in changes(parses, SUGGESTED_FROM - 1):
            if group := _proposed_group(change, confidence):
                proposed.setdefault(change.parse.sentence.start, []).append(group)
        for parse in parses:
            start, own = parse.sentence[:2]
            groups = [*proposed.get(start, ()), *_other_groups(parse)]
            yield Passage(start=start, text=own, groups=groups, notes=parse)


def agrees(
    before: Passage[Parse], after: Sequence[Passage[Parse]], origins: Sequence[int]
) -> bool:
    """Whether each bunsetsu has the same head when the new text is read from scratch.

    A word may be cut in another way once it has a new neighbour.
    """
    if len(after) != 1:
        return False
    old, new = before.notes, after[0].notes
    # An old bunsetsu is found again by its last character.
    found = {
        origins[after[0].start + offset]: at
        for at, chunk in enumerate(new.chunks)
        for offset in new.sentence.offsets[chunk.start : chunk.end]
    }
    places = [found.get(old.sentence.offsets[each.end - 1], -1) for each in old.chunks]
    if -1 in places:
        return False
    # One that has joined its head, as 8文字で joins なければ, may keep that head too.
    is_joined = np.bincount(places, minlength=len(new.chunks)) > 1
    allowed = np.maximum(new.arcs, np.diag(is_joined))[places]
    return doubt(old.arcs, allowed, places) <= MOST_DOUBT


def _proposed_group(change: Change, confidence: float) -> Group | None:
    """None for a change that may say something else."""
    parse, earlier, later = change.parse, change.earlier, change.later
    if (
        change.doubt > MOST_DOUBT
        or change.capture > MOST_CAPTURE
        or broken_rules(change)
    ):
        return None
    parts_a_bond, restored = bonds_changed(change)
    if parts_a_bond:
        return None
    run = [*earlier, *later]
    order = (*range(len(earlier), len(run)), *range(len(earlier)))
    log_odds = max(change.log_odds, 0) + RESTORING if restored else change.log_odds
    log_odds -= DOUBT_COST * (change.doubt + change.capture)
    proposal = Proposal(
        order=order,
        log_odds=log_odds - SAFE_FROM + logit(confidence),
        backend_weight=0.0 if change.is_stranded else BACKEND_WEIGHT,
        veto=BACKEND_VETO,
        safe=_is_plain(change),
        leeway=SAFE_FROM - SUGGESTED_FROM,
        reason=_reason(change, restored),
        pieces=rearranged(parse.sentence.text, run, order),
        moves_quotations=True,
    )
    return _group(parse, change.head, run, [proposal])


def _is_plain(change: Change) -> bool:
    """A writer may strand a phrase for effect. It takes knowledge of the world to place
    a noun's modifier, or to see that a subject is not that of a later clause."""
    last, passed = change.earlier[-1].last, change.passed
    is_subject = last.tail == "が" and len(passed) > 1
    may_be_inner = is_subject and (
        passed[-1].tail == "は" or any(c.has_verb for c in passed)
    )
    return not (change.is_stranded or last.modifies_noun or may_be_inner)


def _reason(change: Change, restored: Sequence[tuple[str, str, str]]) -> str:
    """One sentence, which begins with the name of a principle of style."""
    if restored:
        return f"What belongs together: {advice(*restored[0])}."
    first, passed = change.earlier[0], change.passed
    a, b = (
        "".join(each.text for each in side) for side in (change.later, change.earlier)
    )
    is_long = len(a) >= 2 * len(b) and len(passed) > 2
    if change.is_stranded:
        principle = "stranded"
    elif is_long and first.last.tail == "が":
        principle = "far subject"
    elif is_long and first.last.word.tag.major == "副詞":
        principle = "far modifier"
    elif len(a) > len(b) and any(chunk.has_verb for chunk in passed):
        principle = "clause first"
    else:
        principle = "long first" if is_long else "usual"
    return advice(principle, a, b, change.parse.chunks[change.head].text)


def _other_groups(parse: Parse) -> Iterator[Group]:
    """The commas to suggest, and the runs that a house's rule or model may reorder."""
    for head, siblings in by_head(parse, best_heads(parse.arcs)).items():
        for subject, clause in pairwise(siblings):
            if _needs_comma(parse, subject, clause, head):
                proposal = Proposal(
                    order=(0, 1),
                    log_odds=logit(min(parse.arcs[subject.root, head], 0.9)),
                    backend_weight=0.0,
                    safe=False,
                    leeway=SAFE_FROM,
                    reason=advice("comma", subject.text, "", parse.chunks[head].text),
                    pieces=with_comma(parse.sentence.text, subject),
                )
                yield _group(parse, head, [subject, clause], [proposal])

        def is_free(each: Modifier) -> bool:
            is_case = not (
                each.last.modifies_noun or each.last.word.tag.major == "動詞"
            )
            return is_case and is_whole(parse, each, leads=each.first == 0)

        for is_movable, found in groupby(siblings, key=is_free):
            if is_movable and len(run := list(found)) > 1:
                yield _group(parse, head, run, [])


def _needs_comma(parse: Parse, subject: Modifier, clause: Modifier, head: int) -> bool:
    """Whether a subject far from its head is easily read with the clause after it."""
    return (
        subject.last.tail in ("は", "が")
        and parse.arcs[subject.root, head] >= 1 - MOST_DOUBT
        and parse.chunks[head].start - subject.last.end >= FAR
        and not any(chunk.gap for chunk in parse.chunks[subject.root : head])
        and any(chunk.has_verb for chunk in clause.chunks)
        and not any(chunk.tail == "が" for chunk in clause.chunks)
        and is_whole(parse, subject, leads=True)
    )


def _group(
    parse: Parse, head: int, run: Sequence[Modifier], proposals: Sequence[Proposal]
) -> Group[Sequence[Modifier]]:
    pairs = combinations(range(len(run)), 2)
    return Group(
        request=Request(tuple(each.text for each in run), parse.chunks[head].text),
        spans=tuple((each.start, each.end) for each in run),
        keep=[
            (a, b) for a, b in pairs if any(rule(run[a], run[b]) for rule in PAIR_RULES)
        ],
        caution=CAUTION,
        proposals=proposals,
        defers=not proposals,
        notes=run,
    )
