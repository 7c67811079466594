"""The hooks. An implementation takes any subset of a hook's arguments.

`kinds` has the kind of each modifier if the caller gave a record, and else is empty.
"""

from collections.abc import Iterable, Sequence

import pluggy

from realizer_order.backend import Backend
from realizer_order.language import Language

PROJECT = "realizer_order"

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec(firstresult=True)
def order_modifiers(
    modifiers: tuple[str, ...],
    head: str | None,
    lang: str,
    context: str | None,
    kinds: tuple[str, ...],
    style: str | None,
) -> Sequence[int] | None:
    """Take this group over: the indices in their new order, or None to leave it to the
    next plugin or the backend.

    Called only for plugins that the user passes or names, the last one first.
    """


@hookspec
def order_constraints(
    modifiers: tuple[str, ...],
    head: str | None,
    lang: str,
    kinds: tuple[str, ...],
    style: str | None,
) -> Iterable[tuple[int, int]] | None:
    """(before, after) index pairs that the search must respect; None adds none.

    Called only for plugins that the user passes or names.
    """


@hookspec
def order_sides(
    modifiers: tuple[str, ...],
    head: str | None,
    lang: str,
    kinds: tuple[str, ...],
    style: str | None,
) -> Sequence[bool | None] | None:
    """For each modifier, True to put it before the head, False to put it after, and
    None to leave its side open.

    Called only for plugins that the user passes or names. The last one's word counts.
    """


@hookspec
def order_backends() -> Iterable[Backend] | None:
    """The backends that this plugin adds; None adds none."""


@hookspec
def order_languages() -> Iterable[Language] | None:
    """The languages that this plugin adds; None adds none."""
