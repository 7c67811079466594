"""The style "prose": learnt commas, and と between the values of one kind."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from realizer_order.plugin import Request, Wording
from realizer_order_ja.bunsetsu import COMMAS
from realizer_order_ja.commas import Clause
from realizer_order_ja.scorer import PairModel, commas_for, shipped_bonds

_COMMA = "、"
# After one of these a comma would be a second mark.
_MARKS = (*COMMAS, *"。．！？!?：:；;…")
_INSIDE_DATE = re.compile(r"\d[年月]\t\d")
# Without a comma, these would be read with the next word: 350ゴールドを and 朝霜が.
_RUNS_ON = re.compile(
    r"[をがはに]([\d,]+|\{[^{}]*\})\t|(?<![一-鿿])[朝昼夜晩春夏秋冬]\t[一-鿿]"
)


def prose(wording: Wording, scorer: object) -> str:
    """The phrase with its commas. The separator, if there is one, is the comma."""
    mark = _COMMA if wording.separator is None else wording.separator
    bonds = scorer.bonds if isinstance(scorer, PairModel) else shipped_bonds()
    modifiers, kinds = _with_lists_joined(wording, mark)
    request = Request(tuple(modifiers), wording.head, None, tuple(kinds))
    found = bonds.find(request) if bonds else []
    bound = {bond[:2] for bond in found}
    compounds = {bond[:2] for bond in found if bond.name == "compound"}
    seen = list(bonds.worded(request)) if bonds else list(modifiers)
    head = len(modifiers)
    # What is bound is one phrase, with no comma inside.
    for at in range(head - 1, 0, -1):
        if (at - 1, at) in bound or {(at - 1, head), (at, head)} <= compounds:
            for texts in (modifiers, seen):
                texts[at - 1 : at + 1] = [texts[at - 1] + texts[at]]
    opening = [wording.determiner] if wording.determiner else []
    units = opening + modifiers

    clause = Clause(opening + seen, wording.head, wording.nested)
    commas = commas_for(scorer).place(clause)
    if commas and (not wording.head or (head - 1, head) in bound):
        commas[-1] = False
    for at, pair in enumerate(map("\t".join, pairwise(units))):
        is_wanted = commas[at] or (bonds and _RUNS_ON.search(pair))
        commas[at] = bool(is_wanted) and not _INSIDE_DATE.search(pair)
    pieces = [
        _with_comma(unit, mark) if comma else unit
        for unit, comma in zip(units, commas, strict=True)
    ]
    return "".join(pieces) + (wording.head or "")


def _with_comma(modifier: str, mark: str) -> str:
    return modifier if modifier.rstrip().endswith(_MARKS) else modifier + mark


def _with_lists_joined(wording: Wording, mark: str) -> tuple[list[str], list[str]]:
    """One modifier for each kind, and those kinds."""
    if not wording.kinds:
        return list(wording.modifiers), []
    modifiers, kinds = [], []
    valued = zip(wording.kinds, wording.modifiers, strict=True)
    for kind, run in groupby(valued, key=lambda entry: entry[0]):
        modifiers.append(_coordinated([value for _, value in run], kind, mark))
        kinds.append(kind)
    return modifiers, kinds


def _coordinated(values: Sequence[str], kind: str, mark: str) -> str:
    """東京で and 大阪で give 東京と大阪で, since both name things, and bare nouns give
    赤・白. Other values get commas between them."""
    *firsts, last = values
    if not firsts:
        return last
    bonds = shipped_bonds()
    profiles = [bonds.profile(value, kind) for value in values]
    ending = profiles[-1].ending
    if all(each.ending == ending for each in profiles):
        if not ending and all({"word", "long"} & p.sorts == {"word"} for p in profiles):
            return "・".join(values)
        is_shared = ending in bonds.grammar["shared"].split()
        is_plain = all(value.endswith(ending) for value in values)
        if is_shared and is_plain and all(map(bonds.names_a_thing, profiles)):
            nouns = [value.removesuffix(ending) for value in firsts]
            return ("と" if len(values) == 2 else mark).join([*nouns, last])
    return "".join(_with_comma(value, mark) for value in firsts) + last
