"""Weighs a repair: its kind, the cues for and against it, and a reason for the writer.

`recipes/en_weights.py` fits the weights.
"""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, starmap
from math import nan
from statistics import fmean

from realizer_order.plugin import Proposal
from realizer_order_data import FOLDER
from realizer_order_en.lexicon import listed_classes
from realizer_order_en.text.repairs import Repair
from realizer_order_en.text.surface import Span, bare

#: Each kind of repair has a threshold. A backend has an opinion on the open ones.
OPEN_KINDS = ("adjective", "noun")
KINDS = (*OPEN_KINDS, "grammar", "postposed")
#: The faults, with their reasons. A repair has the first that one of its turned pairs
#: has. Without a reason, the backend explains.
FAULTS = {
    "postposed": 'An adjective comes before its noun: "{first} {second}".',
    "noun first": "",
    "noun": '"{second}" stays next to "{head}", after "{first}".',
    "adjective": "",
    "determiner": 'A determiner opens its phrase: "{first}" comes before "{second}".',
    "quantity": 'A number or a word of quantity comes first: "{first} {second}".',
    "ordinal": 'A word that picks out comes before the amount: "{first} {second}".',
}
#: Where grammars put the classes of plainly descriptive words.
RANKS = {"opinion": 1, "size": 1, "quality": 1, "age": 2, "shape": 2, "pattern": 3}
RANKS |= {"colour": 3, "origin": 4, "material": 5}

_NOUNS = "NSP"
_PREDETERMINERS = ("all", "both", "such")
_MOST_LOG_ODDS = 12.0


@dataclass(frozen=True, kw_only=True)
class RepairProposal(Proposal):
    """A proposal that keeps its repair, for the recipe that fits the weights."""

    repair: Repair


def propose(
    repair: Repair, order: Sequence[int], breaks: Sequence[Span], safe: bool
) -> RepairProposal:
    """Its log-odds lack the backend's and the judge's, which the editor adds."""
    weights, its_kind = shipped_weights(), kind(repair)
    is_open = its_kind in OPEN_KINDS
    score = sum(weights["cues"][name] * cue for name, cue in cues(repair).items())
    (first, second), *others = [map(repair.text, pair) for pair in repair.turned()]
    reason = "" if others and is_open else FAULTS[fault(repair)]
    head = bare(repair.after[repair.head])
    return RepairProposal(
        order=tuple(order),
        log_odds=score - weights["thresholds"][its_kind],
        backend_weight=weights["cues"]["backend"] * is_open,
        judge_weight=weights["judge"]["weight"],
        judge_offset=weights["judge"]["offset"],
        safe=safe,
        leeway=weights["suggestions"]["leeway"],
        reason=reason.format(first=first, second=second, head=head),
        breaks=breaks,
        repair=repair,
    )


@cache
def shipped_weights() -> dict[str, dict[str, float]]:
    """Those that were fitted for the shipped reader and ranker."""
    return tomllib.loads((FOLDER / "en-reader.toml").read_text(encoding="utf-8"))


def kind(repair: Repair) -> str:
    """One of `KINDS`. A material before a colour is as plain as two adjectives."""
    name = fault(repair)
    if name.startswith("noun"):
        is_short = name == "noun" or repair.end - repair.start == 2
        return "adjective" if is_short and is_plain_fault(repair) else "noun"
    return name if name in KINDS else "grammar"


def fault(repair: Repair) -> str:
    """Its name in `FAULTS`."""
    if repair.head < repair.end:
        return "postposed"
    found = {_fault(repair, *pair) for pair in repair.turned()}
    return next(name for name in FAULTS if name in found)


def _fault(repair: Repair, first: range, second: range) -> str:
    tags, words = repair.analysis.tags, repair.text(first).lower()
    # A genitive may have modifiers of its own: "last week's storm".
    if tags[first[-1]] == "G" and not words.isalpha():
        return "noun first"
    if tags[first[-1]] in "DG" or words in _PREDETERMINERS:
        return "determiner"
    if tags[second[-1]] == "M" or is_quantity(repair.after[second[-1]]):
        return "ordinal"
    is_number = tags[first[0]] == "M" and (tags[first[-1]] == "M" or words[-1] == "%")
    if is_number or is_quantity(repair.after[first[-1]]):
        return "quantity"
    if tags[first[-1]] in _NOUNS and "M" not in tags[first.start : first.stop]:
        return "noun first"
    # The mended phrase makes an adjective of any word, so its old tag counts too.
    both = (tags[at] + repair.written.tags[repair.order[at]] for at in second)
    return "adjective" if set(_NOUNS).isdisjoint("".join(both)) else "noun"


def is_quantity(word: str) -> bool:
    """Whether it is like "several", which a tagger takes for an adjective."""
    return listed_classes(bare(word)) == ("number",) or word.lower() in ("more", "most")


def class_of(modifier: str) -> str:
    """Its likeliest class. It is empty for one that is not listed."""
    return next(iter(listed_classes(bare(modifier))), "")


def is_plain_fault(repair: Repair) -> bool:
    """Whether only plainly descriptive words move, into the order of their classes."""

    def rank(run: range) -> float:
        name = class_of(repair.text(run)) or class_of(repair.after[run[-1]])
        return RANKS.get(name, nan)

    return all(rank(first) < rank(second) for first, second in repair.turned())


def cues(repair: Repair) -> dict[str, float]:
    """The numbers that speak for or against a repair, besides the backend's opinion."""
    reader, name = min(repair.log_odds, _MOST_LOG_ODDS), kind(repair)
    words = [bare(w) for w in repair.before if w[0].isalpha() or w[0] == "`"]
    technical = fmean(map(repair.usage.technical, words or [""]))
    return {
        "reader": reader,
        # Where the backend has no opinion, the reader's counts for more.
        "reader alone": 0.0 if name in OPEN_KINDS else reader,
        # A misplaced determiner or number is a fault in any genre.
        "technical": 0.0 if name == "grammar" else technical,
        "neighbours": _neighbours(repair),
        "compound": compound(repair) if name == "noun" else 0.0,
        "count": float(_is_count(repair)),
    }


def _is_count(repair: Repair) -> bool:
    """Whether a number stands behind an adjective of the plural that it counts.

    After a determiner it may be at home there: "an extra two eggs".
    """
    tags, roles, start = repair.written.tags, repair.written.roles, repair.start
    is_inside = tags[start] in "JC" and roles[start] in "iu" and not repair.is_framed
    is_plural = repair.analysis.tags[repair.head] == "S"
    is_year = len(repair.after[start]) == 4 and repair.after[start].isdigit()
    return fault(repair) == "quantity" and is_inside and is_plural and not is_year


def compound(repair: Repair) -> float:
    """How often the corpora show the last moved word before the one that follows."""
    return repair.usage.log_count(*repair.after[repair.end - 1 : repair.end + 1])


def _neighbours(repair: Repair) -> float:
    """The commonest pair that the repair makes, against the commonest that it parts."""
    stretch, count = slice(repair.start, repair.end), repair.usage.log_count
    old, new = (set(pairwise(each[stretch])) for each in (repair.before, repair.after))
    made, parted = (max(starmap(count, p), default=0) for p in (new - old, old - new))
    return made - parted
