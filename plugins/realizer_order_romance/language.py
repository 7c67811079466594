"""A Romance language, as the core sees it."""

import re
from collections.abc import Callable, Mapping
from enum import IntEnum
from functools import lru_cache
from itertools import permutations, repeat

from realizer_order.kit import PlainLanguage
from realizer_order.plugin import Request, Scorer, Wording, kind_key, usual_kind
from realizer_order_data import FOLDER
from realizer_order_romance import forms
from realizer_order_romance.grammar import Grammar, folded, grammar_of


class _Role(IntEnum):
    """What grammar knows of a modifier. The first four open a phrase, in this order:
    "todos los otros tres". A `NUMBER` may be a numeral, if its head is a plural."""

    PREDETERMINER, DETERMINER, POSTDETERMINER, NUMERAL = range(4)
    OTHER, ADVERB, COMPLEMENT, NUMBER = range(4, 8)


_OPENERS_FIRST = "determiners and numerals come first"
_SIDES = {
    _Role.ADVERB: (True, "an adverb of degree precedes its head"),
    _Role.COMPLEMENT: (False, "it can only follow the head"),
}
_MODIFIERS_KEPT = 4096
#: A value of these kinds is a common word, even if a catalogue gives it a capital.
_COMMON_KINDS = frozenset(
    {"size", "colour", "flavour", "scent", "audience", "condition", "purpose", "rarity"}
    | {"material", "form", "style", "pattern", "shape", "diet", "age", "finish"}
    | {"container", "feature", "season", "pack"}
)
_BARE_SIZE = re.compile(r"\d+(?:[.,/]\d+)?|\d?X*[SML]")


class Romance(PlainLanguage):
    """The host inflects the words. This mends only the forms that order decides."""

    def __init__(self, name: str) -> None:
        super().__init__(name, "universal")
        self.models = {"universal": FOLDER / f"{name}-universal.model"}

    @property
    def grammar(self) -> Grammar:
        """Read on first use."""
        return grammar_of(self.name)

    @property
    def conjunction(self) -> str:  # type: ignore[override]
        """The language's "and"."""
        return f" {self.grammar.conjunction} "

    def guards(self, request: Request) -> Mapping[tuple[int, int], str]:
        """Determiners come first, and numerals next."""
        ranks = [min(role, _Role.OTHER) for role in self._roles(request)]
        if min(ranks) == _Role.OTHER:
            return {}
        pairs = permutations(range(len(ranks)), 2)
        return {(a, b): _OPENERS_FIRST for a, b in pairs if ranks[a] < ranks[b]}

    def sides(self, request: Request) -> Mapping[int, tuple[bool, str]]:
        """Determiners, numerals and adverbs of degree precede the head, and a phrase
        with a preposition follows it."""
        return {
            at: _SIDES.get(role, (True, _OPENERS_FIRST))
            for at, role in enumerate(self._roles(request))
            if role != _Role.OTHER
        }

    def remark(self, modifier: str) -> str:
        """Tells of an adjective such as "ancien"."""
        if self.grammar.matches("two_meanings", folded(modifier)):
            return "this adjective changes its meaning with its side"
        return ""

    def compose(self, wording: Wording, scorer: Scorer) -> str:
        """A word such as "tous" goes before the determiner too."""
        if wording.style == "title":
            wording = self._titled(wording, scorer)
        first = wording.modifiers[0] if wording.before and wording.determiner else ""
        if folded(first) in self.grammar.words["predeterminers"]:
            wording = wording._replace(
                determiner=f"{first} {wording.determiner}",
                modifiers=wording.modifiers[1:],
                kinds=wording.kinds[1:],
            )
        return super().compose(wording, scorer)

    def fitted(self, word: str, following: str, wording: Wording) -> str:
        return forms.fitted(self.grammar, word, following, wording)

    def link(self, gap: str, following: str) -> str:
        """Spanish has "e" for "y" before the sound i, and "u" for "o" before o."""
        for usual, special in self.grammar.links.items():
            if (given := gap.strip(" ,")) in (usual, special):
                is_special = self.grammar.matches(f"after_{special}", folded(following))
                return gap.replace(given, special if is_special else usual)
        return gap

    def stands_apart(self, modifier: str, kind: str) -> bool:
        """A measure with a preposition, as in "de 30 cm", stays with the noun."""
        is_complement = self.grammar.matches("complement", folded(modifier))
        return not is_complement and super().stands_apart(modifier, kind)

    def _roles(self, request: Request) -> list[_Role]:
        kinds = request.kinds or repeat("")
        roles = list(map(_role, repeat(self.name), request.modifiers, kinds))
        while _Role.NUMBER in roles:
            at = roles.index(_Role.NUMBER)
            counts = self._counts(folded(request.modifiers[at]), request.head)
            roles[at] = _Role.NUMERAL if counts else _Role.COMPLEMENT
        return roles

    def _counts(self, number: str, head: str | None) -> bool:
        """A number counts no singular: "la chambre 12", "une pizza quatre fromages".
        With a noun that may be either, "neuf" means new."""
        noun = folded(head or "").partition(" ")[0]
        found = self.grammar.classify("number", noun) if noun else "plural"
        if found == "either":
            return number not in self.grammar.words["also_adjectives"]
        return found == "plural"

    def _titled(self, wording: Wording, scorer: Scorer) -> Wording:
        """With no capital on a common word, and a bare size named as one."""
        is_common = getattr(scorer, "is_common_word", lambda word: False)
        kinds = wording.kinds or ("",) * len(wording.modifiers)
        texts = [text.strip() for text in wording.modifiers]
        for at, (text, kind) in enumerate(zip(texts, kinds, strict=True)):
            usual = None if kind in wording.formatted else usual_kind(kind)
            if usual == "size" and _BARE_SIZE.fullmatch(text):
                if kind not in kinds[:at]:
                    texts[at] = f"{self.grammar.size_label} {text}"
            elif usual in _COMMON_KINDS:
                texts[at] = _lowered(text, is_common)
        head = (wording.head or "").strip()
        # After a brand, as in "Acme Robe longue", the product's name starts anew.
        if wording.before:
            starts = usual_kind(kinds[wording.before - 1]) == "brand"
        else:
            starts = not wording.determiner
        if not starts and _has_capital(head) and is_common(head.split()[0]):
            head = head.lower()
        return wording._replace(modifiers=tuple(texts), head=head)


