"""A house's habits in titles: learning them, and what they say of a table's columns.

A model keeps them as `meta["titles"]`: the `separator` after the head, the `formats` of
kinds, and for each of its `kinds` whether titles say it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from realizer_order.errors import ModelError
from realizer_order.kinds import kind_key, usual_kind
from realizer_order.model import Model, ModelSource, is_model, read_model
from realizer_order.ordering.rules import RulesSource
from realizer_order.ordering.rules.source import read_rules

#: Fewer titles than this show no habit.
_LEAST_TITLES = 3
#: So many products must have a kind before it shows that the titles leave it out.
_LEAST_PRODUCTS = 10
_SELDOM, _OFTEN, _USUALLY = 0.25, 0.5, 0.66
#: The kinds that have several common names, such as Vendor and Color.
_SYNONYMOUS = ("brand", "colour", "size", "material")


class Habit(NamedTuple):
    """One thing that one title shows.

    `what` is "has" (its product has this kind), "says" (so does the title), "format"
    (it words the value as `text`), "figure" (the value is a bare figure or letter),
    "bare" (and the title adds nothing to it) or "separator".
    """

    what: str
    kind: str = ""
    text: str = ""


def learn_habits(habits: Counter[Habit], known: Mapping[str, Any]) -> dict[str, Any]:
    """A model's `meta["titles"]`: what was `known`, and what the titles show."""
    titles = {**known}
    kinds, formats = {**known.get("kinds", {})}, {**known.get("formats", {})}
    # A space counts half, since any house has one where a value continues the head.
    separators = {
        habit.text: times if habit.text.strip() else times / 2
        for habit, times in habits.items()
        if habit.what == "separator" and times >= _LEAST_TITLES
    }
    if separators:
        titles["separator"] = max(sorted(separators), key=separators.__getitem__)
    # Of two formats that are both usual, the longer comes last and stands.
    for habit in sorted(habits, key=lambda h: (len(h.text), h)):
        (what, kind, text), times = habit, habits[habit]
        said, figures = habits[Habit("says", kind)], habits[Habit("figure", kind)]
        if what == "has" and said >= max(_LEAST_TITLES, _OFTEN * times):
            kinds[kind] = True
        elif what == "has" and times >= _LEAST_PRODUCTS and said < _SELDOM * times:
            kinds[kind] = False
        elif what == "bare" and times >= max(_LEAST_TITLES, _USUALLY * figures):
            formats[kind] = "{}"
        elif what == "format" and times >= max(_LEAST_TITLES, _USUALLY * said):
            formats[kind] = text
    learnt = {"kinds": kinds, "formats": formats}
    return titles | {key: value for key, value in learnt.items() if value}


@dataclass(frozen=True)
class House:
    """By `kind_key`: the names that the rules or the model use, as they spell them, and
    the kinds that the model's titles leave out."""

    named: Mapping[str, str] = field(default_factory=dict)
    unsaid: frozenset[str] = frozenset()

    @classmethod
    def read(cls, rules: RulesSource | None, model: ModelSource | None) -> "House":
        """From the arguments of an `Orderer` that has accepted them."""
        kinds = {}
        # Some backends take a folder, or a name on a hub, for their model.
        if isinstance(model, Model) or (
            model and Path(model).is_file() and is_model(Path(model))
        ):
            kinds = read_model(model).meta.get("titles", {}).get("kinds", {})
        if not isinstance(kinds, dict):
            raise ModelError("the model is damaged: its titles have no table of kinds")
        names = [kind for kind, is_said in kinds.items() if is_said]
        if rules is not None:
            data = read_rules(rules).data
            names += _texts([data[key] for key in data if key != "keep"])
        named = {kind_key(name): name for name in names if kind_key(name)}
        return cls(named, frozenset(map(kind_key, kinds)).difference(named))

    def names(self, column: str) -> bool:
        """Whether the rules or the model know it for an attribute."""
        return kind_key(column) in self.named

    def may_say(self, kind: str) -> bool:
        """False if the titles that the model learnt from leave it out."""
        return kind_key(kind) not in self.unsaid

    def respelt(self, attributes: Mapping[str, list[str]]) -> dict[str, list[str]]:
        """A house that writes `colour` in its rules also means an export's `Color`."""
        synonyms = {usual_kind(key): key for key in self.named if " " not in key}
        keys = set(map(kind_key, attributes))
        result = {}
        for kind, values in attributes.items():
            usual = usual_kind(kind)
            if usual in _SYNONYMOUS and usual in synonyms and not self.names(kind):
                kind = kind if synonyms[usual] in keys else self.named[synonyms[usual]]
                keys.add(kind_key(kind))
            result[kind] = values
        return result


def _texts(data: object) -> Iterator[str]:
    """Every string in the rules, with the names of classes and formats."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, list | Mapping):
        for item in data.items() if isinstance(data, Mapping) else data:
            yield from _texts(list(item) if isinstance(item, tuple) else item)
