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
    Feature,
    InflectedWordElement,
    InternalFeature,
    LexicalCategory,
    PhraseCategory,
    Realiser,
    StringElement,
    WordElement,
)

from realizer_order import InputError, Orderer
from realizer_order_en.adapters.adapter import Override
from realizer_order_en.adapters.premodifiers import BARRIER, Part, arrange, moves

_ADVERBS = (LexicalCategory.ADVERB, PhraseCategory.ADVERB_PHRASE)
_NEVER_ATTRIBUTES = (
    None,  # A coordination has no category.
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
    realiser: Any, orderer: Orderer, realise: Callable[[Any], Any], phrase: Any
) -> Any:
    if phrase is None or phrase.getCategory() is not PhraseCategory.NOUN_PHRASE:
        return realise(phrase)
    given = phrase.getPreModifiers()
    if len(given) < 2 or phrase.getFeature(Feature.ADJECTIVE_ORDERING) is False:
        return realise(phrase)
    parts = [_part(realiser, modifier) for modifier in given]
    origins = dict(moves(*arrange(orderer, parts, _base_form(phrase.getHead()))))
    if not origins:
        return realise(phrase)
    # A copy keeps the author's phrase as it was built, and SimpleNLG's own sort is
    # switched off on it.
    ordered = copy(phrase)
    ordered.features = phrase.getAllFeatures() | {
        InternalFeature.PREMODIFIERS: [
            given[origins.get(index, index)] for index in range(len(given))
        ],
        Feature.ADJECTIVE_ORDERING: False,
    }
    return realise(ordered)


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
