"""The title model: what it sees of a modifier, its scores, and its reasons."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import combinations, takewhile
from math import tanh
from typing import NamedTuple

from realizer_order.kit import Arrays, Attested, BoundPairs, SideModel, Traits
from realizer_order.plugin import (
    Example,
    Model,
    PairScores,
    Reason,
    Request,
    Scorer,
    kind_key,
    pack_words,
    unpack_words,
    usual_kind,
)
from realizer_order_en.lexicon import listed_classes
from realizer_order_en.plurals import singulars
from realizer_order_en.postmodifiers import PREPOSITIONS, postmodifier
from realizer_order_en.wording.attribute import FIGURE
from realizer_order_en.wording.repeats import PART_END
from realizer_order_en.words import closed_class, word_list

#: Stands for the head, beside a word that makes compounds with many.
ANY_HEAD = "*"
_WORD = re.compile(r"[^\W\d_]+|\d+")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
#: No more of a value is looked at.
_LONGEST = 80
_CACHED_VALUES = 8192
#: How a reason speaks of each family of features.
_GROUNDS = {
    "kind": "the usual place of {kinds}",
    "value": "the words of {texts}",
    "form": "the form of {texts}",
    "class": "the class of {texts}",
    "head": "what suits the head {head!r}",
    "brand": "the ways of this brand",
    "compound": "a compound with {head!r}",
    "neighbours": "the attributes that stand together",
    "#0": "the order of a plain phrase",
}


@dataclass(frozen=True)
class Titles:
    """The weights, the family of each known head ("shirt" is worn), and the pairs of a
    word and a head that are compounds ("fish tank")."""

    weights: SideModel = field(default_factory=SideModel)
    families: Mapping[str, str] = field(default_factory=dict)
    compounds: BoundPairs = field(default_factory=BoundPairs)

    @classmethod
    def read(cls, model: Model) -> "Titles":
        """What `arrays` stored in a model."""
        entries = unpack_words(model.arrays["title_families"])
        return cls(
            SideModel.from_arrays(model.arrays, "title"),
            dict(entry.split("\t") for entry in entries),
            BoundPairs.from_arrays(model.arrays, "title_compounds"),
        )

    def arrays(self) -> Arrays:
        """For a model of its own, or for a ranker's."""
        return {
            **self.weights.to_arrays("title"),
            **self.compounds.to_arrays("title_compounds"),
            "title_families": pack_words(sorted(map("\t".join, self.families.items()))),
        }

    def learn(
        self, examples: Iterable[tuple[Example, float]], ranker: Scorer, penalty: float
    ) -> "Titles":
        """This model, moved as far as the weighted examples demand."""
        phrases = []
        for example, weight in examples:
            request = Request(example.modifiers, example.head, kinds=example.kinds)
            traits = self._traits(request, _plain_order(ranker, request))
            phrases.append(Attested(traits, example.before, weight))
        return replace(self, weights=self.weights.learn(phrases, penalty=penalty))

    def score(self, request: Request, ranker: Scorer) -> PairScores:
        """The order of each pair, and the side of each modifier."""
        plain = _plain_order(ranker, request)
        scores = self.weights.score(self._traits(request, plain))
        pairs = zip(
            _as_plain(request, scores), plain, scores.probabilities, strict=True
        )
        chosen = [old if as_plain else new for as_plain, old, new in pairs]
        return scores._replace(probabilities=chosen)

    def explain(self, request: Request, ranker: Scorer) -> list[Reason | None]:
        """A reason for each pair, or None where the ranker decided."""
        traits = self._traits(request, _plain_order(ranker, request))
        plain = _as_plain(request, self.weights.score(traits))
        reasons: list[Reason | None] = []
        for (a, b), as_plain in zip(
            combinations(range(len(traits)), 2), plain, strict=True
        ):
            evidence = self.weights.pair_evidence(traits, a, b)
            if evidence is None:
                reasons.append(Reason("titles", "the head stands between them"))
            elif as_plain:
                reasons.append(None)
            else:
                reasons.append(_reason(evidence, request.reordered([a, b])))
        return reasons

    def explain_sides(self, request: Request, ranker: Scorer) -> list[Reason]:
        """A reason for each modifier's side."""
        traits = self._traits(request, _plain_order(ranker, request))
        return [
            _reason(self.weights.side_evidence(traits, at), request.reordered([at]))
            for at in range(len(traits))
        ]

    def _traits(self, request: Request, plain: Sequence[float]) -> list[Traits]:
        size, nouns = len(request.modifiers), head_words(request.head or "") or [""]
        family = self.families.get(" ".join(nouns[-2:])) or self.families.get(nouns[-1])
        leads = [0.0] * size
        for (a, b), first in zip(combinations(range(size), 2), plain, strict=True):
            leads[a] += 2 * first - 1
            leads[b] -= 2 * first - 1
        kinds = request.kinds or ("",) * size
        named = zip(request.modifiers, map(usual_kind, kinds), strict=True)
        brands = [text.lower().split()[0] for text, kind in named if kind == "brand"]
        traits = []
        for text, kind, lead in zip(request.modifiers, kinds, leads, strict=True):
            own = _features(text[:_LONGEST], kind[:_LONGEST])
            features = [
                *own.alone,
                *(f"head {family} {each}" for each in own.with_family),
                *(f"head {nouns[-1]}: {each}" for each in (*own.crossed, *own.words)),
                *(f"head with {noun}" for noun in nouns[:-1]),
                # A maker lays out its titles in its own way.
                *(f"brand {x}: {each}" for x in brands for each in own.crossed[:2]),
            ]
            bond = self._bond(text.split()[-1].lower(), nouns)
            features += [f"compound {bond}", f"compound {bond} {own.crossed[1]}"]
            crossed = [*own.crossed, f"{own.crossed[2]} {bond}"]
            traits.append(Traits(features, crossed, [tanh(lead / 2)]))
        return traits

    def _bond(self, word: str, nouns: Sequence[str]) -> str:
        """Whether a word makes a compound with this head, or at least with others."""
        if (word, nouns[0]) in self.compounds or (word, nouns[-1]) in self.compounds:
            return "seen"
        return "likely" if (word, ANY_HEAD) in self.compounds else "unseen"


