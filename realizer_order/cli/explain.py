"""The command `explain`."""

from collections.abc import Iterator
from typing import Any

from realizer_order.cli.options import sharing
from realizer_order.cli.order import OrdererOptions, PhraseOptions
from realizer_order.orderer import Orderer
from realizer_order.slots import Phrase, is_missing


@sharing(PhraseOptions, OrdererOptions)
def explain(given: PhraseOptions, chosen: OrdererOptions) -> None:
    """Print the order, and who decided each pair and each side, and why."""
    phrase, orderer = given.phrase(), chosen.orderer()
    lines = list(_lines(orderer, phrase, **given.ordering()))
    is_worded = given.determiner or phrase.determiner or given.style or given.max_length
    if is_worded or given.separator is not None:
        lines.append(f"phrase: {orderer.realize(phrase, **given.wording())}")
    print(*lines, sep="\n")


def _lines(orderer: Orderer, phrase: Phrase, **keywords: Any) -> Iterator[str]:
    """The lines for this phrase, and then, indented, for each phrase inside it."""
    explanation = orderer.explain(phrase.modifiers, phrase.head, **keywords)
    best = explanation.ordering
    is_record = isinstance(best.modifiers, dict)
    labels, inner = [], []
    for entry in best.modifiers:
        item = best.modifiers[entry] if is_record else entry
        values = item if isinstance(item, list) else [item]
        inner += [value for value in values if isinstance(value, Phrase)]
        texts = (
            orderer.realize(value) if isinstance(value, Phrase) else str(value)
            for value in values
            if not is_missing(value)
        )
        labels.append((f"{entry}=" if is_record else "") + ", ".join(texts))
    if best.before < len(labels):
        labels.insert(best.before, f"[{phrase.head or 'head'}]")
    yield f"{' < '.join(labels)}  (probability {best.probability:.3f})"
    yield from (f"  {line}" for line in str(explanation).splitlines())
    for child in inner:
        yield f"  under {child.head}:"
        yield from (f"    {line}" for line in _lines(orderer, child))
