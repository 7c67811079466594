"""Lists, records and trees as JSON writes them."""

from collections.abc import Mapping
from typing import Any

from realizer_order.errors import InputError
from realizer_order.ordering.trees import MAX_DEPTH
from realizer_order.slots import Phrase

_PHRASE_KEYS = ("head", "modifiers", "attributes", "determiner")

Modifiers = list[Any] | dict[str, Any]


def modifiers_key(phrase: Mapping[str, Any]) -> str:
    """The key under which a request or a phrase has its modifiers."""
    if "attributes" not in phrase:
        return "modifiers"
    if "modifiers" in phrase:
        raise InputError("give modifiers or attributes, not both")
    if not isinstance(phrase["attributes"], dict):
        raise InputError('attributes must be an object, such as {"colour": "red"}')
    return "attributes"


def is_phrase(value: object) -> bool:
    """Whether a JSON value is a phrase, and not a record or a nested mapping."""
    return isinstance(value, dict) and ("modifiers" in value or "attributes" in value)


def read_modifiers(value: object, depth: int = 0) -> Modifiers:
    """A list or a record, with a `Phrase` for each object that is one."""
    if isinstance(value, dict):
        return {kind: _record_value(item, depth) for kind, item in value.items()}
    if not isinstance(value, list) or not all(
        isinstance(item, str | dict) for item in value
    ):
        raise InputError("modifiers must be a list of strings")
    return [
        read_phrase(item, depth + 1) if isinstance(item, dict) else item
        for item in value
    ]


def read_phrase(value: Mapping[str, Any], depth: int = 0) -> Phrase:
    """From `{"head": ..., "modifiers": ..., "determiner": ...}`."""
    if depth > MAX_DEPTH:
        raise InputError(f"the tree is too deep: the limit is {MAX_DEPTH} levels")
    for key in value:
        if key not in _PHRASE_KEYS:
            raise InputError(
                f"unknown key {key!r} in a phrase: "
                f"the keys are {', '.join(_PHRASE_KEYS)}"
            )
    modifiers = read_modifiers(value.get(modifiers_key(value), []), depth)
    return Phrase(value.get("head"), modifiers, determiner=value.get("determiner"))


def _record_value(value: object, depth: int) -> object:
    def entry(item: Any) -> object:
        return read_phrase(item, depth + 1) if is_phrase(item) else item

    return list(map(entry, value)) if isinstance(value, list) else entry(value)