class _Features(NamedTuple):
    """What is seen of a modifier: by itself, with the head's family, with the head, and
    with both the head and each other modifier."""

    alone: list[str]
    with_family: list[str]
    words: list[str]
    crossed: list[str]


def head_words(head: str) -> list[str]:
    """The words that name the thing, in the singular: "rain boot" for "Rain Boots for
    Kids, Red", and "mug" for "set of mugs"."""
    part = next(filter(str.strip, PART_END.split(head.lower())), "")
    words = [[*singulars(word), word][0] for word in _WORD.findall(part)]
    if words[1:2] == ["of"] and words[0] in closed_class("measures"):
        words = words[2:]
    return words[:1] + list(takewhile(lambda word: word not in PREPOSITIONS, words[1:]))


@lru_cache(_CACHED_VALUES)
def _features(text: str, kind: str) -> _Features:
    value = _NUMBER.sub("0", text.lower().strip())
    words, name = _WORD.findall(value) or [value], kind_key(kind)
    names = [[*singulars(word), word][0] for word in _WORD.findall(name)]
    classes = listed_classes(text) or listed_classes(words[-1]) or ("unknown",)
    form = _form(text.strip(), kind)
    sort = classes[0] if form.startswith("words") else form
    role = usual_kind(kind) or (names[-1] if names else "none")
    # That a value is made of words is no reason to give a user.
    family = "any" if form.startswith("words") else "form"
    own = [
        "any" if kind else "any in a list",
        f"kind {name}",
        f"kind is {role}",
        *(f"kind with {word}" for word in names),
        f"value {value}",
        f"value plural {bool(singulars(words[-1]))} {form}",
        f"value suffix {words[-1][-3:]}",
        f"value starts {words[0]}",
        f"value ends {words[-1]}",
        f"value of {role} ends {words[-1]}",
        *(f"value with {word}" for word in words),
        *(f"value of {role} with {word}" for word in words),
        f"{family} {form}",
        f"{family} {form} of {role}",
        *(f"class {each}" for each in classes),
        f"class {sort} first",
        f"class {sort} of {role}",
    ]
    with_family = [role, sort, f"{role} {sort}", f"{role} {words[-1]}"]
    # A list's sides are not those of a record, whose kinds tell what picks a variant.
    with_family = with_family if kind else [f"listed {sort}"]
    return _Features(own, with_family, words, [f"kind {name}", role, f"class {sort}"])


def _form(text: str, kind: str) -> str:
    """How a value is built, whatever its words."""
    if sort := postmodifier(text, kind):
        return sort.name
    if FIGURE.fullmatch(text):
        return "year" if re.fullmatch(r"(19|20)\d\d", text) else "figure"
    if re.search(r"\d\W{0,4}\w{0,2}\s?[x×]\s?\d", text):
        return "dimensions"
    if measure := re.fullmatch(r"\d[\d.,/]*(-?)\s?([^\W\d]+|[\"'])(\W\D*)?", text):
        if measure[1]:
            return "hyphenated measure"
        return "measure" if measure[2].lower() in word_list("symbols") else "count"
    if any(map(str.isdigit, text)):
        return "words and figures" if " " in text else "code"
    return f"words {min(len(text.split()), 4)}"


def _plain_order(ranker: Scorer, request: Request) -> Sequence[float]:
    """The ranker's probability for each pair in a plain phrase with no kinds."""
    if len(request.modifiers) < 2:
        return ()
    head = " ".join(head_words(request.head or "")) or None
    (scores,) = ranker.score([Request(request.modifiers, head)])
    assert isinstance(scores, PairScores)
    return scores.probabilities


def _as_plain(request: Request, scores: PairScores) -> list[bool]:
    """Whether each pair keeps the ranker's order. It does before the head of a list,
    which has no kinds to say more, unless one of the two is a brand."""
    describes = [
        not request.kinds and side >= 0.5 and listed_classes(text) != ("brand",)
        for text, side in zip(request.modifiers, scores.sides, strict=True)
    ]
    return [a and b for a, b in combinations(describes, 2)]


def _reason(evidence: Mapping[str, float], about: Request) -> Reason:
    """Names the family of features that weighed most for one modifier or two."""
    sums: dict[str, float] = {}
    for feature, weight in evidence.items():
        family = "neighbours" if " beside " in feature else feature.split()[0]
        sums[family] = round(sums.get(family, 0.0) + weight, 3)
    total = sum(sums.values())
    named = [x for x in _GROUNDS if x in sums and (about.kinds or x != "kind")]
    best = max(named, key=lambda family: sums[family] * total, default=None)
    if best is None or sums[best] * total <= 0:
        return Reason("titles", "that is the usual place in a title", sums)
    kinds, texts = (" and ".join(map(repr, x)) for x in (about.kinds, about.modifiers))
    ground = _GROUNDS[best].format(kinds=kinds, texts=texts, head=about.head)
    return Reason("titles", f"it goes chiefly by {ground}", sums)
