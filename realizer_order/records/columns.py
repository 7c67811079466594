"""Knowing a column, or a key, by its name."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from realizer_order.errors import InputError
from realizer_order.kinds import kind_key

_WORD = re.compile(r"[^\W\d_]+")


def find_column(names: Iterable[str], wanted: str) -> str | None:
    """The one name that is `wanted`, as the file spells it, if there is one."""
    found = [name for name in names if kind_key(name) == kind_key(wanted)]
    if len(found) > 1:
        raise InputError(
            f"{len(found)} columns are named {wanted!r}: rename all but one"
        )
    return found[0] if found else None


def no_column(wanted: str, names: Iterable[str]) -> str:
    """The message for a column that the user named and the table lacks."""
    return f"no column {wanted!r} among {list(names)!s:.300}"


@lru_cache(4096)
def is_identifier(name: str) -> bool:
    """Whether programs compare its values, as with `id`, `Variant SKU` and `$ref`."""
    return not _words("identifiers").isdisjoint(_WORD.findall(kind_key(name))[-1:])


def is_bookkeeping(name: str) -> bool:
    """Whether it holds the shop's own records, such as ids, prices and remarks."""
    words = _WORD.findall(kind_key(name))
    return is_identifier(name) or not _words("bookkeeping").isdisjoint(words)


@cache
def _words(group: str) -> frozenset[str]:
    text = Path(__file__).with_suffix(".toml").read_text("utf-8")
    return frozenset(tomllib.loads(text)[group])
