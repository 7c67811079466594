"""A modifier on its way into a phrase, and the label that a bare figure needs."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from realizer_order.plugin import Wording, kind_key, usual_kind
from realizer_order_en.names import is_name_kind
from realizer_order_en.plurals import singulars
from realizer_order_en.words import word_list, word_table

#: What means nothing by itself: "10", "10 1/2", "8-10", "M".
FIGURE = re.compile(r"\d[\d.,/ ½–-]*\+?|[A-Za-z]")
_MEASURE = re.compile(r"\d[\d.,/]*[ -]?([^\W\d_]+\.?|[\"'])")
#: The end of a name such as "weight_kg" or "Length (cm)".
_LAST_WORD = re.compile(r"(.+?)[\s_(\[]+([^\W\d_]+)[)\]]?")
#: In prose a figure of any other kind may be a numeral: "3 apples".
_LABELLED_IN_PROSE = ("size", "waist", "dimensions")


class Attribute(NamedTuple):
    """A modifier, its kind if it has one, and whether it follows the head.

    If `text` has gained a label, `bare` is the value as it was given.
    """

    text: str
    kind: str
    after: bool
    bare: str = ""


def with_labels(attributes: list[Attribute], wording: Wording) -> Iterator[Attribute]:
    """Each value says its kind where it needs to: "size 10".

    So do two measures in one unit, which could not be told apart.
    """
    units = {each: _MEASURE.fullmatch(each.text) for each in attributes}
    kinds = {(unit[1].lower(), each.kind) for each, unit in units.items() if unit}
    uses = Counter(unit for unit, _ in kinds)
    for earlier, each in pairwise([Attribute("", "", False), *attributes]):
        form, unit = "{}", units[each]
        is_open = (
            wording.style == "title" or usual_kind(each.kind) in _LABELLED_IN_PROSE
        )
        if each.kind in wording.formatted or is_name_kind(each.kind) or not is_open:
            pass
        elif FIGURE.fullmatch(each.text):
            form = _format(each)
        elif unit and uses[unit[1].lower()] > 1 and each.after:
            form = " ".join([*_name_words(each.kind), "{}"])
        # One label serves a list: "size S, M and L".
        if form == "{}" or (earlier.kind == each.kind and form.endswith("{}")):
            yield each
        else:
            yield each._replace(text=form.replace("{}", each.text), bare=each.text)


def _format(figure: Attribute) -> str:
    """How a kind's figure is said, as "size {}", "{} kg" or "{}-drawer"."""
    table, words = word_table("figures"), _name_words(figure.kind)
    if not words or not set(table["bare"].split()).isdisjoint(words):
        return "{}"
    name = _LAST_WORD.fullmatch(figure.kind)
    if name and name[2].lower() in word_list("symbols") and name[2] != "in":
        return f"{{}} {name[2]}"
    singular = singulars(words[-1])[:1]
    if singular and words[-1] not in table["formats"] and _counts(figure):
        if figure.after:
            return "{} " + (singular[0] if figure.text == "1" else words[-1])
        return "{}-" + singular[0]
    if words[-1] == "count" and len(words) > 1 and not usual_kind(figure.kind):
        return " ".join(["{}", *words])
    names = (" ".join(words), *words)
    known = (table["formats"][name] for name in names if name in table["formats"])
    return next(known, " ".join([*words, "{}"]))


def _counts(figure: Attribute) -> bool:
    """Whether a kind in the plural names what is counted. `sizes` does not."""
    return figure.text[0].isdigit() and usual_kind(figure.kind) in (None, "pack")


def _name_words(kind: str) -> list[str]:
    table, name = word_table("figures"), re.findall(r"[^\W\d_]{2,}", kind_key(kind))
    words = [word for word in name if word not in table["vague"].split()]
    return [word for word in words if word not in table["fillers"].split()] or words
