"""Records to learn kinds from: those of typed product titles, and made-up ones."""

import json
import lzma
import random
import re
from collections.abc import Container, Iterator
from pathlib import Path

from realizer_order.catalogues.titles import Title
from realizer_order.plugin import Example
from recipes.en_attributes import read_classes, read_toml, units

#: The shares of made-up names that get a word before, a word after, or say nothing.
BEFORE, AFTER, VAGUE = 0.1, 0.2, 0.06
#: The share of values that belong to another role, as "Maple" does when it is a brand.
#: These teach that a clear name outweighs its value.
MISLEADING = 0.15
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
                front = slice(found.before)
                values, kinds = found.modifiers[front], found.kinds[front]
                records.append(Example(values, found.head, kinds=kinds))
    return [record for record in records if len(record.modifiers) > 1]


def listed_names() -> list[str]:
    """Every name that a made-up record may have, and every word that it may add."""
    plan = read_toml("en_kinds")
    texts = [role["names"] for role in plan["roles"].values()]
    return units(" ".join([*texts, *plan["affixes"].values()]))


class RecordMaker:
    """Makes up pairs of attributes from `en_kinds.toml`, less the `withheld` names."""

    def __init__(self, withheld: Container[str] = ()) -> None:
        plan, classes = read_toml("en_kinds"), read_classes()
        self._random, self._chains = random.Random(0), plan["chain"]
        self._affixes = {place: units(text) for place, text in plan["affixes"].items()}
        self._names, self._values = {}, {}
        for role, entry in plan["roles"].items():
            names = [name for name in units(entry["names"]) if name not in withheld]
            self._names[role] = names or [""]
            lists = [classes[label] for label in entry.get("classes", ())]
            self._values[role] = [
                *filter(None, [*lists, units(entry.get("values", ""))])
            ]

    def make(self, size: int) -> Iterator[Example]:
        """About `size` records."""
        for chain in self._chains:
            order, heads = chain["order"].split(), chain["heads"].split()
            for _ in range(round(size * chain["share"])):
                roles = sorted(self._random.sample(order, 2), key=order.index)
                kinds, values = zip(*map(self._draw_attribute, roles), strict=True)
                yield Example(values, self._random.choice(heads), kinds=kinds)

    def _draw_attribute(self, role: str) -> tuple[str, str]:
        chance, choose = self._random.random, self._random.choice
        if chance() < VAGUE:
            return choose(self._affixes["vague"]), self._draw_value(role)
        lender = choose(list(self._values)) if chance() < MISLEADING else role
        return self._draw_name(role), self._draw_value(lender)

    def _draw_value(self, role: str) -> str:
        return self._random.choice(self._random.choice(self._values[role]))

    def _draw_name(self, role: str) -> str:
        chance, choose = self._random.random, self._random.choice
        # The first name of a role is its usual one.
        names = self._names[role]
        name = names[0] if chance() < 0.2 else choose(names)
        if chance() < BEFORE:
            name = f"{choose(self._affixes['before'])} {name}"
        if chance() < AFTER:
            name = f"{name} {choose(self._affixes['after'])}"
        return name
