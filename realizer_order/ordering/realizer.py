"""From slots to finished text: a tree is ordered and worded from the leaves up."""

import re
import sys
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from realizer_order.errors import InputError
from realizer_order.kinds import kind_key, usual_kind, usual_kinds
from realizer_order.language import Language, Wording
from realizer_order.ordering import sides, trees
from realizer_order.ordering.engine import Engine
from realizer_order.ordering.sides import Arrangement
from realizer_order.request import (
    MAX_CHARACTERS,
    MAX_MODIFIERS,
    Request,
    is_index,
    optional_text,
)
from realizer_order.slots import Key, Phrase, Slots, read_slots


class Manner(NamedTuple):
    """The keywords of `realize` that say how to word a phrase."""

    style: str | None = None
    separator: str | None = None
    min_confidence: float = 0.0
    max_length: int | None = None


class _Task(NamedTuple):
    """One head to word. If `ordered_determiner`, the determiner is also slot 0."""

    slots: Slots
    request: Request
    determiner: str | None
    ordered_determiner: bool


@dataclass(frozen=True)
class Realizer:
    """Puts the engine's orders into the language's words."""

    language: Language
    engine: Engine
    #: A house's wording, from its rules and its model. The formats are by `kind_key`,
    #: and those that a model has learnt from titles hold for titles alone.
    title_separator: str | None = None
    formats: Mapping[str, str] = field(default_factory=dict)
    title_formats: Mapping[str, str] = field(default_factory=dict)

    def slots(
        self, modifiers: Iterable[Any], key: Key, manner: Manner | None = None
    ) -> Slots:
        """The caller's modifiers, with each `Phrase` among them realized as text."""
        root = read_slots(modifiers, key)
        if not root.has_phrases:
            return root
        manner = manner or Manner()
        texts: dict[int, str] = {}
        for level in trees.levels(root, key):
            tasks = [
                self._task(_with_texts(slots, texts), phrase.head, phrase.determiner)
                for phrase, slots in level
            ]
            answers = self.engine.score([task.request for task in tasks])
            for (phrase, _), task, scored in zip(level, tasks, answers, strict=True):
                placed = sides.arrange(scored, min_confidence=manner.min_confidence)
                text = self._worded(task, placed, manner, nested=True)
                texts[id(phrase)] = _checked(text, phrase)
        return _with_texts(root, texts)

    def realize(
        self,
        root: Phrase,
        manner: Manner,
        *,
        context: str | None,
        key: Key,
        pinned: Iterable[int | str],
    ) -> str:
        """The text of a whole tree. `context` and `pinned` bear on its top level."""
        self.check(manner)
        slots = self.slots(root.modifiers, key, manner)
        pins = slots.pins(pinned)
        task = self._task(
            slots, root.head, root.determiner, context, pins, manner.style
        )
        scored = self.engine.score_one(task.request)
        placed = sides.arrange(scored, pins, manner.min_confidence)
        text = self._worded(task, placed, manner, nested=False)
        if manner.max_length is None or len(text) <= manner.max_length:
            return text
        for slot in _expendable(task, placed):
            at = placed.order.index(slot)
            order = placed.order[:at] + placed.order[at + 1 :]
            placed = Arrangement(order, placed.before - (at < placed.before))
            text = self._worded(task, placed, manner, nested=False)
            if len(text) <= manner.max_length:
                return text
        raise InputError(
            f"the head {text!r:.60} has {len(text):,} characters by itself, "
            f"and max_length is {manner.max_length:,}"
        )

    def check(self, manner: Manner) -> None:
        """Raise `InputError` for a keyword that cannot be used."""
        length = manner.max_length
        if length is not None and not (is_index(length, sys.maxsize) and length):
            raise InputError(f"max_length must be 1 or more, or None, not {length!r}")
        if not isinstance(manner.separator, str | None):
            given = type(manner.separator).__name__
            raise InputError(f"separator must be a string or None, not {given}")
        if manner.style is not None and manner.style not in self.language.styles:
            choices = ", ".join(map(repr, (*self.language.styles, None)))
            raise InputError(
                f"unknown style {manner.style!r:.40} for {self.language.name!r}: "
                f"choose from {choices}"
            )

    def _task(
        self,
        slots: Slots,
        head: str | None,
        determiner: str | None,
        context: str | None = None,
        pins: Set[int] = frozenset(),
        style: str | None = None,
    ) -> _Task:
        determiner = optional_text("determiner", determiner)
        # Pins count places among the modifiers, so with any the determiner stays put.
        movable = self.language.orders_determiner and not pins
        ordered = movable and bool(determiner) and len(slots.values) < MAX_MODIFIERS
        if ordered:
            values = [(determiner,), *slots.values]
            kinds = slots.kinds and ("determiner", *slots.kinds)
            slots = slots._replace(values=values, kinds=kinds)
        request = slots.request(head, context, style)
        self.language.check(request)
        return _Task(slots, request, determiner, ordered)

    def _worded(
        self, task: _Task, placed: Arrangement, manner: Manner, nested: bool
    ) -> str:
        values, kinds, determiner = task.slots.values, task.slots.kinds, task.determiner
        order, after = placed.order, placed.order[placed.before :]
        if task.ordered_determiner and order[0] == 0 and placed.before:
            order = order[1:]
        elif task.ordered_determiner:
            determiner = None
        modifiers = tuple([value for slot in order for value in values[slot]])
        kinds = kinds and tuple([kinds[slot] for slot in order for _ in values[slot]])
        # The request held only the first value of each kind.
        if len(modifiers) > len(order):
            self.language.check(Request(modifiers, task.request.head, None, kinds))
        known = self.title_formats if manner.style == "title" else self.formats
        formats = {k: known[kind_key(k)] for k in kinds if kind_key(k) in known}
        if formats:
            modifiers = tuple(map(_formatted, modifiers, map(formats.get, kinds)))
        wording = Wording(
            modifiers=modifiers,
            kinds=kinds,
            head=task.request.head,
            determiner=determiner,
            separator=manner.separator,
            style=manner.style,
            nested=nested,
            after=sum(len(values[slot]) for slot in after),
            title_separator=self.title_separator,
            formatted=formats.keys(),
        )
        return self.language.compose(wording, self.engine.scoring.scorer)


