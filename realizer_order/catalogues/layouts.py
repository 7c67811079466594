"""The layouts of shops' exports, and their coded values, as layouts.toml has them."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from realizer_order.kinds import kind_key, usual_kind

DATA: Mapping[str, Any] = tomllib.loads(
    Path(__file__).with_suffix(".toml").read_text("utf-8")
)


@dataclass(frozen=True, eq=False)
class TableLayout:
    """Which columns of a table say what."""

    name: str
    title: str
    #: The columns that may hold the product's type, the best first.
    heads: Sequence[str]
    #: A table has this layout if it has all the columns of one of these sets.
    marks: Sequence[Sequence[str]] = ()
    #: For each kind, its columns. The first that has a value counts.
    attributes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    #: Any other column is read if its name has this text, and is a usual kind's.
    usual: str | None = None
    #: Neighbouring rows with the same value in this column are one product.
    product: Sequence[str] = ()
    #: Numbered columns with a kind, its value, and 0 if buyers are not to see it.
    option: Sequence[str] = ("", "", "")
    #: A pattern that parts values among which the buyer chooses, so that none is said.
    choices: str | None = None
    max_length: int | None = None

    def kind_of(self, column: str) -> str | None:
        """The kind of attribute that this column is known to hold."""
        for kind, names in self.attributes.items():
            if kind_key(column) in map(kind_key, names):
                return kind
        if self is PLAIN:
            return column if usual_kind(column) else None
        return usual_kind(column) if self.usual and self.usual in column else None


PLAIN, *SHOPS = (TableLayout(name, **keys) for name, keys in DATA["layouts"].items())
SHOP_MARKS = [marks for layout in SHOPS for marks in layout.marks]


def layout_of(names: Iterable[str]) -> TableLayout:
    """The layout of a table with these columns."""
    keys = set(map(kind_key, names))
    if keys.isdisjoint(DATA["plain_marks"]):
        for layout in SHOPS:
            if any(keys.issuperset(map(kind_key, marks)) for marks in layout.marks):
                return layout
    return PLAIN


def decoded(attributes: Mapping[str, list[str]], lang: str) -> dict[str, list[str]]:
    """An export's attributes with words for their codes, and without the defaults."""
    said, meanings = {}, {}
    for kind, values in attributes.items():
        meaning = _meanings().get((kind_key(kind), kind_key(values[0])))
        if meaning is None:
            said[kind] = values
        elif meaning:
            meanings[kind] = meaning
    words = DATA["words"].get(lang, {})
    if "gender" in meanings and (age := meanings.pop("age group", None)):
        # "Boys'" says both, but "Men's" is wrong for a child.
        both = f"{meanings['gender']} {age}"
        meanings["gender"] = both if both in words else age
    # Feeds call a phone or a kettle unisex too.
    if meanings.get("gender") == "unisex" and "size" not in map(usual_kind, said):
        del meanings["gender"]
    return said | {k: [words[m]] for k, m in meanings.items() if m in words}


@cache
def _meanings() -> dict[tuple[str, str], str]:
    return {
        (kind, code): meaning
        for kind, meanings in DATA["codes"].items()
        for meaning, codes in meanings.items()
        for code in codes
    }
