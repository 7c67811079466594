"""How one file is read and mended, and the keys that say so."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any, NamedTuple

from realizer_order.errors import InputError
from realizer_order.text.formats import FORMATS


@dataclass(frozen=True)
class Settings:
    """Each field is a key of `pyproject.toml` and a flag."""

    lang: str = "en"
    backend: str | None = None
    model: str | None = None
    rules: str | None = None
    #: None leaves it to the file's name.
    format: str | None = None
    fields: tuple[str, ...] = ()
    encoding: str = "utf-8"
    min_confidence: float | None = None
    quotes: bool = False
    suggest: bool = False

    def updated(self, changes: Mapping[str, Any]) -> "Settings":
        """With a layer of settings on top.

        A backend and a model belong to one language, so a new language drops them.
        """
        if changes.get("lang", self.lang) != self.lang:
            changes = {"backend": None, "model": None, **changes}
        return replace(self, **changes)


class Kind(NamedTuple):
    """The values that a key takes. The description follows "must be"."""

    description: str
    accepts: Callable[[Any], bool]


def _is_name(value: object) -> bool:
    return isinstance(value, str) and value != "" and "\0" not in value


def _is_names(value: object) -> bool:
    return isinstance(value, list | tuple) and all(map(_is_name, value))


def _is_probability(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value <= 1


def _is_encoding(value: Any) -> bool:
    try:
        "".encode(value)
    except (LookupError, TypeError, ValueError):
        return False
    return True


NAME = Kind("a string that is not empty", _is_name)
NAMES = Kind("a list of strings", _is_names)
SWITCH = Kind("true or false", lambda value: isinstance(value, bool))

KEYS = {
    "lang": NAME,
    "backend": NAME,
    "model": NAME,
    "rules": NAME,
    "format": Kind(f"one of {', '.join(FORMATS)}", lambda value: value in [*FORMATS]),
    "fields": NAMES,
    "encoding": Kind("a text encoding, such as utf-8 or cp932", _is_encoding),
    "min-confidence": Kind("a number from 0 to 1", _is_probability),
    "quotes": SWITCH,
    "suggest": SWITCH,
}


def checked(table: Mapping[str, Any], keys: Mapping[str, Kind]) -> dict[str, Any]:
    """The table with Python's names, and tuples for lists.

    An unknown key or a bad value is an `InputError`.
    """
    values = {}
    for key, value in table.items():
        if key not in keys:
            similar = get_close_matches(key, keys, n=1)
            hint = f" (did you mean {similar[0]!r}?)" if similar else ""
            raise InputError(
                f"unknown key {key!r}{hint}: the keys are {', '.join(keys)}"
            )
        if not keys[key].accepts(value):
            raise InputError(f"{key} must be {keys[key].description}, not {value!r}")
        name = key.replace("-", "_")
        values[name] = tuple(value) if isinstance(value, list) else value
    return values


def from_flags(options: Mapping[str, Any]) -> dict[str, Any]:
    """The layer of settings among a command's options, less those not given."""
    flags = {key: options[key.replace("-", "_")] for key in KEYS}
    given = {key: value for key, value in flags.items() if value not in (None, (), [])}
    try:
        return checked(given, KEYS)
    except InputError as error:
        raise InputError(f"--{error}") from error
