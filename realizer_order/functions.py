"""The four functions: an `Orderer`'s methods on the shipped models, with `lang` and
`backend` as keywords."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, TypeVar, Unpack, overload

from realizer_order.errors import InputError
from realizer_order.orderer import Orderer, OrderOptions
from realizer_order.results import PairDecision
from realizer_order.slots import Key, Phrase

T = TypeVar("T")


class _Options(OrderOptions, total=False):
    lang: str
    backend: str | None


_shared = cache(Orderer)


def shipped_orderer(lang: str = "en", backend: str | None = None) -> Orderer:
    """The process's one `Orderer` on a shipped model."""
    if not isinstance(lang, str) or not (backend is None or isinstance(backend, str)):
        raise InputError(
            f"lang and backend must be names, not {lang!r} and {backend!r}"
        )
    return _shared(lang, backend)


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
        context=context,
        key=key,
        pinned=pinned,
        min_confidence=min_confidence,
    )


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
) -> str:
    """The text with its modifiers mended, where the change is sure enough."""
    orderer = shipped_orderer(lang, backend)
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
