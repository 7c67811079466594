"""The forms that order decides: elision, liaison forms such as "bel", and apocope."""

import re
from typing import NamedTuple

from realizer_order.plugin import InputError, Wording, usual_kind
from realizer_order_romance.grammar import Alternation, Grammar, folded

_FIRST_WORD = re.compile(r"[^\W_]+")


class Place(NamedTuple):
    """Where a word stands: after the `opening` of its own modifier or determiner, and
    directly before `following`, which is empty unless the noun is yet to come."""

    grammar: Grammar
    wording: Wording
    opening: str
    following: str

    @property
    def noun(self) -> str:
        """The first word of the head, as "épée" in "épée à deux mains"."""
        return _first_word(self.wording.head or "")

    @property
    def touches_head(self) -> bool:
        """Whether nothing stands between the word and the head."""
        return _first_word(self.following) == self.noun


def fitted(grammar: Grammar, text: str, following: str, wording: Wording) -> str:
    """A determiner or a modifier, with its end in the form that its place asks for."""
    words = text.split(" ")
    # Two words come first, since "de la" changes as a whole.
    for given in " ".join(words[-2:]), words[-1]:
        form = folded(given)
        if form in grammar.contractions:
            form = grammar.contractions[form]
            alternations = [x for x in grammar.alternations.get(form, []) if x.gender]
        elif not (alternations := grammar.alternations.get(form, [])):
            continue
        # "Mal" is a noun in "la espada del mal".
        if not following and grammar.matches("complement", folded(text)):
            break
        opening = text[: len(text) - len(given)]
        place = Place(grammar, wording, folded(opening), following)
        return opening + _styled(_choose(form, alternations, place), given)
    return text


def _choose(form: str, alternations: list[Alternation], place: Place) -> str:
    """The form that belongs in this place."""
    hiding = [each for each in alternations if each.gender and each.special == form]
    # "L'" always hides a gender, while "mon" and "el" may be plain masculines.
    is_open = len(hiding) > 1
    gender = _gender(place, is_open) if hiding else None
    alternations = [x for x in hiding if x.gender == gender] or alternations
    for each in alternations:
        if _CONDITIONS[each.when](place):
            return each.special
    for each in alternations:
        if each.special == form and each.gender in (None, gender):
            return each.usual
    if is_open and place.following:
        choices = " or ".join(repr(each.usual) for each in hiding)
        raise InputError(
            f"{form!r} cannot stand before {place.following!r:.60}, and nothing shows "
            f"the noun's gender: give the determiner as {choices}"
        )
    return form


def _gender(place: Place, is_open: bool) -> str | None:
    """What an adjective before the noun shows, or else the noun, or an adjective after
    it, which is the least sure: it may be a noun itself."""
    grammar, wording, noun = place.grammar, place.wording, place.noun
    kinds = wording.kinds or ("",) * len(wording.modifiers)
    is_hidden = _has_vowel(grammar, noun)
    shown = []
    for text, kind in zip(map(folded, wording.modifiers), kinds, strict=True):
        *opening, word = text.split()
        # "Vert" does not agree in "une robe vert clair", nor does a brand.
        agrees = grammar.words["adverbs"].issuperset(opening)
        agrees = agrees and usual_kind(kind) not in ("brand", "model", "series")
        # Only a vowel can have made the caller write "mon" for a feminine noun.
        counts = is_open or is_hidden or _has_vowel(grammar, text)
        shown.append(grammar.classify("adjectives", word) if agrees and counts else "")
    shown.insert(wording.before, grammar.classify("nouns", noun) if is_hidden else "")
    return next((each for each in shown if each in ("feminine", "masculine")), None)


def _has_vowel(grammar: Grammar, text: str) -> bool:
    """By its first sound: a mute h is a vowel, and the y of "yaourt" is not."""
    return grammar.classify("sounds", _first_word(text)) == "vowel"


def _before_vowel(place: Place) -> bool:
    return _has_vowel(place.grammar, place.following)


def _singular_before_vowel(place: Place) -> bool:
    """As in "un vieil ami", but "de vieux amis"."""
    grammar, wording = place.grammar, place.wording
    leading = " ".join([wording.determiner or "", *wording.modifiers[: wording.before]])
    words = set(folded(leading).split())
    if words & grammar.words["singular_determiners"]:
        return _before_vowel(place)
    is_plural = not words.isdisjoint(grammar.words["plural_determiners"])
    is_plural = is_plural or grammar.classify("number", place.noun) == "plural"
    return not is_plural and _before_vowel(place)


def _before_plural_adjective(place: Place) -> bool:
    """As in "de belles voitures". In "l'épée des grands rois", "des" is "de les"."""
    grammar, wording = place.grammar, place.wording
    if not place.following or place.touches_head:
        return False
    word = _first_word(place.following)
    return not (
        (wording.nested and not place.opening)
        or grammar.matches("counted", place.opening)
        or word.isdigit()
        or word in grammar.words["numerals"]
        or grammar.matches("keeps_des", folded(place.following))
    )


def _before_noun(place: Place) -> bool:
    """As in "un gran hombre", but "el más grande hombre"."""
    is_compared = place.opening in place.grammar.words["comparatives"]
    return bool(place.following) and not is_compared


def _before_stressed_a(place: Place) -> bool:
    """As in "el agua", but "la fría agua" and "la alta torre"."""
    return place.touches_head and (
        place.grammar.classify("nouns", place.noun) == "feminine"
    )


def _before_saint(place: Place) -> bool:
    """As in "San Pedro", but "Santo Tomás" and "el santo grial"."""
    is_name = place.touches_head and place.following[:1].isupper()
    return is_name and not place.grammar.matches("keeps_santo", place.noun)


_CONDITIONS = {
    "before a vowel": _before_vowel,
    "singular before a vowel": _singular_before_vowel,
    "before a plural adjective": lambda place: (
        _before_plural_adjective(place) and not _before_vowel(place)
    ),
    "before a plural adjective with a vowel": lambda place: (
        _before_plural_adjective(place) and _before_vowel(place)
    ),
    "before the noun": _before_noun,
    "before a stressed a": _before_stressed_a,
    "before a saint's name": _before_saint,
}


def _first_word(text: str) -> str:
    """Past any quotation mark or bracket."""
    found = _FIRST_WORD.search(folded(text))
    return found[0] if found else ""


def _styled(form: str, given: str) -> str:
    """With the capitals and the apostrophe that the caller wrote."""
    if form == folded(given):
        return given
    form = form.replace("'", "’") if "’" in given else form
    if given.isupper() and sum(map(str.isalpha, given)) > 1:
        return form.upper()
    return form.capitalize() if given[0].isupper() else form
