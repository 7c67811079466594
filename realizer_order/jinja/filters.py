"""The filters.

Each takes the template's context, so that Jinja does not run it on constants while it
compiles, before `environment.orderer` may be set.
"""

from collections.abc import AsyncIterable, Callable, Iterable
from functools import wraps
from typing import Any

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from realizer_order.errors import InputError
from realizer_order.functions import shipped_orderer
from realizer_order.jinja.markup import SEPARATOR, is_markup, marked_up
from realizer_order.jinja.values import Attributes, given, text_of, values_in
from realizer_order.orderer import Orderer
from realizer_order.slots import Phrase


def _list_filter(function: Callable[..., Any]) -> Callable[..., Any]:
    """In an async template, `map` and `select` give async generators, and Jinja awaits
    what a filter returns."""

    @pass_context
    @wraps(function)
    def call(template: Context, items: Any, *args: Any, **keywords: Any) -> Any:
        keywords = {name: given(value) for name, value in keywords.items()}

        async def once_collected() -> Any:
            collected = [item async for item in items]
            return function(template, collected, *args, **keywords)

        # An undefined value can be iterated either way.
        is_async = isinstance(items, AsyncIterable) and not isinstance(items, Iterable)
        if is_async and template.environment.is_async:
            return once_collected()
        return function(template, items, *args, **keywords)

    return call


@_list_filter
def order(
    template: Context,
    items: Any,
    head: Any = None,
    *,
    style: str | None = None,
    attribute: str | int | None = None,
    pinned: Iterable[int | str] | None = (),
    context: Any = None,
    min_confidence: float | None = None,
    lang: str | None = None,
) -> Any:
    """The template's own items in order, without the missing ones."""
    attributes = Attributes(items, template.environment, attribute)
    options = _options(attributes, head, style, pinned, context, min_confidence)
    return attributes.own(_orderer(template, lang).order(**options))


@_list_filter
def arrange(
    template: Context, items: Any, head: Any = None, **keywords: Any
) -> tuple[Any, ...]:
    """The same in two parts: those that go before the head, and those after it."""
    attributes = Attributes(
        items, template.environment, keywords.pop("attribute", None)
    )
    orderer = _orderer(template, keywords.pop("lang", None))
    parts = orderer.arrange(**_options(attributes, head, **keywords))
    return tuple(map(attributes.own, parts))


@_list_filter
def realize(
    template: Context,
    items: Any,
    head: Any = None,
    *,
    determiner: Any = None,
    separator: Any = None,
    max_length: int | None = None,
    style: str | None = None,
    attribute: str | int | None = None,
    pinned: Iterable[int | str] | None = (),
    context: Any = None,
    min_confidence: float | None = None,
    lang: str | None = None,
) -> str:
    """The phrase, in which each part that is markup keeps its tags."""
    if isinstance(items, Phrase):
        if given(head) is not None:
            raise InputError("a Phrase has its own head: to modify another, list it")
        determiner = determiner or items.determiner
        items, head = items.modifiers, items.head
    orderer = _orderer(template, lang)
    attributes = Attributes(items, template.environment, attribute)
    options = _options(attributes, head, style, pinned, context, min_confidence)
    between = None if separator is None else str(separator)
    phrase = orderer.realize(
        determiner=text_of(determiner),
        separator=SEPARATOR if is_markup(separator) else between,
        max_length=max_length,
        **options,
    )
    if not any(
        map(is_markup, [determiner, separator, head, *values_in(attributes.said)])
    ):
        return phrase
    # Parts with the same text are told apart by their order.
    parts = list(values_in([orderer.order(**options), options["head"]]))
    pieces = marked_up(phrase, given(determiner), parts, separator)
    return (Markup() if template.eval_ctx.autoescape else "").join(pieces)


@pass_context
def reorder(
    template: Context,
    text: Any,
    *,
    format: str | None = None,
    min_confidence: float | None = None,
    quotes: bool = False,
    suggest: bool = False,
    lang: str | None = None,
) -> str:
    """The text with its modifiers mended.

    It is read as HTML by default: even with autoescaping off, a block may hold tags.
    """
    source = "" if text is None else str(escape(text) if is_markup(text) else text)
    mended = _orderer(template, given(lang)).reorder(
        source,
        format=given(format) or "html",
        min_confidence=given(min_confidence),
        quotes=bool(quotes),
        suggest=bool(suggest),
    )
    return Markup(mended) if is_markup(text) else mended


FILTERS = {"order": order, "arrange": arrange, "realize": realize, "reorder": reorder}


def _orderer(template: Context, lang: str | None) -> Orderer:
    chosen = getattr(template.environment, "orderer", None)
    if not isinstance(chosen, Orderer | None):
        raise InputError(
            f"environment.orderer must be an Orderer, not {type(chosen).__name__}"
        )
    if chosen and lang in (None, chosen.lang):
        return chosen
    return shipped_orderer(lang or "en")


def _options(
    attributes: Attributes,
    head: Any,
    style: str | None = None,
    pinned: Any = (),
    context: Any = None,
    min_confidence: float | None = None,
) -> dict[str, Any]:
    return {
        "modifiers": attributes.said,
        "head": text_of(head),
        "style": style,
        "pinned": attributes.pins(pinned),
        "context": text_of(context),
        "min_confidence": min_confidence or 0.0,
    }
