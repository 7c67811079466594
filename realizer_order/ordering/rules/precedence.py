"""What the rules say of any two items, and of an item and the head."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

from realizer_order.errors import RulesError
from realizer_order.kinds import fold
from realizer_order.ordering.rules.items import class_item

FIRST, LAST = -1, 1
_SEARCHES_KEPT = 256
# No item starts with a line break, so these nodes cannot be taken for items.
_INTO, _OUT_OF = "\ninto ", "\nout of "


class Precedence:
    """A graph of folded items, in which a path leads to each item that comes later.

    A class has one node on the way into its members and one on the way out, so a pair
    is one edge however large its classes are.
    """

    def __init__(self, data: Mapping[str, Any], name: str) -> None:
        self._name = name
        self._classes = {
            fold(key): [*map(fold, members), class_item(key)]
            for key, members in data["classes"].items()
        }
        chains = (map(fold, chain) for chain in data["pairs"])
        pairs = list(
            dict.fromkeys(pair for chain in chains for pair in pairwise(chain))
        )
        #: FIRST or LAST, for the items that have a place at an end.
        self.ends = self._ends(data, "first", "last")
        #: FIRST or LAST, for the items that go before the head or after it.
        self.sides = self._ends(data, "before", "after")
        graph = self._graph(pairs)
        self._check_for_cycles(graph)
        self._check_ends(pairs)

        self._numbers = {node: number for number, node in enumerate(graph)}
        self._next = [tuple(map(self._numbers.__getitem__, graph[n])) for n in graph]
        # The members of a class have the same next nodes, and so share one search.
        self._reached = lru_cache(_SEARCHES_KEPT)(self._search)

    def precedes(self, before: str, after: str) -> bool:
        """Whether `pairs` puts one item before another, directly or by way of more."""
        start, end = self._numbers.get(before), self._numbers.get(after)
        if start is None or end is None or not self._next[start]:
            return False
        return bool(self._reached(self._next[start])[end])

    def _search(self, starts: tuple[int, ...]) -> bytearray:
        reached = bytearray(len(self._next))
        todo = list(starts)
        while todo:
            node = todo.pop()
            if not reached[node]:
                reached[node] = True
                todo += self._next[node]
        return reached

    def _members(self, item: str) -> list[str]:
        return self._classes.get(item, [item])

    def _ends(self, data: Mapping[str, Any], first: str, last: str) -> dict[str, int]:
        def members(items: list[str]) -> set[str]:
            return {m for item in set(map(fold, items)) for m in self._members(item)}

        firsts, lasts = members(data[first]), members(data[last])
        if both := firsts & lasts:
            word = min(both, key=lambda item: (item.startswith(" "), item))
            raise RulesError(
                f"{self._name} put {word.strip()!r} both {first} and {last}"
            )
        return dict.fromkeys(firsts, FIRST) | dict.fromkeys(lasts, LAST)

    def _graph(self, pairs: list[tuple[str, str]]) -> dict[str, list[str]]:
        """Each node, with the nodes that directly follow it."""
        graph: dict[str, list[str]] = defaultdict(list)
        for before, after in pairs:
            source = _OUT_OF + before if before in self._classes else before
            target = _INTO + after if after in self._classes else after
            graph[source].append(target)
            graph.setdefault(target, [])
        for name, members in self._classes.items():
            if _INTO + name in graph or _OUT_OF + name in graph:
                graph[_INTO + name] += members
                graph.setdefault(_OUT_OF + name, [])
                for member in members:
                    graph[member].append(_OUT_OF + name)
        return graph

    def _check_for_cycles(self, graph: Mapping[str, list[str]]) -> None:
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            cycle = reversed(error.args[1][1:])
            words = [node.strip() for node in cycle if not node.startswith("\n")]
            words = words[1:] + words[:1]
            raise RulesError(
                f"there is a cycle in {self._name}: {' < '.join([*words, words[0]])}"
            ) from error

    def _check_ends(self, pairs: list[tuple[str, str]]) -> None:
        """Refuse a pair that leads out of `last` or into `first`."""
        placed = {}
        for item in {item for pair in pairs for item in pair}:
            words = (word for word in self._members(item) if not word.startswith(" "))
            placed[item] = sorted((self.ends.get(word, 0), word) for word in words)
        for before, after in pairs:
            if not (placed[before] and placed[after]):
                continue
            latest_end, latest = placed[before][-1]
            earliest_end, earliest = placed[after][0]
            if latest_end > earliest_end:
                raise RulesError(
                    f"there is a cycle in {self._name}: {latest} < {earliest} "
                    "goes against `first` or `last`"
                )
