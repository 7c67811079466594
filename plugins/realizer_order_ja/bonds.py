"""What belongs together: a range, a rate, an amount and its verb, an idiom.

A model holds the patterns that give a phrase its sorts, the rules that bind two sorts,
and a table of bound words. `recipes/ja_bonds.toml` explains the first two.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from realizer_order.kit import BoundPairs, Floats
from realizer_order.plugin import Example, Request, kind_key
from realizer_order_ja.morphology import PLACEHOLDER, with_stand_ins, words
from realizer_order_ja.phrase import NO_WORD, bare, describe

#: The log-odds that a bond adds: more than the models give, but a house's can undo it.
STRENGTH = 9.0
#: The table holds this beside each noun that only describes, such as 同時 and 最新.
DESCRIBES = "describes"


class Profile(NamedTuple):
    """A phrase as the rules see it. `lemma` is that of the word before its `ending`."""

    sorts: frozenset[str]
    lemma: str
    ending: str
    #: The numbers of the rules in which it can be the first, the second and the head,
    #: and of those that it suspends.
    fits: tuple[frozenset[int], ...]


class Link(NamedTuple):
    """A bond: modifier `first` belongs just before `second`, which may be the head."""

    first: int
    second: int
    name: str


class _Condition(NamedTuple):
    """One side of a rule. An empty set of `wanted` sorts or of `endings` allows all."""

    wanted: frozenset[str]
    banned: frozenset[str]
    endings: frozenset[str]

    @classmethod
    def parse(cls, side: str) -> "_Condition":
        """From its spelling in a rule: "noun !time / から より"."""
        named, _, endings = (part.split() for part in side.partition("/"))
        wanted = frozenset(sort for sort in named if sort[0] != "!")
        banned = frozenset(sort[1:] for sort in named if sort[0] == "!")
        return cls(wanted, banned, frozenset(endings))

    def holds(self, sorts: frozenset[str], ending: str) -> bool:
        return (
            (not self.wanted or not sorts.isdisjoint(self.wanted))
            and sorts.isdisjoint(self.banned)
            and (not self.endings or (ending or "-") in self.endings)
        )


class Bonds:
    """Finds the bonds among a head's modifiers. Threads can share it."""

    def __init__(self, grammar: Mapping[str, Any], table: BoundPairs) -> None:
        self.grammar, self.table = grammar, table
        self._endings = frozenset(grammar["endings"].split())
        self._patterns = [
            [(sort, re.compile(pattern)) for sort, pattern in grammar[part].items()]
            for part in ("kinds", "stems", "tags")
        ]
        # A rule without pairs has the table's.
        self._rules = [
            (rule["name"], [*[*pair, "/"][:3], rule.get("unless", "none /")])
            for rule in grammar["rules"]
            for pair in rule.get("pairs", [["/", ""]])
        ]
        sides = zip(*(sides for _, sides in self._rules), strict=True)
        self._conditions = [list(map(_Condition.parse, side)) for side in sides]
        self._fits = lru_cache(maxsize=4096)(self._fitting)
        self.profile = lru_cache(maxsize=4096)(self._profile)

    def find(self, group: Request | Example) -> list[Link]:
        """The same for any order of the modifiers. The head's index follows theirs.

        A modifier has one bond at most on each side, and none that is ambiguous. Only a
        compound binds several to the head.
        """
        texts, size = group.modifiers, len(group.modifiers)
        profiles = list(map(self.profile, texts, group.kinds or [""] * size))
        firsts = frozenset().union(*(each.fits[0] for each in profiles))
        firsts = firsts.difference(*(each.fits[3] for each in profiles))
        bonds: list[Link] = []
        for rule in sorted(firsts & self.profile(group.head or "", "").fits[2]):
            name, (_, second, *_) = self._rules[rule]
            left, right = {b.first for b in bonds}, {b.second for b in bonds}
            free = [a for a in range(size) if rule in profiles[a].fits[0]]
            free = [a for a in free if a not in left]
            if second:
                others = (b for b in range(size) if rule in profiles[b].fits[1])
                last = leaders(bonds, size)
                pairs = product(free, (b for b in others if b not in right))
                found = [(a, b) for a, b in pairs if last[b] != a]
                bonds += [Link(*found[0], name)] if len(found) == 1 else []
            elif size not in right:
                if name == "idiom":
                    free = [a for a in free if self._is_idiom(profiles[a], group.head)]
                if len(free) == 1 or name == "compound":
                    bonds += [Link(a, size, name) for a in free]
        return bonds

    def worded(self, group: Request | Example) -> tuple[str, ...]:
        """The modifiers, with a word of its own sort in place of a lone placeholder."""
        texts = list(group.modifiers)
        for at, text in enumerate(texts):
            if found := PLACEHOLDER.match(text):
                profile = self.profile(text, group.kinds[at] if group.kinds else "")
                for sort, word in self.grammar["stand_ins"].items():
                    if {sort, "placeholder"} <= profile.sorts:
                        texts[at] = word + text[found.end() :]
        return tuple(texts)

    def names_a_thing(self, profile: Profile) -> bool:
        """Whether と can join it to another: 赤の and 東京で, but not 同時に."""
        if profile.sorts & {"time", "place", "figure", "placeholder"}:
            return True
        if "describing" in profile.sorts and profile.ending in ("に", "と"):
            return False
        describes = (profile.lemma, DESCRIBES) in self.table
        is_adverbial = describes and profile.ending in ("に", "で", "の")
        return "noun" in profile.sorts and not is_adverbial

    def _is_idiom(self, profile: Profile, head: str | None) -> bool:
        keys = product(phrase_keys(profile), head_keys(head or ""))
        return any(pair in self.table for pair in keys)

    def _profile(self, text: str, kind: str) -> Profile:
        text = bare(text)
        every = words(with_stand_ins(text)) or [NO_WORD]
        surfaces = [word.surface for word in every]
        cuts = range(max(1, len(every) - 4), len(every))
        ends = (at for at in cuts if "".join(surfaces[at:]) in self._endings)
        cut = next(ends, len(every))
        last, ending = every[cut - 1], "".join(surfaces[cut:])
        stem = "".join(
            "3" if w.tag.minor == "数詞" and w.surface[:1].isalpha() else w.surface
            for w in every[:cut]
        )
        named, shape = PLACEHOLDER.match(text), describe(with_stand_ins(text))
        subjects = (
            kind_key(
                " ".join(re.findall(r"\w+", f"{kind} {named[0] if named else ''}"))
            ),
            unicodedata.normalize("NFKC", stem),
            f"{last.tag.full} {last.tag.form} {shape.bunsetsu} {shape.predicates}",
        )
        sorts = frozenset(self._sorts(subjects))
        return Profile(sorts, last.lemma, ending, self._fits(sorts, ending))

    def _sorts(self, subjects: Sequence[str]) -> Iterator[str]:
        excluded = []
        for subject, patterns in zip(subjects, self._patterns, strict=True):
            for sort, pattern in patterns:
                if sort not in excluded and pattern.search(subject):
                    for each in (sort, *self.grammar["implies"].get(sort, "").split()):
                        excluded += self.grammar["excludes"].get(each, "").split()
                        yield each

    def _fitting(
        self, sorts: frozenset[str], ending: str
    ) -> tuple[frozenset[int], ...]:
        return tuple(
            frozenset(at for at, each in enumerate(side) if each.holds(sorts, ending))
            for side in self._conditions
        )


