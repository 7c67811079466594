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
) -> Callable[[Doc], Doc]:
    """The component, from its config."""
    from realizer_order.spacy import class_names
    from realizer_order.spacy.component import ModifierOrder
    from realizer_order.spacy.state import Choice

    choice = Choice(nlp.lang or "", backend, model, class_names.classes_as_table(rules))
    awkward = class_names.has_awkward_names(rules)
    component = (class_names.ListingClasses if awkward else ModifierOrder)(
        choice,
        min_confidence=min_confidence,
        quotes=quotes,
        rewrite=rewrite,
        verify=verify,
    )
    if isinstance(component, class_names.ListingClasses):
        component.pipeline = nlp
    return component
