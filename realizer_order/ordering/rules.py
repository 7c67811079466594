"""House rules: a TOML file, as a plugin on `order_constraints`."""

import os
import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, pairwise, permutations
from pathlib import Path
from typing import Any

from realizer_order.contracts.hookspecs import hookimpl
from realizer_order.errors import RulesError

FORMAT = 1
MAX_BYTES = 2**20
_KEYS = ("format", "classes", "pairs", "first", "last", "keep")

RulesSource = str | os.PathLike[str] | Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Rules:
    """`data` is the file's content, which is plain data.

    The rest is its compiled form.
    """

    data: Mapping[str, Any]
    #: A graph of modifiers, with a node between the two sides of each pair, so that
    #: large classes stay cheap.
    _later: Mapping[str, set[str]] = field(repr=False)
    #: -1 for `first`, 1 for `last`.
    _ends: Mapping[str, int] = field(repr=False)
    _keep: frozenset[str] = field(repr=False)

    @hookimpl
    def order_constraints(
        self, modifiers: tuple[str, ...], head: str | None
    ) -> list[tuple[int, int]]:
        texts = [_fold(modifier) for modifier in modifiers]
        later = [self._reached(text) for text in texts]
        ends = [self._ends.get(text, 0) for text in texts]
        ruled = {
            (a, b)
            for a, b in permutations(range(len(texts)), 2)
            if ends[a] < ends[b] or texts[b] in later[a]
        }
        glued = (
            self._glued([*texts, _fold(head)] if head else texts)
            if self._keep
            else None
        )
        return sorted(_around_phrases(ruled, glued, len(texts)) if glued else ruled)

    def _reached(self, text: str) -> set[str]:
        """Every name that must come after this one, directly or by way of others."""
        reached: set[str] = set()
        todo = [text]
        while todo:
            fresh = self._later.get(todo.pop(), set()) - reached
            reached |= fresh
            todo += fresh
        return reached

    def _glued(self, texts: list[str]) -> set[int]:
        """The places whose text forms a phrase to keep with the next one."""
        parts = [_squeeze(text) for text in texts]
        spans = combinations(range(len(parts) + 1), 2)
        return {
            at
            for start, end in spans
            if "".join(parts[start:end]) in self._keep
            for at in range(start, end - 1)
        }


def _around_phrases(
    ruled: set[tuple[int, int]], glued: set[int], size: int
) -> set[tuple[int, int]]:
    """The constraints that hold each phrase to keep together, and next to the head if
    that is part of it.

    Pairs cannot say "next to", so every other modifier is tied to one side of a phrase:
    the side where it stands, unless a rule moves it. A phrase is an exception to any
    rule that would split it.
    """
    cuts = [0, *(at + 1 for at in range(size + 1) if at not in glued)]
    *units, with_head = [range(start, min(end, size)) for start, end in pairwise(cuts)]
    waits = {
        unit: {
            a for a, b in ruled if b in unit and a not in unit and a not in with_head
        }
        for unit in units
    }
    line: list[range] = []
    while waits:
        unit = min(
            waits,
            key=lambda unit: (bool(waits[unit]), bool(waits[unit]) and len(unit) == 1),
        )
        line.append(unit)
        waits = {
            other: awaited.difference(unit)
            for other, awaited in waits.items()
            if other != unit
        }
    kept = glued | {at + 1 for at in glued}
    order = [index for unit in (*line, with_head) for index in unit]
    return {
        (a, b)
        for a, b in combinations(order, 2)
        if a in kept or b in kept or (a, b) in ruled
    }


