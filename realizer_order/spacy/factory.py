"""The entry point.

Every `spacy.load` and `spacy.blank` imports it, so it only registers a name.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc


@Language.factory(
    "modifier_order",
    default_config={
        "backend": None,
        "model": None,
        "rules": None,
        "min_confidence": None,
        "quotes": False,
        "rewrite": False,
        "verify": True,
        "suggest": False,
        "format": "text",
        "judge": False,
    },
    assigns=["doc._.reordered_text", "doc._.modifier_edits"],
)
def make_component(
    nlp: Language,
    name: str,
    backend: str | None,
    model: str | None,
    rules: str | dict[str, Any] | None,
    min_confidence: float | None,
    quotes: bool,
    rewrite: bool,
    verify: bool,
    suggest: bool,
    format: str,
    judge: bool | str,
) -> Callable[[Doc], Doc]:
    """The component, from its config."""
    from realizer_order.spacy.component import ModifierOrder
    from realizer_order.spacy.state import Choice

    options = {"format": format, "min_confidence": min_confidence}
    flags = {"quotes": quotes, "verify": verify, "suggest": suggest}
    choice = Choice(nlp.lang or "", backend, model, rules)
    return ModifierOrder(nlp, choice, options | flags, judge=judge, rewrite=rewrite)
