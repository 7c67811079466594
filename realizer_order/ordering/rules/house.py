"""The plugin: from the items that a phrase's modifiers match to its constraints."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import lru_cache
from itertools import chain, permutations, product
from typing import Self

from realizer_order.hookspecs import hookimpl
from realizer_order.kinds import fold
from realizer_order.ordering.hooks import WithinSide
from realizer_order.ordering.rules.advice import Advice, warn
from realizer_order.ordering.rules.items import By, Items, Match
from realizer_order.ordering.rules.keep import KeptPhrases, Pairs
from realizer_order.ordering.rules.precedence import FIRST, Precedence
from realizer_order.ordering.rules.source import Content, RulesSource, read_rules

_MODIFIERS_KEPT = 4096


def load_rules(source: RulesSource) -> "Rules":
    """From the path of a TOML file, or its content as a dict."""
    return Rules(read_rules(source))


class Rules:
    """Compiled rules. `data` is the file's content, as plain data."""

    def __init__(self, content: Content) -> None:
        self.data = data = content.data
        named = [*chain.from_iterable(data["pairs"]), *data["first"], *data["last"]]
        named += [*data["before"], *data["after"]]
        classes = data["classes"]
        class_names = set(map(fold, classes))
        words = [item for item in named if fold(item) not in class_names]
        items = Items(chain(words, *classes.values()), classes, data["format"])
        if items.starred and not content.states_format:
            warn(
                f"in {content.name}, the * of {items.starred[0]!r} is taken literally: "
                "write format = 2 to make it a wildcard, or format = 1 to keep it"
            )
        self._precedence = Precedence(data, content.name)
        self._matches = lru_cache(_MODIFIERS_KEPT)(items.matches)
        self._kept = KeptPhrases(data["keep"])
        self._advice = Advice(content.name, named, classes, items.kinds)
        self._in_text = False

    def for_text(self) -> Self:
        """The same rules for running text, in which "Apple" is not "apple"."""
        rules = copy(self)
        rules._in_text = True
        return rules

    @hookimpl
    def order_constraints(
        self, modifiers: tuple[str, ...], head: str | None, kinds: tuple[str, ...]
    ) -> list[tuple[int, int]]:
        """The (before, after) pairs that the rules demand of these modifiers."""
        matches = self._matches_of(modifiers, kinds)
        demands = sorted(self._demands(matches)) if any(matches) else []
        ruled = _consistent([(a, b) for _, a, b, _ in demands], len(modifiers))
        # `last` says nothing of sides: a modifier is last on the side where it stands.
        firm = {(a, b) for _, a, b, is_last in demands if not is_last}
        return [
            WithinSide(*pair) if pair in ruled and pair not in firm else pair
            for pair in sorted(self._kept.protect(ruled, modifiers, head))
        ]

    @hookimpl
    def order_sides(
        self, modifiers: tuple[str, ...], kinds: tuple[str, ...]
    ) -> list[bool | None] | None:
        """The sides that `before` and `after` demand."""
        if not self._precedence.sides:
            return None
        matches = self._matches_of(modifiers, kinds)
        ends = (_end(found, self._precedence.sides)[0] for found in matches)
        return [end == FIRST if end else None for end in ends]

    def _matches_of(
        self, modifiers: Sequence[str], kinds: Sequence[str]
    ) -> list[tuple[Match, ...]]:
        self._advice.watch(kinds)
        return [
            self._matches(modifier, kinds[at] if kinds else "", self._in_text)
            for at, modifier in enumerate(modifiers)
        ]

    def _demands(
        self, matches: Sequence[Sequence[Match]]
    ) -> Iterator[tuple[int, int, int, bool]]:
        """(looseness, before, after, whether only `last` asks for it).

        Looseness is 0 between two exact texts.
        """
        ends = [_end(found, self._precedence.ends) for found in matches]
        for a, b in permutations(range(len(matches)), 2):
            (end_a, by_a), (end_b, by_b) = ends[a], ends[b]
            if end_a < end_b:
                yield 2 * min(by_a, by_b), a, b, end_a != FIRST
            for before, after in product(matches[a], matches[b]):
                if self._precedence.precedes(before.item, after.item):
                    yield before.by + after.by, a, b, False


def _end(matches: Sequence[Match], ends: Mapping[str, int]) -> tuple[int, By]:
    """FIRST or LAST by the most exact match that has an end, or else 0."""
    for item, by in matches:
        if end := ends.get(item):
            return end, by
    return 0, By.KIND


def _consistent(demands: Sequence[tuple[int, int]], size: int) -> Pairs:
    """The demands, but for each that contradicts earlier ones.

    The file has no cycle, but a modifier that matches several items can close one.
    """
    # For each modifier, a bit for itself and for each that must follow it.
    later = [1 << at for at in range(size)]
    accepted = set()
    for before, after in demands:
        if later[after] >> before & 1:
            continue
        accepted.add((before, after))
        for at in range(size):
            if later[at] >> before & 1:
                later[at] |= later[after]
    return accepted