def load_rules(source: RulesSource) -> Rules:
    if isinstance(source, Mapping):
        return _compile(source, "the rules")
    if not isinstance(source, str | os.PathLike):
        raise RulesError(
            f"rules must be the path of a TOML file or a dict, not {type(source).__name__}"
        )
    name = f"the rules file {source}"
    try:
        with Path(source).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise RulesError(f"{name} is too large: the limit is {MAX_BYTES:,} bytes")
        data = tomllib.loads(content.decode("utf-8-sig"))
    except OSError as error:
        raise RulesError(f"cannot open {name}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise RulesError(f"{name} is not TOML in UTF-8: {error}") from error
    return _compile(data, name)


def _compile(data: Mapping[str, Any], name: str) -> Rules:
    data = _checked(data, name)
    classes = {
        _fold(key): {_fold(word) for word in words}
        for key, words in data["classes"].items()
    }

    def members(item: str) -> set[str]:
        return classes.get(_fold(item), {_fold(item)})

    later: dict[str, set[str]] = {}
    for chain in data["pairs"]:
        for before, after in pairwise(chain):
            # No folded modifier starts with a space, so a link cannot be taken for one.
            link = f" {before} < {after}"
            later[link] = members(after)
            for word in members(before):
                later.setdefault(word, set()).add(link)
    first, last = (
        {word for item in data[key] for word in members(item)}
        for key in ("first", "last")
    )
    if both := first & last:
        raise RulesError(f"{name} put {min(both)!r} both first and last")
    try:
        TopologicalSorter(later).prepare()
    except CycleError as error:
        words = [
            node for node in reversed(error.args[1][1:]) if not node.startswith(" ")
        ]
        raise RulesError(
            f"there is a cycle in {name}: {' < '.join([*words, words[0]])}"
        ) from error
    ends = dict.fromkeys(first, -1) | dict.fromkeys(last, 1)
    _check_ends(later, ends, name)
    return Rules(
        data, later, ends, frozenset(_squeeze(_fold(phrase)) for phrase in data["keep"])
    )


def _check_ends(
    later: Mapping[str, set[str]], ends: Mapping[str, int], name: str
) -> None:
    earliest = {
        link: min(words, key=lambda word: (ends.get(word, 0), word))
        for link, words in later.items()
        if link.startswith(" ") and words
    }
    for before, links in later.items():
        for after in sorted(earliest[link] for link in links if link in earliest):
            if ends.get(before, 0) > ends.get(after, 0):
                raise RulesError(
                    f"there is a cycle in {name}: {before} < {after} goes against `first` or `last`"
                )


def _checked(data: Mapping[str, Any], name: str) -> dict[str, Any]:
    """A copy with every key filled in."""

    def texts(value: object, where: str) -> list[str]:
        if not isinstance(value, list | tuple) or not all(
            isinstance(item, str) and item.strip() for item in value
        ):
            raise RulesError(
                f"in {name}, {where} must be a list of words or phrases, not {value!r:.200}"
            )
        return list(value)

    version = data.get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise RulesError(
            f"in {name}, format must be a number such as {FORMAT}, with no quotes, not {version!r}"
        )
    if version > FORMAT:
        raise RulesError(
            f"{name} has format {version!r}, and this release reads {FORMAT}: upgrade realizer-order"
        )
    for key in data:
        if key not in _KEYS:
            raise RulesError(
                f"unknown key {key!r} in {name}: the keys are {', '.join(_KEYS)}"
            )
    classes, pairs = data.get("classes", {}), data.get("pairs", [])
    if not isinstance(classes, Mapping):
        raise RulesError(f"in {name}, classes must be a table")
    if misplaced := [key for key in classes if key in _KEYS]:
        raise RulesError(
            f"in {name}, {misplaced[0]} is inside [classes]: move it above that line"
        )
    chains = [
        texts(chain, "each of pairs")
        for chain in (pairs if isinstance(pairs, list | tuple) else [pairs])
    ]
    if any(len(chain) < 2 for chain in chains):
        raise RulesError(f"in {name}, each of pairs needs at least two items")
    return {
        "format": FORMAT,
        "classes": {
            str(key): texts(words, f"the class {key!r}")
            for key, words in classes.items()
        },
        "pairs": chains,
    } | {key: texts(data.get(key, []), key) for key in ("first", "last", "keep")}


def _fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _squeeze(text: str) -> str:
    """Without spaces and commas, so that a phrase matches however its language joins
    it."""
    return "".join(character for character in text if character not in " ,、")
