"""The adapter for SimpleNLG.

It overrides `realisePhraseElement` on the syntax processor of one realiser.

Every phrase passes through that method, nested ones too, before morphology inflects it
and chooses a/an.
"""

from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any

from simplenlg import (
    DiscourseFunction,
    Feature,
    InflectedWordElement,
    InternalFeature,
    LexicalCategory,
    PhraseCategory,
    Realiser,
    StringElement,
    WordElement,
)

from realizer_order import InputError
from realizer_order_en.adapters.adapter import Override
from realizer_order_en.adapters.premodifiers import BARRIER, Arranger, Part, moves

_ADVERBS = (LexicalCategory.ADVERB, PhraseCategory.ADVERB_PHRASE)
_NEVER_ATTRIBUTES = (
    LexicalCategory.DETERMINER,
    LexicalCategory.PRONOUN,
    PhraseCategory.CLAUSE,
    PhraseCategory.PREPOSITIONAL_PHRASE,
)
_INFLECTIONS = (Feature.IS_COMPARATIVE, Feature.IS_SUPERLATIVE, Feature.FORM)


def overrides(realiser: Any) -> list[Override]:
    """For this realiser alone."""
    if not isinstance(realiser, Realiser):
        raise InputError(
            f"adapt_simplenlg takes a simplenlg.Realiser, not {type(realiser).__name__}"
        )
    return [
        Override(realiser.syntax, "realisePhraseElement", partial(_realise, realiser))
    ]


def _realise(
    realiser: Any, arranger: Arranger, realise: Callable[[Any], Any], phrase: Any
) -> Any:
    if phrase is None or phrase.getCategory() is not PhraseCategory.NOUN_PHRASE:
        return realise(phrase)
    given = phrase.getPreModifiers()
    if len(given) < 2 or phrase.getFeature(Feature.ADJECTIVE_ORDERING) is False:
        return realise(phrase)
    parts = [_part(realiser, modifier) for modifier in given]
    places = arranger.places(parts, _base_form(phrase.getHead()))
    if not places:
        return realise(phrase)
    origins, modifiers = moves(places), []
    commas = {new[-1] for _, new, comma in places if comma}
    for index in range(len(given)):
        source = origins.get(index, index)
        modifiers += [given[source], *[StringElement(",")] * (source in commas)]
    # A copy keeps the author's phrase as it was built, and SimpleNLG's own sort is
    # switched off on it.
    ordered = copy(phrase)
    ordered.features = phrase.getAllFeatures() | {
        InternalFeature.PREMODIFIERS: modifiers,
        Feature.ADJECTIVE_ORDERING: False,
    }
    realised = realise(ordered)
    if arranger.commas and realised:
        # SimpleNLG puts its commas between elements that it has marked as premodifiers.
        function = InternalFeature.DISCOURSE_FUNCTION
        for child in realised.getChildren():
            for element in child.getChildren() or ():
                if element.getFeature(function) is DiscourseFunction.PRE_MODIFIER:
                    element.setFeature(function, DiscourseFunction.HEAD)
    return realised


def _part(realiser: Any, modifier: Any) -> Part:
    features, category = modifier.getAllFeatures(), modifier.getCategory()
    if features.get(Feature.ELIDED):
        return "", ""
    is_fixed = features.get(Feature.POSSESSIVE) or features.get(Feature.APPOSITIVE)
    if (
        is_fixed
        or category in _NEVER_ATTRIBUTES
        or InternalFeature.SPECIFIER in features
    ):
        return BARRIER
    text = None if any(map(features.get, _INFLECTIONS)) else _base_form(modifier)
    if text is None:
        words = realiser.morphology.realise(realiser.syntax.realise(modifier))
        text = realiser.orthography.realise(words).getRealisation()
    return text, " " if category in _ADVERBS else ""


def _base_form(element: Any) -> str | None:
    """None for a phrase."""
    if isinstance(element, StringElement):
        return str(element.getRealisation())
    return (
        element.getBaseForm()
        if isinstance(element, WordElement | InflectedWordElement)
        else None
    )
