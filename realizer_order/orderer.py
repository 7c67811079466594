"""The `Orderer`: one language, backend, model and set of rules, ready to be called."""

import os
import sys
from collections.abc import (
    AsyncIterable,
    AsyncIterator,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar, Unpack, overload

import pluggy

from realizer_order.errors import InputError
from realizer_order.language import Language
from realizer_order.markup.spans import checked_spans
from realizer_order.model import ModelSource
from realizer_order.ordering import engine
from realizer_order.ordering.overrides import Overrides
from realizer_order.ordering.realizer import Manner, Realizer
from realizer_order.ordering.registry import Registry, as_plugin
from realizer_order.ordering.rules import RulesSource, load_rules
from realizer_order.ordering.scoring import Scoring
from realizer_order.request import (
    Request,
    check_confidence,
    is_index,
)
from realizer_order.results import Edit, Explanation, Ordering, PairDecision
from realizer_order.slots import Key, Phrase, Slots
from realizer_order.text.driver import Driver
from realizer_order.text.editor import EditOptions, Editor
from realizer_order.text.splicing import apply_edits

if TYPE_CHECKING:
    from spacy.tokens import Doc

T = TypeVar("T")

MAX_RANKS = 1000


class OrderOptions(TypedDict, total=False):
    """The keywords of `order`, for its overloads."""

    context: str | None
    key: Key
    pinned: Iterable[int | str]
    min_confidence: float


class TextOptions(TypedDict, total=False):
    """The keywords of `stream`, for its overloads."""

    format: str
    min_confidence: float | None
    quotes: bool
    verify: bool
    suggest: bool
    fields: Iterable[str] | None


class Orderer:
    """Orders modifiers. Threads can share it, and it pickles as its configuration.

    `backend` defaults to that of `model`, else to the language's. `rules` is a TOML
    file, or its content as a dict. `plugins` holds objects with hooks, or the names of
    installed ones; the last is asked first. Up to `cache_size` of the backend's answers
    are remembered.
    """

    def __init__(
        self,
        lang: str = "en",
        backend: str | None = None,
        model: ModelSource | None = None,
        rules: RulesSource | None = None,
        plugins: Iterable[object] = (),
        cache_size: int = 8192,
    ) -> None:
        if not is_index(cache_size, sys.maxsize):
            raise InputError(f"cache_size must be 0 or more, not {cache_size!r}")
        registry = Registry(plugins)
        self._language = registry.language(lang)
        described = registry.backend(backend, self._language, model)
        house = None if rules is None else load_rules(rules)
        chosen = ({"rules": house} if house else {}) | registry.chosen
        scoring = Scoring(
            described.name,
            described.load(lang, described.shipped if model is None else model),
            self._language.guards,
            cache_size if described.cacheable else 0,
        )
        overrides = Overrides(chosen, lang) if chosen else None
        self._engine = engine.Engine(scoring, overrides)
        self._realizer = Realizer(self._language, self._engine)
        if house:
            overrides = Overrides(chosen | {"rules": house.for_text()}, lang)
        is_custom = model is not None or described.shipped is None
        text_engine = engine.Engine(scoring, overrides)
        self._editor = Editor(self._language, text_engine, is_custom)
        # An absolute path still leads to the model when a pickle is opened elsewhere.
        if isinstance(model, str | os.PathLike) and Path(model).exists():
            model = Path(model).absolute()
        content, plugins = house and house.data, registry.plugins
        self._arguments = (lang, described.name, model, content, plugins, cache_size)

    @property
    def lang(self) -> str:
        """The language's name."""
        return self._language.name

    @property
    def language(self) -> Language:
        """The plugin's object for `lang`."""
        return self._language

    @property
    def backend(self) -> str:
        """The backend's name."""
        return self._engine.scoring.name

    @overload
    def order(  # type: ignore[overload-overlap]
        self,
        modifiers: Mapping[str, T],
        head: str | None = None,
        **options: Unpack[OrderOptions],
    ) -> dict[str, T]: ...

    @overload
    def order(
        self,
        modifiers: Iterable[T],
        head: str | None = None,
        **options: Unpack[OrderOptions],
    ) -> list[T]: ...

    def order(
        self,
        modifiers: Iterable[Any],
        head: str | None = None,
        *,
        context: str | None = None,
        key: Key = None,
        pinned: Iterable[int | str] = (),
        min_confidence: float = 0.0,
    ) -> Any:
        """A new list of the same items, or for a record a dict of those not missing.

        It is in the given order unless the change reaches `min_confidence`.
        """
        slots, request = self._read(modifiers, head, context, key)
        pins = slots.pins(pinned)
        check_confidence(min_confidence)
        scored = self._engine.score_one(request)
        return slots.arranged(engine.choose(scored, pins, min_confidence))

    def order_many(
        self,
        groups: Iterable[tuple[Iterable[Any], str | None]],
        *,
        key: Key = None,
        min_confidence: float = 0.0,
    ) -> list[Any]:
        """`order` for each (modifiers, head) pair, scored in one batch."""
        check_confidence(min_confidence)
        if isinstance(groups, str) or not isinstance(groups, Iterable):
            raise InputError("groups must be a list of (modifiers, head) pairs")
        read = []
        for position, group in enumerate(groups):
            if not isinstance(group, tuple | list) or len(group) != 2:
                raise InputError(f"group {position} must be a (modifiers, head) pair")
            try:
                read.append(self._read(group[0], group[1], None, key))
            except InputError as error:
                raise InputError(f"group {position}: {error}") from error
        answers = self._engine.score([request for _, request in read])
        return [
            slots.arranged(engine.choose(scored, min_confidence=min_confidence))
            for (slots, _), scored in zip(read, answers, strict=True)
        ]

    def rank(
        self,
        modifiers: Iterable[T],
        head: str | None = None,
        *,
        k: int = 3,
        context: str | None = None,
        key: Key = None,
        pinned: Iterable[int | str] = (),
    ) -> list[Ordering[T]]:
        """The k best orderings, best first; fewer if fewer are allowed."""
        if not isinstance(k, int) or not 1 <= k <= MAX_RANKS:
            raise InputError(
                f"k must be a whole number from 1 to {MAX_RANKS}, not {k!r}"
            )
        slots, request = self._read(modifiers, head, context, key)
        return _orderings(slots, self._engine.score_one(request), pinned, k)

    def explain(
        self,
        modifiers: Iterable[T],
        head: str | None = None,
        *,
        context: str | None = None,
        key: Key = None,
        pinned: Iterable[int | str] = (),
    ) -> Explanation[T]:
        """The best ordering, and for each pair who decided, how surely and why."""
        slots, request = self._read(modifiers, head, context, key)
        scored = self._engine.score_one(request)
        (best,) = _orderings(slots, scored, pinned, 1)
        return Explanation(best, self._engine.decisions(scored))

    def compute_order(
        self, a: str, b: str, head: str | None = None, *, context: str | None = None
    ) -> PairDecision:
        """Which of two modifiers goes first."""
        return self.explain([a, b], head, context=context).pairs[0]

    def score(self, requests: Sequence[Request]) -> list[engine.ScoredRequest]:
        """What the plugins and the backend say of each request, in one batch."""
        return self._engine.score(requests)

    def decisions(self, scored: engine.ScoredRequest) -> list[PairDecision]:
        """The pairs of `explain`, for an answer of `score`."""
        return self._engine.decisions(scored)

    def realize(
        self,
        modifiers: Iterable[Any] | Phrase,
        head: str | None = None,
        *,
        determiner: str | None = None,
        separator: str | None = None,
        style: str | None = None,
        context: str | None = None,
        key: Key = None,
        pinned: Iterable[int | str] = (),
        min_confidence: float = 0.0,
    ) -> str:
        """The phrase, ordered and worded as the language does in this `style`.

        `modifiers` is a list, a record, or a whole `Phrase`, which has its own head.
        """
        if not isinstance(modifiers, Phrase):
            root = Phrase(head, modifiers, determiner=determiner)
        elif head is None:
            root = replace(modifiers, determiner=determiner or modifiers.determiner)
        else:
            raise InputError("a Phrase has its own head: to modify another, list it")
        manner = Manner(style, separator, check_confidence(min_confidence))
        return self._realizer.realize(
            root, manner, context=context, key=key, pinned=pinned
        )

    def edits(
        self,
        text: str,
        *,
        format: str = "text",
        min_confidence: float | None = None,
        quotes: bool = False,
        verify: bool = True,
        suggest: bool = False,
        protected: Iterable[tuple[int, int]] = (),
        fields: Iterable[str] | None = None,
    ) -> list[Edit]:
        """What `reorder` would change, from left to right.

        No edit overlaps a (start, end) span of `protected`.
        """
        if not isinstance(text, str):
            raise InputError(f"text must be a string, not {type(text).__name__}")
        options = self._options(min_confidence, quotes, verify, suggest)
        spans = checked_spans(protected, len(text))
        return Driver(self._editor, options, format, fields, spans).edits(text)

    def aligned_edits(
        self,
        doc: "Doc",
        *,
        format: str = "text",
        min_confidence: float | None = None,
        quotes: bool = False,
        verify: bool = True,
        suggest: bool = False,
    ) -> list[Edit]:
        """The edits of a spaCy Doc's text, which break no name that the Doc marks."""
        options = self._options(min_confidence, quotes, verify, suggest)
        return Driver(self._editor, options, format, None, doc=doc).edits(doc.text)

    def reorder(
        self,
        text: str,
        *,
        format: str = "text",
        min_confidence: float | None = None,
        quotes: bool = False,
        verify: bool = True,
        suggest: bool = False,
        fields: Iterable[str] | None = None,
    ) -> str:
        """The text with its modifiers mended.

        `min_confidence` defaults to the language's, which is high. `quotes` edits
        quotations too, and `suggest` also makes the edits that are not safe. `verify`
        reads each mended sentence again, and drops its edits if it fails that check.
        `fields` names the columns or keys of a data file; by default all are mended.
        """
        edits = self.edits(
            text,
            format=format,
            min_confidence=min_confidence,
            quotes=quotes,
            verify=verify,
            suggest=suggest,
            fields=fields,
        )
        return apply_edits(text, edits)

    @overload
    def stream(
        self, chunks: AsyncIterable[str], **options: Unpack[TextOptions]
    ) -> AsyncIterator[str]: ...

    @overload
    def stream(
        self, chunks: Iterable[str], **options: Unpack[TextOptions]
    ) -> Iterator[str]: ...

    def stream(
        self,
        chunks: Iterable[str] | AsyncIterable[str],
        *,
        format: str = "text",
        min_confidence: float | None = None,
        quotes: bool = False,
        verify: bool = True,
        suggest: bool = False,
        fields: Iterable[str] | None = None,
    ) -> Iterator[str] | AsyncIterator[str]:
        """`reorder` of the joined chunks, in pieces; async if `chunks` is.

        A sentence or a record comes out as soon as later text cannot change it.
        """
        options = self._options(min_confidence, quotes, verify, suggest)
        driver = Driver(self._editor, options, format, fields)
        if isinstance(chunks, AsyncIterable):
            return driver.stream_async(chunks)
        if isinstance(chunks, Iterable):
            return driver.stream(chunks)
        given = type(chunks).__name__
        raise InputError(f"chunks must be an iterable of strings, not {given}")

    def as_plugin(self, project: str) -> object:
        """A plugin for a generator's own plugin manager, whose `order_modifiers`
        returns indices."""

        @pluggy.HookimplMarker(project)
        def order_modifiers(
            modifiers: Iterable[str],
            head: str | None,
            lang: str | None = None,
            context: str | None = None,
        ) -> list[int] | None:
            if lang not in (None, self.lang):
                return None
            slots, request = self._read(modifiers, head, context, None)
            return slots.places(engine.choose(self._engine.score_one(request)))

        return as_plugin("order_modifiers", order_modifiers)

    def _options(self, min_confidence: float | None, *flags: bool) -> EditOptions:
        if min_confidence is None:
            min_confidence = self._language.min_confidence
        return EditOptions(check_confidence(min_confidence), *flags)

    def _read(
        self, modifiers: Iterable[Any], head: str | None, context: str | None, key: Key
    ) -> tuple[Slots, Request]:
        slots = self._realizer.slots(modifiers, key)
        request = slots.request(head, context)
        self._language.check(request)
        return slots, request

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments

    def __repr__(self) -> str:
        return f"Orderer(lang={self.lang!r}, backend={self.backend!r})"


def _orderings(
    slots: Slots, scored: engine.ScoredRequest, pinned: Iterable[int | str], k: int
) -> list[Ordering[Any]]:
    return [
        Ordering(slots.arranged(order), slots.places(order), probability, scored.source)
        for order, probability in engine.rank(scored, slots.pins(pinned), k)
    ]
