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
from realizer_order.kinds import kind_key
from realizer_order.language import Language
from realizer_order.model import ModelSource, read_model
from realizer_order.ordering import sides
from realizer_order.ordering.engine import Engine, ScoredRequest
from realizer_order.ordering.hooks import Hooks
from realizer_order.ordering.realizer import Manner, Realizer
from realizer_order.ordering.registry import Registry
from realizer_order.ordering.scoring import Scoring
from realizer_order.request import Request, check_confidence, is_index
from realizer_order.results import Edit, Explanation, Ordering, PairDecision
from realizer_order.slots import Key, Phrase, Slots

# Those who only order lists should not wait for the rules or the text path to load.
if TYPE_CHECKING:
    from spacy.tokens import Doc

    from realizer_order.ordering.rules import RulesSource
    from realizer_order.text.driver import Driver

T = TypeVar("T")

MAX_RANKS = 1000


class OrderOptions(TypedDict, total=False):
    """The keywords of `order`, for its overloads."""

    style: str | None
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
    are remembered. `judge` adds a language model's opinion to the edits of text: True
    for the language's default, or a name or a folder.
    """

    def __init__(
        self,
        lang: str = "en",
        backend: str | None = None,
        model: ModelSource | None = None,
        rules: "RulesSource | None" = None,
        plugins: Iterable[object] = (),
        cache_size: int = 8192,
        judge: bool | str | os.PathLike[str] | None = False,
    ) -> None:
        if not is_index(cache_size, sys.maxsize):
            raise InputError(f"cache_size must be 0 or more, not {cache_size!r}")
        registry = Registry(plugins)
        self._language = registry.language(lang, plain=model is not None)
        described = registry.backend(backend, self._language, model)
        for_lists = for_text = registry.chosen
        content = None
        if rules is not None:
            from realizer_order.ordering.rules import load_rules

            house = load_rules(rules)
            for_lists = {"rules": house} | registry.chosen
            for_text, content = for_lists | {"rules": house.for_text()}, house.data
        scorer = described.load(lang, described.shipped if model is None else model)
        size = cache_size if described.cacheable else 0
        scoring = Scoring(described.name, scorer, self._language, size)
        self._engine = Engine(scoring, Hooks(for_lists), described.places_head)
        self._text_engine = Engine(scoring, Hooks(for_text))
        learnt = {} if model is None or not described.train else read_model(model).meta
        self._realizer = _realizer(
            self._engine, content or {}, learnt.get("titles", {})
        )
        self._is_custom = model is not None or described.shipped is None
        self._judge = registry.judge(self._language, judge) if judge else None
        model, judge = _absolute(model), _absolute(judge)
        plugins = registry.plugins
        self._arguments = (
            lang,
            described.name,
            model,
            content,
            plugins,
            cache_size,
            judge,
        )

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
        style: str | None = None,
        context: str | None = None,
        key: Key = None,
        pinned: Iterable[int | str] = (),
        min_confidence: float = 0.0,
    ) -> Any:
        """A new list of the same items, or for a record a dict of those not missing.

        It is in the given order unless the change reaches `min_confidence`.
        """
        slots, request = self._read(modifiers, head, context, key, style)
        pins = slots.pins(pinned)
        check_confidence(min_confidence)
        scored = self._engine.score_one(request)
        return slots.arranged(sides.choose(scored, pins, min_confidence))

    def arrange(
        self,
        modifiers: Iterable[Any],
        head: str | None = None,
        *,
        style: str | None = None,
        context: str | None = None,
        key: Key = None,
        pinned: Iterable[int | str] = (),
        min_confidence: float = 0.0,
    ) -> tuple[Any, Any]:
        """What `order` gives, in two parts: those before the head, and those after."""
        slots, request = self._read(modifiers, head, context, key, style)
        pins, scored = slots.pins(pinned), self._engine.score_one(request)
        order, before = sides.arrange(scored, pins, check_confidence(min_confidence))
        return slots.arranged(order[:before]), slots.arranged(order[before:])

    def order_many(
        self,
        groups: Iterable[tuple[Iterable[Any], str | None]],
        *,
        style: str | None = None,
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
                read.append(self._read(group[0], group[1], None, key, style))
            except InputError as error:
                raise InputError(f"group {position}: {error}") from error
        answers = self._engine.score([request for _, request in read])
        return [
            slots.arranged(sides.choose(scored, min_confidence=min_confidence))
            for (slots, _), scored in zip(read, answers, strict=True)
        ]

    def rank(
        self,
        modifiers: Iterable[T],
        head: str | None = None,
        *,
        k: int = 3,
        style: str | None = None,
        context: str | None = None,
        key: Key = None,
        pinned: Iterable[int | str] = (),
    ) -> list[Ordering[T]]:
        """The k best orderings, best first; fewer if fewer are allowed."""
        if not isinstance(k, int) or not 1 <= k <= MAX_RANKS:
            raise InputError(
                f"k must be a whole number from 1 to {MAX_RANKS}, not {k!r}"
            )
        slots, request = self._read(modifiers, head, context, key, style)
        scored = self._engine.score_one(request)
        found = sides.rank(scored, slots.pins(pinned), k)
        return [_ordering(slots, scored, *each) for each in found]

    def explain(
        self,
        modifiers: Iterable[T],
        head: str | None = None,
        *,
        style: str | None = None,
        context: str | None = None,
        key: Key = None,
        pinned: Iterable[int | str] = (),
    ) -> Explanation[T]:
        """The best ordering, and for each pair and each side who decided and why."""
        slots, request = self._read(modifiers, head, context, key, style)
        scored = self._engine.score_one(request)
        ((best, probability),) = sides.rank(scored, slots.pins(pinned), 1)
        return Explanation(
            _ordering(slots, scored, best, probability),
            self._engine.decisions(scored),
            self._engine.side_decisions(scored, best.order[: best.before]),
        )

    def compute_order(
        self, a: str, b: str, head: str | None = None, *, context: str | None = None
    ) -> PairDecision:
        """Which of two modifiers goes first."""
        return self.explain([a, b], head, context=context).pairs[0]

    def score(self, requests: Sequence[Request]) -> list[ScoredRequest]:
        """What the plugins and the backend say of each request, in one batch."""
        return self._engine.score(requests)

    def decisions(self, scored: ScoredRequest) -> list[PairDecision]:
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
        max_length: int | None = None,
    ) -> str:
        """The phrase, ordered and worded as the language does in this `style`.

        `modifiers` is a list, a record, or a whole `Phrase`, which has its own head.
        To fit `max_length`, whole modifiers are left out, the least useful first.
        """
        if not isinstance(modifiers, Phrase):
            root = Phrase(head, modifiers, determiner=determiner)
        elif head is None:
            root = replace(modifiers, determiner=determiner or modifiers.determiner)
        else:
            raise InputError("a Phrase has its own head: to modify another, list it")
        manner = Manner(style, separator, check_confidence(min_confidence), max_length)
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
        from realizer_order.markup.spans import checked_spans

        spans = checked_spans(protected, len(text))
        flags = quotes, verify, suggest
        return self._driver(format, fields, min_confidence, flags, spans).edits(text)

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
        flags = quotes, verify, suggest
        return self._driver(format, None, min_confidence, flags, doc=doc).edits(
            doc.text
        )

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
        from realizer_order.text.splicing import apply_edits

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
        driver = self._driver(format, fields, min_confidence, (quotes, verify, suggest))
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
            kinds: Sequence[str] | None = None,
        ) -> list[int] | None:
            if lang not in (None, self.lang):
                return None
            slots, request = self._read(modifiers, head, context, None, None, kinds)
            return slots.places(sides.choose(self._engine.score_one(request)))

        return type("Plugin", (), {"order_modifiers": staticmethod(order_modifiers)})()

    def _driver(
        self,
        format: str,
        fields: Iterable[str] | None,
        min_confidence: float | None,
        flags: tuple[bool, bool, bool],
        protected: Iterable[tuple[int, int]] = (),
        doc: "Doc | None" = None,
    ) -> "Driver":
        from realizer_order.text.driver import Driver
        from realizer_order.text.editor import EditOptions, Editor

        language = self._language
        if not language.has_reader:
            # This raises the error at once, and also for a text with no prose.
            language.read("")
        bar = language.min_confidence if min_confidence is None else min_confidence
        options = EditOptions(check_confidence(bar), *flags)
        editor = Editor(language, self._text_engine, self._is_custom, self._judge)
        return Driver(editor, options, format, fields, protected, doc)

    def _read(
        self,
        modifiers: Iterable[Any],
        head: str | None,
        context: str | None,
        key: Key,
        style: str | None,
        kinds: Sequence[str] | None = None,
    ) -> tuple[Slots, Request]:
        if style is not None:
            self._realizer.check(Manner(style))
        slots = self._realizer.slots(modifiers, key)
        request = slots.request(head, context, style)
        if kinds:
            if len(kinds) != len(request.modifiers):
                raise InputError("kinds must have one kind for each modifier")
            request = request._replace(kinds=tuple(kind or "" for kind in kinds))
        self._language.check(request)
        return slots, request

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments

    def __repr__(self) -> str:
        return f"Orderer(lang={self.lang!r}, backend={self.backend!r})"


def _ordering(
    slots: Slots, scored: ScoredRequest, placed: sides.Arrangement, probability: float
) -> Ordering[Any]:
    modifiers, indices = slots.arranged(placed.order), slots.places(placed.order)
    return Ordering(modifiers, indices, probability, scored.source, placed.before)


def _realizer(
    engine: Engine, rules: Mapping[str, Any], learnt: Mapping[str, Any]
) -> Realizer:
    """What the rules say of wording overrules what a model learnt from titles."""
    formats, title_formats = (
        {kind_key(kind): format for kind, format in source.get("formats", {}).items()}
        for source in (rules, learnt)
    )
    separator = rules.get("title_separator") or learnt.get("separator")
    language = engine.scoring.language
    return Realizer(language, engine, separator, formats, title_formats | formats)


def _absolute(source: Any) -> Any:
    """An absolute path still leads to a model when a pickle is opened elsewhere."""
    is_path = isinstance(source, str | os.PathLike) and Path(source).exists()
    return Path(source).absolute() if is_path else source
