"""The `Orderer`: one language, backend, model and set of rules, ready to be called."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import pluggy

from realizer_order.contracts.language import Language
from realizer_order.contracts.request import (
    Request,
    check_confidence,
    check_pins,
    make_request,
    optional_text,
)
from realizer_order.contracts.results import Edit, Explanation, Ordering, PairDecision
from realizer_order.errors import InputError
from realizer_order.kit.model import ModelSource
from realizer_order.ordering import engine
from realizer_order.ordering.overrides import Overrides, as_plugin
from realizer_order.ordering.registry import Registry
from realizer_order.ordering.rules import RulesSource, load_rules
from realizer_order.text.editor import AlignedEdit, EditOptions, Editor, apply_edits
from realizer_order.text.formats import find_edits

if TYPE_CHECKING:
    from spacy.tokens import Doc

T = TypeVar("T")

MAX_RANKS = 1000


class Orderer:
    """Orders modifiers.

    It can be shared between threads, and pickles as its configuration.

    `backend` defaults to that of `model`, else to the language's. `rules` is a TOML
    file, or its content as a dict. `plugins` holds objects with hooks, or the names of
    installed ones; the last is asked first.
    """

    def __init__(
        self,
        lang: str = "en",
        backend: str | None = None,
        model: ModelSource | None = None,
        rules: RulesSource | None = None,
        plugins: Iterable[object] = (),
    ) -> None:
        registry = Registry(plugins)
        self._plugins, self._language = registry.plugins, registry.language(lang)
        self._backend = registry.backend(backend, self._language, model)
        # An absolute path still leads to the model when a pickle is opened in another
        # folder.
        self._model = (
            Path(model).absolute()
            if isinstance(model, str | os.PathLike) and Path(model).exists()
            else model
        )
        self._rules = None if rules is None else load_rules(rules)
        chosen = ({"rules": self._rules} if self._rules else {}) | registry.chosen
        scorer = self._backend.load(
            lang, self._backend.shipped if model is None else model
        )
        self._engine = engine.Engine(
            self._backend.name, scorer, Overrides(chosen, lang) if chosen else None
        )
        self._editor = Editor(self._language, self._engine)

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
        return self._backend.name

    def order(
        self,
        modifiers: Iterable[T],
        head: str | None = None,
        *,
        context: str | None = None,
        key: Callable[[T], str] | None = None,
        pinned: Iterable[int] = (),
        min_confidence: float = 0.0,
    ) -> list[T]:
        """A new list of the same items.

        It is in the given order unless the change reaches `min_confidence`.
        """
        items, request = self._request(modifiers, head, context, key)
        pins, min_confidence = (
            check_pins(pinned, len(items)),
            check_confidence(min_confidence),
        )
        scored = self._engine.score_one(request)
        return [items[index] for index in engine.choose(scored, pins, min_confidence)]

    def order_many(
        self,
        groups: Iterable[tuple[Iterable[T], str | None]],
        *,
        key: Callable[[T], str] | None = None,
        min_confidence: float = 0.0,
    ) -> list[list[T]]:
        """`order` for each (modifiers, head) pair, scored in one batch."""
        check_confidence(min_confidence)
        if isinstance(groups, str) or not isinstance(groups, Iterable):
            raise InputError("groups must be a list of (modifiers, head) pairs")
        lists, requests = [], []
        for position, group in enumerate(groups):
            if not isinstance(group, tuple | list) or len(group) != 2:
                raise InputError(f"group {position} must be a (modifiers, head) pair")
            try:
                items, request = self._request(group[0], group[1], None, key)
            except InputError as error:
                raise InputError(f"group {position}: {error}") from error
            lists.append(items)
            requests.append(request)
        return [
            [
                items[index]
                for index in engine.choose(scored, min_confidence=min_confidence)
            ]
            for items, scored in zip(lists, self._engine.score(requests), strict=True)
        ]

    def rank(
        self,
        modifiers: Iterable[T],
        head: str | None = None,
        *,
        k: int = 3,
        context: str | None = None,
        key: Callable[[T], str] | None = None,
        pinned: Iterable[int] = (),
    ) -> list[Ordering[T]]:
        """The k best orderings, best first; fewer if fewer are allowed."""
        if not isinstance(k, int) or not 1 <= k <= MAX_RANKS:
            raise InputError(
                f"k must be a whole number from 1 to {MAX_RANKS}, not {k!r}"
            )
        items, request = self._request(modifiers, head, context, key)
        scored = self._engine.score_one(request)
        return _orderings(items, scored, pinned, k)

    def explain(
        self,
        modifiers: Iterable[T],
        head: str | None = None,
        *,
        context: str | None = None,
        key: Callable[[T], str] | None = None,
        pinned: Iterable[int] = (),
    ) -> Explanation[T]:
        """The best ordering, and for each pair who decided, how surely and why."""
        items, request = self._request(modifiers, head, context, key)
        scored = self._engine.score_one(request)
        return Explanation(
            _orderings(items, scored, pinned, 1)[0], self._engine.decisions(scored)
        )

    def compute_order(
        self, a: str, b: str, head: str | None = None, *, context: str | None = None
    ) -> PairDecision:
        """Which of two modifiers goes first."""
        return self.explain([a, b], head, context=context).pairs[0]

    def score(self, requests: Sequence[Request]) -> list[engine.ScoredRequest]:
        """What the plugins and the backend say of each request, for a caller who asks
        about each several times."""
        return self._engine.score(requests)

    def decisions(self, scored: engine.ScoredRequest) -> list[PairDecision]:
        """The pairs of `explain`, for an answer of `score`."""
        return self._engine.decisions(scored)

    def realize(
        self,
        modifiers: Iterable[T],
        head: str | None = None,
        *,
        determiner: str | None = None,
        separator: str | None = None,
        context: str | None = None,
        key: Callable[[T], str] | None = None,
        pinned: Iterable[int] = (),
        min_confidence: float = 0.0,
    ) -> str:
        """The phrase, ordered and joined as the language does.

        `separator` goes between the modifiers.
        """
        if not isinstance(separator, str | None):
            raise InputError(
                f"separator must be a string or None, not {type(separator).__name__}"
            )
        _, request = make_request(modifiers, head, context, key)
        ordered = self.order(
            request.modifiers,
            head,
            context=context,
            pinned=pinned,
            min_confidence=min_confidence,
        )
        return self._language.join(
            ordered, request.head, optional_text("determiner", determiner), separator
        )

    def edits(
        self,
        text: str,
        *,
        format: str = "text",
        min_confidence: float | None = None,
        quotes: bool = False,
        verify: bool = True,
        protected: Iterable[tuple[int, int]] = (),
    ) -> list[Edit]:
        """What `reorder` would change, from left to right.

        No edit overlaps a (start, end) span of `protected`.
        """
        options = EditOptions(min_confidence, quotes, verify)
        return find_edits(self._editor, text, format, options, protected)

    def aligned_edits(
        self,
        doc: "Doc",
        *,
        min_confidence: float | None = None,
        quotes: bool = False,
        verify: bool = True,
    ) -> list[AlignedEdit]:
        """The edits of a spaCy Doc, each with the old offset of every character of its
        new text."""
        return self._editor.find(
            doc.text, EditOptions(min_confidence, quotes, verify), doc=doc
        )

    def reorder(
        self,
        text: str,
        *,
        format: str = "text",
        min_confidence: float | None = None,
        quotes: bool = False,
        verify: bool = True,
    ) -> str:
        """The text with its modifiers mended.

        `min_confidence` defaults to the language's, which is high.

        `quotes` edits quotations too. `verify` reads each mended sentence again, and
        drops its edits if it now says something else or would be edited once more.
        """
        edits = self.edits(
            text,
            format=format,
            min_confidence=min_confidence,
            quotes=quotes,
            verify=verify,
        )
        return apply_edits(text, edits)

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
            scored = self._engine.score_one(
                self._request(modifiers, head, context, None)[1]
            )
            return list(engine.choose(scored))

        return as_plugin("order_modifiers", order_modifiers)

    def _request(
        self,
        modifiers: Iterable[T],
        head: str | None,
        context: str | None,
        key: Callable[[T], str] | None,
    ) -> tuple[list[T], Request]:
        items, request = make_request(modifiers, head, context, key)
        self._language.check(request)
        return items, request

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (
            self.lang,
            self.backend,
            self._model,
            self._rules and self._rules.data,
            self._plugins,
        )

    def __repr__(self) -> str:
        return f"Orderer(lang={self.lang!r}, backend={self.backend!r})"


def _orderings(
    items: list[T], scored: engine.ScoredRequest, pinned: Iterable[int], k: int
) -> list[Ordering[T]]:
    return [
        Ordering(
            [items[index] for index in order], list(order), probability, scored.source
        )
        for order, probability in engine.rank(scored, check_pins(pinned, len(items)), k)
    ]
