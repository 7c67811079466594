"""Which of a catalogue's columns holds the head, and which hold attributes."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain
from typing import NamedTuple

from realizer_order.corpus.paragraphs import tidy
from realizer_order.errors import InputError
from realizer_order.request import optional_text
from realizer_order.slots import read_slots

DEFAULT_TITLE = "title"
#: In JSON Lines, the key of an object whose members count as columns.
ATTRIBUTES_KEY = "attributes"

# Whatever its column is called, a date, a link, a price or a long text is no attribute.
_BOOKKEEPING_VALUE = re.compile(
    r"""
      \d{4} [-/.] \d\d? [-/.] \d\d? (?: [T ] \d.* )?
    | \d\d? [-/.] \d\d? [-/.] \d{4} (?: [T ] \d.* )?
    | (?: https?:// | www\. ) \S+
    | [$€£¥] \s? [\d.,]+ | [\d.,]+ \s? [$€£¥円]
    | .{80,}
    """,
    re.VERBOSE,
)
_CAMEL_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")


@dataclass(frozen=True)
class Columns:
    """The columns that the user named. The others are chosen by their names."""

    title: str | None = None
    head: str | None = None
    attributes: tuple[str, ...] = ()

    @classmethod
    def checked(
        cls, title: str | None, head: str | None, attributes: Iterable[str] | None
    ) -> "Columns":
        """From a caller's arguments."""
        if isinstance(attributes, str) or not isinstance(attributes, Iterable | None):
            raise InputError("attributes must be a list of column names")
        names = tuple(attributes or ())
        if not all(isinstance(name, str) and name.strip() for name in names):
            raise InputError("attributes must be a list of column names")
        return cls(optional_text("title", title), optional_text("head", head), names)

    @property
    def named(self) -> list[str]:
        """Every name that the user gave."""
        return [name for name in (self.title, self.head, *self.attributes) if name]


class Roles(NamedTuple):
    """Columns of one table, as it spells them."""

    title: str | None
    head: str | None
    attributes: tuple[str, ...]


class Entry(NamedTuple):
    """One row of a catalogue. Each kind in `attributes` has one value or more."""

    title: str | None
    head: str | None
    attributes: dict[str, list[str]]


def same_name(a: str, b: str) -> bool:
    """Whether two names are of one column: case and outer spaces do not matter."""
    return tidy(a).strip().casefold() == tidy(b).strip().casefold()


def is_head_name(name: str) -> bool:
    """Whether a column of this name is taken for the head."""
    return " ".join(_words(name)) in _lists()["heads"]


def find_column(names: Sequence[str], wanted: str) -> str | None:
    """The one name that is `wanted`, if there is one."""
    found = [name for name in names if same_name(name, wanted)]
    if len(found) > 1:
        raise InputError(
            f"{len(found)} columns are named {wanted!r}: rename all but one"
        )
    return found[0] if found else None


@lru_cache(maxsize=256)
def choose_roles(names: tuple[str, ...], columns: Columns) -> Roles:
    """A named column that is not among `names` is left out."""
    title = find_column(names, columns.title or DEFAULT_TITLE)
    named = [find_column(names, wanted) for wanted in columns.attributes]
    if columns.head:
        head = find_column(names, columns.head)
    else:
        head = _likely_head([name for name in names if name not in (title, *named)])
    candidates = named if columns.attributes else filter(_may_be_attribute, names)
    attributes = [name for name in candidates if name and name not in (title, head)]
    for name in filter(None, [head, *attributes]):
        find_column(names, name)  # Refuses a name that two columns have.
    return Roles(title, head, tuple(dict.fromkeys(attributes)))


def flattened(fields: Mapping[str, object]) -> Mapping[str, object]:
    """A JSON object, with the members of its `attributes` object beside the others."""
    inner = fields.get(ATTRIBUTES_KEY)
    if not isinstance(inner, Mapping):
        return fields
    outer = {key: value for key, value in fields.items() if key != ATTRIBUTES_KEY}
    return outer | {key: value for key, value in inner.items() if key not in outer}


def read_entry(
    fields: Mapping[str, object], columns: Columns, *, with_title: bool = True
) -> Entry:
    """The texts of a row, without the values that are missing."""
    roles = choose_roles(tuple(fields), columns)
    texts_of = _named_attribute if columns.attributes else _likely_attribute
    attributes = {kind: texts_of(kind, fields[kind]) for kind in roles.attributes}
    return Entry(
        _one_text(fields, roles.title) if with_title else None,
        _one_text(fields, roles.head),
        {kind: texts for kind, texts in attributes.items() if texts},
    )


def _named_attribute(kind: str, value: object) -> list[str]:
    """The user asked for this column, so `organic: yes` says "organic"."""
    return [kind.replace("_", " ")] if _is_set_flag(value) else _texts(kind, value)


def _likely_attribute(kind: str, value: object) -> list[str]:
    texts = [] if _is_set_flag(value) else _texts(kind, value)
    return [text for text in texts if not _BOOKKEEPING_VALUE.fullmatch(text)]


def _one_text(fields: Mapping[str, object], name: str | None) -> str | None:
    texts = [] if name is None else _texts(name, fields[name])
    if len(texts) > 1:
        raise InputError(f"{name!r} must hold one text, not a list of {len(texts)}")
    return texts[0] if texts else None


def _texts(name: str, value: object) -> list[str]:
    if isinstance(value, Mapping):
        raise InputError(
            f"{name!r} is a nested mapping, not a value: "
            "flatten it, or name the attribute columns (--attribute)"
        )
    said = chain.from_iterable(read_slots({name: value}).values)
    texts = (" ".join(tidy(text).split()) for text in said)
    return [text for text in texts if text.casefold() not in _lists()["missing"]]


def _is_set_flag(value: object) -> bool:
    if isinstance(value, str):
        return value.strip().casefold() in _lists()["set"]
    return value is True


def _likely_head(names: Sequence[str]) -> str | None:
    by_words = {" ".join(_words(name)): name for name in names}
    likely = (by_words[head] for head in _lists()["heads"] if head in by_words)
    return next(likely, None)


def _may_be_attribute(name: str) -> bool:
    return set(_words(name)).isdisjoint(_lists()["bookkeeping"])


def _words(name: str) -> list[str]:
    """Of `Image URL`, `image_url` and `imageUrl2` alike."""
    return re.findall(r"[^\W\d_]+", _CAMEL_HUMP.sub(" ", name).casefold())


@cache
def _lists() -> dict[str, list[str]]:
    return tomllib.loads((files(__package__) / "columns.toml").read_text("utf-8"))
