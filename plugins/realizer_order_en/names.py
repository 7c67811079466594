"""Modifiers that are names: brands, models and owners."""

from functools import lru_cache

from realizer_order.plugin import kind_key, usual_kind
from realizer_order_en.words import closed_class, word_list

_CACHED_KINDS = 1024
_GENITIVE = ("'s", "’s", "s'", "s’", "'S", "’S", "S'", "S’")


@lru_cache(_CACHED_KINDS)
def is_brand_kind(kind: str) -> bool:
    """Whether a column holds brands, as `brand_name` does."""
    return _says(kind, "brand_kinds") or usual_kind(kind) == "brand"


@lru_cache(_CACHED_KINDS)
def is_name_kind(kind: str) -> bool:
    """Whether a column holds brands, models or the like."""
    return _says(kind, "name_kinds") or is_brand_kind(kind)


def is_owner(text: str, kind: str, head: str | None) -> bool:
    """Whether a modifier says whose the thing is: "Grask's", "the king's", "my".

    A genitive of type, audience or brand does not: "chef's", "men's", "Levi's".
    """
    text = text.strip()
    if not text.endswith(_GENITIVE):
        return text in closed_class("possessives")
    words = text.lower().replace("’", "'").split()
    if _says(kind, "owner_kinds"):
        return True
    if usual_kind(kind) or is_name_kind(kind) or _says(head or "", "eponym_heads"):
        return False
    if words[0] in closed_class("articles") | closed_class("possessives"):
        return True
    if words[0] in closed_class("prepositions") or words[0][0].isdigit():
        return False
    if words[-1] in word_list("owning_genitives"):
        return True
    # In "Lady Baker's" the listed word is part of a name, and in "Big Boys'" it is not.
    listed = word_list("describing_genitives")
    describes = "_".join(words) in listed or words[-1].upper() in listed
    return text.split()[-1][0].isupper() and not describes


def _says(name: str, words: str) -> bool:
    return not closed_class(words).isdisjoint(kind_key(name).split())
