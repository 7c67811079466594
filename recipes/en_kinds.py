"""Learns where the values of a shop's kinds stand, from typed product titles."""

import json
import lzma
import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import Any

from realizer_order.catalogues.titles import Title
from realizer_order.plugin import Example, Model
from realizer_order_en.ranker.habits import house_key
from realizer_order_en.ranker.kinds import BRAND, ShopRoles
from realizer_order_en.ranker.training import kind_terms, regression

#: A kind that en_kinds.toml lacks becomes a role if so many titles have it.
MIN_TITLES = 10
#: The log-odds of a count before a brand.
COUNT_LEAD = 5
#: What ends the noun phrase that opens a title. Later values follow the head.
_BREAK = re.compile(r"[,;:|(\[]|\s[-–—]\s|\s(?:with|for)\s", re.IGNORECASE)


def typed_titles(path: Path) -> list[Example]:
    """The values before the head of each title, in the order of the file."""
    records = []
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            opening = _BREAK.split(row["title"])[0]
            values = {kind: [value] for kind, value in row["attributes"].items()}
            if found := Title(opening, None, values).example():
                records.append(Example(found.modifiers, None, kinds=found.kinds))
    return [record for record in records if len(record.modifiers) > 1]


def with_kinds(model: Model, records: Sequence[Example]) -> Model:
    """The model with the roles of kinds, and a shift for each role and pair of them."""
    meta = _roles(records)
    role = ShopRoles(meta).role
    lessons = [
        (0.0, kind_terms(a, b), 1)
        for record in records
        for a, b in combinations(map(role, record.kinds), 2)
        if a and b and a != b
    ]
    order = {key: round(shift, 2) for key, shift in regression(lessons, {}).items()}
    # Titles have no bare count. A phrase opens with it: "2 Ford trucks".
    order["number"] = order.get(BRAND, 0) + COUNT_LEAD
    return replace(model, meta={**model.meta, **meta, "shop_order": order})


def _roles(records: Sequence[Example]) -> dict[str, Any]:
    """What `ShopRoles` reads, with no order yet."""
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    kinds = {
        house_key(name): role
        for role, entry in listed.items()
        for name in entry.pop("names").split()
    }
    described = {role: entry for role, entry in listed.items() if entry}
    meta = {"kinds": kinds, "roles": described, "shop_order": {}}
    known = ShopRoles(meta)
    seen = Counter(kind for record in records for kind in record.kinds)
    for kind, count in seen.items():
        if count >= MIN_TITLES and not known.role(kind):
            kinds[house_key(kind)] = house_key(kind)
    return meta
