"""Reads a rules file or dict, and checks its shape."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from realizer_order.errors import RulesError
from realizer_order.ordering.rules.advice import warn

#: In format 2, every `*` is a wildcard.
FORMAT = 2
MAX_BYTES = 2**20
#: A class may have one of these names, though it is more likely a misplaced key.
_SIDES = ("before", "after")
_KEYS: tuple[str, ...] = (
    "format",
    "classes",
    "pairs",
    "first",
    "last",
    "keep",
    *_SIDES,
)
_KEYS += ("title_separator", "formats")

RulesSource = str | os.PathLike[str] | Mapping[str, Any]


class Content(NamedTuple):
    """`data` is plain data, with every key filled in. `name` is for messages."""

    data: dict[str, Any]
    name: str
    states_format: bool


def read_rules(source: RulesSource) -> Content:
    """Raises `RulesError` for an unknown key or a value of the wrong type."""
    if isinstance(source, Mapping):
        name, data = "the rules", source
    elif isinstance(source, str | os.PathLike):
        name = f"the rules file {source}"
        data = _read_toml(Path(source), name)
    else:
        raise RulesError(
            "rules must be the path of a TOML file or a dict, "
            f"not {type(source).__name__}"
        )
    return Content(_checked(data, name), name, "format" in data)


def _read_toml(path: Path, name: str) -> Mapping[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise RulesError(f"{name} is too large: the limit is {MAX_BYTES:,} bytes")
        return tomllib.loads(content.decode("utf-8-sig"))
    except OSError as error:
        raise RulesError(f"cannot open {name}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise RulesError(f"{name} is not TOML in UTF-8: {error}") from error


def _checked(data: Mapping[str, Any], name: str) -> dict[str, Any]:
    version = _version(data.get("format", 1), name)
    for key in data:
        if key not in _KEYS:
            raise RulesError(
                f"unknown key {key!r} in {name}: the keys are {', '.join(_KEYS)}"
            )
    return {
        "format": version,
        "classes": _classes(data.get("classes", {}), name),
        "pairs": _chains(data.get("pairs", []), name),
        "first": _texts(data.get("first", []), "first", name),
        "last": _texts(data.get("last", []), "last", name),
        "keep": _texts(data.get("keep", []), "keep", name),
        "before": _texts(data.get("before", []), "before", name),
        "after": _texts(data.get("after", []), "after", name),
        "title_separator": _separator(data.get("title_separator"), name),
        "formats": _formats(data.get("formats", {}), name),
    }


def _version(version: object, name: str) -> int:
    if type(version) is not int or version < 1:
        raise RulesError(
            f"in {name}, format must be a number such as {FORMAT}, "
            f"with no quotes, not {version!r}"
        )
    if version > FORMAT:
        raise RulesError(
            f"{name} has format {version!r}, and this release reads up to {FORMAT}: "
            "upgrade realizer-order"
        )
    return version


def _classes(classes: object, name: str) -> dict[str, list[str]]:
    if not isinstance(classes, Mapping):
        raise RulesError(f"in {name}, classes must be a table")
    for key in (key for key in classes if key in _KEYS and key != "formats"):
        message = f"in {name}, {key} is inside [classes]: move it above that line"
        if key not in _SIDES:
            raise RulesError(message)
        warn(f"{message}, unless it is a class")
    return {
        str(key): _texts(members, f"the class {key!r}", name)
        for key, members in classes.items()
    }


def _separator(separator: object, name: str) -> str | None:
    if separator is None or (isinstance(separator, str) and separator):
        return separator
    raise RulesError(
        f'in {name}, title_separator must be text such as " - ", not {separator!r:.200}'
    )


def _formats(formats: object, name: str) -> dict[str, str]:
    if not isinstance(formats, Mapping):
        raise RulesError(f"in {name}, formats must be a table")
    for kind, format in formats.items():
        if not (isinstance(format, str) and "{}" in format):
            fault = 'must be text with "{}" for the value'
            if kind in _KEYS:
                fault = "is inside [formats]: move it above that line"
            raise RulesError(f"in {name}, the format {kind!r} {fault}")
    return {str(kind): format for kind, format in formats.items()}


def _chains(pairs: object, name: str) -> list[list[str]]:
    given = pairs if isinstance(pairs, list | tuple) else [pairs]
    chains = [_texts(chain, "each of pairs", name) for chain in given]
    if any(len(chain) < 2 for chain in chains):
        raise RulesError(f"in {name}, each of pairs needs at least two items")
    return chains


def _texts(value: object, where: str, name: str) -> list[str]:
    if isinstance(value, list | tuple) and all(map(_is_text, value)):
        return list(value)
    raise RulesError(
        f"in {name}, {where} must be a list of words or phrases, not {value!r:.200}"
    )


def _is_text(item: object) -> bool:
    return isinstance(item, str) and bool(item.strip())
