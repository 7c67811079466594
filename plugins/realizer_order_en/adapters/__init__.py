"""Natural order for pyrealb and SimpleNLG. Importing this imports neither of them."""

from typing import Any, TypeVar

from realizer_order import InputError, Orderer
from realizer_order_en.adapters.adapter import Adapter
from realizer_order_en.adapters.premodifiers import Arranger

__all__ = ["Adapter", "adapt_pyrealb", "adapt_simplenlg", "pin"]

Phrase = TypeVar("Phrase")


def adapt_pyrealb(
    orderer: Orderer | None = None, *, min_confidence: float = 0.0, commas: bool = False
) -> Adapter:
    """Order every English and French noun phrase that pyrealb realizes, until undone.

    `orderer` replaces the shipped one of its language. `min_confidence` is as for
    `order`. With `commas`, ours replace the host's in English.
    """
    from realizer_order_en.adapters import pyrealb, pyrealb_french

    is_french = isinstance(orderer, Orderer) and orderer.lang == "fr"
    english, french = (None, orderer) if is_french else (orderer, None)
    arranger = Arranger(english, min_confidence, commas, french)
    return Adapter([*pyrealb.overrides(), *pyrealb_french.overrides()], arranger)


def adapt_simplenlg(
    realiser: Any,
    orderer: Orderer | None = None,
    *,
    min_confidence: float = 0.0,
    commas: bool = False,
) -> Adapter:
    """The same for every noun phrase of this SimpleNLG `Realiser`."""
    from realizer_order_en.adapters.simplenlg import overrides

    return Adapter(overrides(realiser), Arranger(orderer, min_confidence, commas))


def pin(phrase: Phrase) -> Phrase:
    """Mark a host's noun phrase so that its premodifiers stay, and return it."""
    # Both hosts have a table of options, which survives their copies and conversions.
    if hasattr(phrase, "setFeature"):
        phrase.setFeature("adjective_ordering", False)
    elif hasattr(phrase, "setProp"):
        phrase.setProp("pinned", True)
    else:
        raise InputError(
            f"pin takes a phrase of pyrealb or SimpleNLG, not {type(phrase).__name__}"
        )
    return phrase
