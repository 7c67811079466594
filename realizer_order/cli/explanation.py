"""The lines that `explain` prints."""

from collections.abc import Iterator, Mapping
from typing import Any

from realizer_order.cli import phrases
from realizer_order.orderer import Orderer
from realizer_order.slots import Phrase, is_missing


def explanation_lines(
    orderer: Orderer, phrase: Phrase, given: Mapping[str, Any]
) -> Iterator[str]:
    """The lines for this phrase, and then, indented, for each phrase inside it."""
    explanation = orderer.explain(phrase.modifiers, phrase.head, **given)
    best = explanation.ordering
    labels, inner = [], []
    for prefix, values in _slots(best.modifiers):
        inner += [value for value in values if isinstance(value, Phrase)]
        labels.append(prefix + ", ".join(_text(orderer, value) for value in values))
    yield f"{' < '.join(labels)}  (probability {best.probability:.3f})"
    yield from (f"  {pair}" for pair in explanation.pairs)
    for child in inner:
        yield f"  under {child.head}:"
        yield from (f"    {line}" for line in explanation_lines(orderer, child, {}))


def _slots(modifiers: phrases.Modifiers) -> Iterator[tuple[str, list[Any]]]:
    """Each modifier's values, after "kind=" if it has a kind."""
    if isinstance(modifiers, list):
        yield from (("", [modifier]) for modifier in modifiers)
        return
    for kind, item in modifiers.items():
        values = item if isinstance(item, list) else [item]
        yield f"{kind}=", [value for value in values if not is_missing(value)]


def _text(orderer: Orderer, value: object) -> str:
    return orderer.realize(value) if isinstance(value, Phrase) else str(value)