def _formatted(value: str, format: str | None) -> str:
    """A value that is written in its format already, as "Pack of 6", stays as it is."""
    if format is None:
        return value
    # A letter that only begins a word is no format: "Wide" is not in that of "W{}".
    edge = r"(?:(?<![^\W\d])|(?![^\W\d]))"
    written = f"{edge}.+{edge}".join(map(re.escape, format.split("{}", 1)))
    is_written = re.fullmatch(written, value, re.IGNORECASE)
    return value if is_written else format.replace("{}", value)


def _expendable(task: _Task, placed: Arrangement) -> list[int]:
    """The slots from the least useful to the most: by kind, and then by their distance
    from the head."""
    kinds, ranks = task.slots.kinds, usual_kinds()

    def uselessness(at: int) -> tuple[int, bool, int]:
        kind = usual_kind(kinds[placed.order[at]]) if kinds else None
        rank = ranks.index(kind) if kind else len(ranks)
        return rank, at >= placed.before, abs(at - placed.before)

    places = sorted(range(len(placed.order)), key=uselessness, reverse=True)
    slots = [placed.order[at] for at in places]
    return [slot for slot in slots if slot or not task.ordered_determiner]


def _with_texts(slots: Slots, texts: Mapping[int, str]) -> Slots:
    values = [
        [texts[id(value)] if isinstance(value, Phrase) else value for value in said]
        for said in slots.values
    ]
    return slots._replace(values=values, has_phrases=False)


def _checked(text: str, phrase: Phrase) -> str:
    if not text.strip():
        raise InputError("a Phrase is blank: it has no head and no modifiers")
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"the phrase headed {phrase.head!r:.40} has {len(text):,} characters; "
            f"the limit is {MAX_CHARACTERS:,}"
        )
    return text