def phrase_keys(profile: Profile) -> tuple[str, str]:
    """What the table knows a phrase by: its last word and ending, or that alone."""
    # After a clause, the word is part of that: 会う必要が 全く ない.
    lemma = "*" if "clausal" in profile.sorts else profile.lemma
    return lemma + profile.ending, "*" + profile.ending


def head_keys(head: str) -> tuple[str, str]:
    """What the table knows a head by: its word, or that with its negation."""
    described = describe(head)
    is_negative = described.tail.startswith(("ない", "なかっ", "ません", "ず"))
    return described.word, described.word + "ない" * is_negative


def leaders(bonds: Sequence[Link], size: int) -> list[int]:
    """For each modifier, the last of those that it is bound up with, or itself."""
    following = {bond.first: bond.second for bond in bonds if bond.second < size}
    ends = list(range(size))
    for at in following:
        while ends[at] in following:
            ends[at] = following[ends[at]]
    return ends


def with_bonds(odds: Floats, bonds: Sequence[Link], size: int) -> Floats:
    """A group's log-odds by pair, changed so that what is bound moves as one.

    Each member of a unit takes the odds of its last, which is its head in Japanese.
    """
    upper = np.triu_indices(size, 1)
    matrix = np.zeros((size, size), np.float32)
    matrix[upper] = odds
    matrix -= matrix.T
    last = np.array(leaders(bonds, size))
    is_inside = last == last[:, None]
    # How many places a modifier stands before the end of its unit.
    depth = np.zeros(size)
    for first, second, _ in [bond for bond in bonds if bond.second < size] * size:
        depth[first] = depth[second] + 1
    at_head = np.isin(last, [bond.first for bond in bonds if bond.second == size])
    pull = np.where(is_inside, depth[:, None] - depth, 1 * at_head - at_head[:, None])
    matrix = np.where(is_inside, matrix, matrix[last][:, last])
    bound: Floats = (matrix + STRENGTH * np.sign(pull))[upper].astype(np.float32)
    return bound