@lru_cache(_MODIFIERS_KEPT)
def _role(lang: str, modifier: str, kind: str) -> _Role:
    grammar, text = grammar_of(lang), folded(modifier)
    words, lists = text.replace("-", " ").split(), grammar.words
    if text.isalpha() and text not in grammar.listed:
        return _Role.OTHER
    is_spelt = lists["numerals"].issuperset(set(words) - lists["in_numerals"])
    if text.isdigit() or (is_spelt and words and words[0] in lists["numerals"]):
        if kind_key(kind) in lists["count_kinds"] or (text == "1" and not kind):
            return _Role.NUMERAL
        # A kind such as "pointure" says that it counts nothing.
        is_label = usual_kind(kind) or (kind and text.isdigit())
        return _Role.OTHER if is_label else _Role.NUMBER
    if grammar.matches("complement", text):
        return _Role.OTHER if usual_kind(kind) == "brand" else _Role.COMPLEMENT
    # "A" is no article in "vitamina A", nor is "son" when it is a flavour.
    if modifier.isupper() or usual_kind(kind):
        return _Role.OTHER
    if modifier in lists["adverbs"]:
        return _Role.ADVERB
    listed = (role for role in _Role if text in lists[f"{role.name.lower()}s"])
    return min(next(listed, _Role.OTHER), _Role.OTHER)


def _lowered(value: str, is_common: Callable[[str], bool]) -> str:
    """A later capital marks a name ("bleu de Prusse"), unless every word has one."""
    first, *others = value.split(" ")
    if value.istitle():
        others = [word.lower() if is_common(word) else word for word in others]
    return " ".join([first.lower() if _has_capital(first) else first, *others])


def _has_capital(text: str) -> bool:
    """Whether the first letter is one, and no other."""
    return text[:1].isupper() and text[1:].islower()
