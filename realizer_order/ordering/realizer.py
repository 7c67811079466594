"""From slots to finished text: a tree is ordered and worded from the leaves up."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any, NamedTuple

from realizer_order.errors import InputError
from realizer_order.language import Language, Wording
from realizer_order.ordering import engine, trees
from realizer_order.ordering.search import Order
from realizer_order.request import (
    MAX_CHARACTERS,
    MAX_MODIFIERS,
    Request,
    optional_text,
)
from realizer_order.slots import Key, Phrase, Slots, read_slots


class Manner(NamedTuple):
    """The keywords of `realize` that hold for every level of a tree."""

    style: str | None = None
    separator: str | None = None
    min_confidence: float = 0.0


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
    engine: engine.Engine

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
                order = engine.choose(scored, min_confidence=manner.min_confidence)
                text = self._worded(task, order, manner, nested=True)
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
        self._check(manner)
        slots = self.slots(root.modifiers, key, manner)
        pins = slots.pins(pinned)
        task = self._task(slots, root.head, root.determiner, context, pins)
        scored = self.engine.score_one(task.request)
        order = engine.choose(scored, pins, manner.min_confidence)
        return self._worded(task, order, manner, nested=False)

    def _check(self, manner: Manner) -> None:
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
    ) -> _Task:
        determiner = optional_text("determiner", determiner)
        # Pins count places among the modifiers, so with any the determiner stays put.
        movable = self.language.orders_determiner and not pins
        ordered = movable and bool(determiner) and len(slots.values) < MAX_MODIFIERS
        if ordered:
            values = [(determiner,), *slots.values]
            kinds = slots.kinds and ("determiner", *slots.kinds)
            slots = slots._replace(values=values, kinds=kinds)
        request = slots.request(head, context)
        self.language.check(request)
        return _Task(slots, request, determiner, ordered)

    def _worded(self, task: _Task, order: Order, manner: Manner, nested: bool) -> str:
        values, kinds, determiner = task.slots.values, task.slots.kinds, task.determiner
        if task.ordered_determiner and order[0] == 0:
            order = order[1:]
        elif task.ordered_determiner:
            determiner = None
        wording = Wording(
            modifiers=tuple([value for slot in order for value in values[slot]]),
            kinds=kinds and tuple(kinds[slot] for slot in order for _ in values[slot]),
            head=task.request.head,
            determiner=determiner,
            separator=manner.separator,
            style=manner.style,
            nested=nested,
        )
        # The request held only the first value of each kind.
        if len(wording.modifiers) > len(order):
            self.language.check(Request(wording.modifiers, wording.head))
        return self.language.compose(wording, self.engine.scoring.scorer)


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
