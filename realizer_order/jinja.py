"""The Jinja2 extension: the filters `order`, `realize` and `reorder`."""

from collections.abc import Iterable, Mapping, Sequence, Set, Sized
from numbers import Number
from typing import Any, NamedTuple

from realizer_order.contracts.request import check_pins
from realizer_order.errors import InputError, require
from realizer_order.functions import shipped_orderer
from realizer_order.orderer import Orderer

require("jinja2", extra="jinja")

from jinja2 import Environment, Undefined, pass_context  # noqa: E402
from jinja2.ext import Extension  # noqa: E402
from jinja2.filters import make_attrgetter  # noqa: E402
from jinja2.runtime import Context  # noqa: E402
from markupsafe import Markup, escape  # noqa: E402

__all__ = ["OrderExtension"]


class OrderExtension(Extension):
    """Set `environment.orderer` to choose the default language, a backend, a model or
    house rules."""

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        environment.extend(orderer=None)
        environment.filters |= {
            "order": _order,
            "realize": _realize,
            "reorder": _reorder,
        }


class _Attribute(NamedTuple):
    """An item of the template's list, and what it shows."""

    item: Any
    value: Any


# With `pass_context`, Jinja does not run a filter on constants while it compiles,
# before `orderer` may be set.
@pass_context
def _order(
    template: Context,
    items: Any,
    head: Any = None,
    *,
    attribute: str | int | None = None,
    pinned: Iterable[int] = (),
    lang: str | None = None,
) -> list[Any]:
    present, pins = _present(template, items, attribute, pinned)
    ordered = _orderer(template, lang).order(
        present, _plain(head), key=_label, pinned=pins
    )
    return [entry.item for entry in ordered]


@pass_context
def _realize(
    template: Context,
    items: Any,
    head: Any = None,
    *,
    determiner: Any = None,
    separator: str | None = None,
    attribute: str | int | None = None,
    pinned: Iterable[int] = (),
    lang: str | None = None,
) -> str:
    orderer = _orderer(template, lang)
    present, pins = _present(template, items, attribute, pinned)
    # As a plain string: a separator that is Markup would escape what it joins.
    noun, between = _plain(head), None if separator is None else str(separator)
    phrase = orderer.realize(
        present,
        noun,
        determiner=_plain(determiner),
        separator=between,
        key=_label,
        pinned=pins,
    )
    if not any(
        map(
            _is_markup,
            [determiner, separator, head, *(entry.value for entry in present)],
        )
    ):
        return phrase
    # The language chose a/an from the words alone. Now each gets its markup back.
    values = [
        entry.value for entry in orderer.order(present, noun, key=_label, pinned=pins)
    ]
    parts = [(_plain(determiner), determiner)]
    for position, value in enumerate(values):
        parts += [(between if position else None, separator), (_plain(value), value)]
    return _marked_up(phrase, [*parts, (noun, head)], template.eval_ctx.autoescape)


@pass_context
def _reorder(
    template: Context,
    text: Any,
    *,
    min_confidence: float | None = None,
    quotes: bool = False,
    markdown: bool = False,
    lang: str | None = None,
) -> str:
    # Even with autoescaping off, a block may hold tags.
    source = "" if text is None else str(escape(text) if _is_markup(text) else text)
    format = "markdown" if markdown else "html"
    mended = _orderer(template, lang).reorder(
        source, format=format, min_confidence=min_confidence, quotes=quotes
    )
    return Markup(mended) if _is_markup(text) else mended


def _orderer(template: Context, lang: str | None) -> Orderer:
    chosen = getattr(template.environment, "orderer", None)
    if not isinstance(chosen, Orderer | None):
        raise InputError(
            f"environment.orderer must be an Orderer, not {type(chosen).__name__}"
        )
    return (
        chosen
        if chosen and lang in (None, chosen.lang)
        else shipped_orderer(lang or "en")
    )


def _present(
    template: Context, items: Any, attribute: str | int | None, pinned: Iterable[int]
) -> tuple[list[_Attribute], list[int]]:
    """The attributes that have something to say, and the pins, which count in the list
    as written, among them."""
    if _is_missing(items):
        return [], []
    if isinstance(items, str | bytes | Mapping | Set) or not isinstance(
        items, Iterable
    ):
        raise InputError(
            f"the filter takes a list of attributes, not {type(items).__name__}"
        )
    items, value_of = list(items), make_attrgetter(template.environment, attribute)
    values = {
        index: value_of(item)
        for index, item in enumerate(items)
        if not _is_missing(item)
    }
    kept = [index for index, value in values.items() if not _is_missing(value)]
    for index in kept:
        value = values[index]
        if value is True or not (isinstance(value, str | Number) or _is_markup(value)):
            raise InputError(
                f"attribute {index} is {type(value).__name__}, not text or a number: see attribute="
            )
    pins = check_pins(pinned, len(items))
    present = [_Attribute(items[index], values[index]) for index in kept]
    return present, [position for position, index in enumerate(kept) if index in pins]


def _is_missing(value: Any) -> bool:
    """False comes from `flag and "organic"`, and NaN from an empty cell of a data
    frame. Zero is an attribute."""
    if value is None or value is False or isinstance(value, Undefined):
        return True
    if isinstance(value, str) or _is_markup(value):
        return not _plain(value)
    return (
        value != value
        if isinstance(value, Number)
        else isinstance(value, Sized) and not len(value)
    )


def _is_markup(value: Any) -> bool:
    return hasattr(value, "__html__")


def _plain(value: Any) -> str | None:
    if value is None:
        return None
    return escape(value).striptags() if _is_markup(value) else str(value).strip()


def _label(entry: _Attribute) -> str:
    return _plain(entry.value) or ""


def _marked_up(
    phrase: str, parts: Sequence[tuple[str | None, Any]], autoescape: bool
) -> str:
    """The phrase, with the text of each part that is markup replaced by that markup."""
    pieces: list[str] = []
    for text, value in reversed(parts):
        if text and text in phrase:
            phrase, _, after = phrase.rpartition(text)
            pieces += after, escape(value) if _is_markup(value) else text
    pieces.append(phrase)
    return (Markup() if autoescape else "").join(reversed(pieces))
