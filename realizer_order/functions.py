"""The functions: an `Orderer`'s methods on the shipped models, with `lang` and
`backend` as keywords."""

import os
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, TypeVar, Unpack, cast, overload

from realizer_order.errors import InputError
from realizer_order.orderer import Orderer, OrderOptions
from realizer_order.results import PairDecision
from realizer_order.slots import Key, Phrase

T = TypeVar("T")


class _Options(OrderOptions, total=False):
    lang: str
    backend: str | None


_shared = cache(Orderer)


def shipped_orderer(
    lang: str = "en",
    backend: str | None = None,
    judge: bool | str | os.PathLike[str] | None = False,
) -> Orderer:
    """The process's one `Orderer` on a shipped model."""
    if not isinstance(lang, str) or not (backend is None or isinstance(backend, str)):
        raise InputError(
            f"lang and backend must be names, not {lang!r} and {backend!r}"
        )
    if not judge:
        return _shared(lang, backend)
    # The cache needs a name. For anything else, `Orderer` raises the error.
    make: Any = _shared if isinstance(judge, bool | str | os.PathLike) else Orderer
    return cast(Orderer, make(lang, backend, judge=judge))


@overload
def order(  # type: ignore[overload-overlap]
    modifiers: Mapping[str, T], head: str | None = None, **options: Unpack[_Options]
) -> dict[str, T]: ...


@overload
def order(
    modifiers: Iterable[T], head: str | None = None, **options: Unpack[_Options]
) -> list[T]: ...


def order(
    modifiers: Iterable[Any],
    head: str | None = None,
    *,
    lang: str = "en",
    backend: str | None = None,
    style: str | None = None,
    context: str | None = None,
    key: Key = None,
    pinned: Iterable[int | str] = (),
    min_confidence: float = 0.0,
) -> Any:
    """The modifiers in natural order: `order(["wooden", "red", "big"], head="box")`."""
    orderer = shipped_orderer(lang, backend)
    return orderer.order(
        modifiers,
        head,
        style=style,
        context=context,
        key=key,
        pinned=pinned,
        min_confidence=min_confidence,
    )


def arrange(
    modifiers: Iterable[Any],
    head: str | None = None,
    *,
    lang: str = "en",
    backend: str | None = None,
    **options: Unpack[OrderOptions],
) -> tuple[Any, Any]:
    """What goes before the head and what after it, with the keywords of `order`."""
    return shipped_orderer(lang, backend).arrange(modifiers, head, **options)


def realize(
    modifiers: Iterable[Any] | Phrase,
    head: str | None = None,
    *,
    determiner: str | None = None,
    separator: str | None = None,
    style: str | None = None,
    lang: str = "en",
    backend: str | None = None,
    context: str | None = None,
    key: Key = None,
    pinned: Iterable[int | str] = (),
    min_confidence: float = 0.0,
    max_length: int | None = None,
) -> str:
    """The whole phrase: `realize(["wooden", "old"], "table", determiner="a")`."""
    return shipped_orderer(lang, backend).realize(
        modifiers,
        head,
        determiner=determiner,
        separator=separator,
        style=style,
        context=context,
        key=key,
        pinned=pinned,
        min_confidence=min_confidence,
        max_length=max_length,
    )


def reorder(
    text: str,
    *,
    format: str = "text",
    lang: str = "en",
    backend: str | None = None,
    min_confidence: float | None = None,
    quotes: bool = False,
    verify: bool = True,
    suggest: bool = False,
    fields: Iterable[str] | None = None,
    judge: bool | str | os.PathLike[str] | None = False,
) -> str:
    """The text with its modifiers mended, where the change is sure enough."""
    orderer = shipped_orderer(lang, backend, judge)
    return orderer.reorder(
        text,
        format=format,
        min_confidence=min_confidence,
        quotes=quotes,
        verify=verify,
        suggest=suggest,
        fields=fields,
    )


def compute_order(
    a: str,
    b: str,
    head: str | None = None,
    *,
    lang: str = "en",
    backend: str | None = None,
    context: str | None = None,
) -> PairDecision:
    """Which of two modifiers goes first, how surely, and who says so."""
    return shipped_orderer(lang, backend).compute_order(a, b, head, context=context)
