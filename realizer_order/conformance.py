"""A check for the author of a backend: does it keep the library's promises?"""

import json
import os
import pickle
import random
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import combinations, cycle, islice
from types import SimpleNamespace
from typing import Any

from realizer_order.backend import Backend, PairScores
from realizer_order.errors import InputError, PluginError
from realizer_order.hookspecs import hookimpl
from realizer_order.language import Language
from realizer_order.model import ModelSource
from realizer_order.orderer import Orderer
from realizer_order.ordering import search
from realizer_order.ordering.registry import Registry
from realizer_order.ordering.scoring import Scoring
from realizer_order.request import MAX_MODIFIERS, Request, make_request

__all__ = ["check_backend"]

#: P(a before b) for pairs of indices. The head's is `_HEAD`, if the backend places it.
_Chances = dict[tuple[int, int], float]
_HEAD = -1
# Batched arithmetic rounds differently from one batch to the next.
_TOLERANCE = 1e-3
_THREADS = 4
_IN_ANOTHER_PROCESS = """
import json, pickle, sys
sys.path[:] = pickle.load(sys.stdin.buffer)
best, orderer, requests = pickle.load(sys.stdin.buffer)
print("\\n" + json.dumps([best(orderer, request) for request in requests]))
"""


def check_backend(
    backend: Backend | str,
    groups: Iterable[tuple[Iterable[str], str | None]],
    *,
    lang: str = "en",
    model: ModelSource | None = None,
    plugins: Iterable[object] = (),
    unknown: Iterable[str] = (),
) -> None:
    """Raise `PluginError` with every promise that the backend breaks, and an example of
    each.

    `groups` holds (modifiers, head) pairs that the backend has an opinion on, and
    `unknown` words that it has no evidence for. An installed backend, given by name
    with no `plugins`, is also run in another process.
    """
    plugins = list(plugins)
    if isinstance(backend, Backend):
        plugins.append(SimpleNamespace(order_backends=hookimpl(lambda: [backend])))
    name = backend.name if isinstance(backend, Backend) else backend
    orderer = Orderer(lang, name, model, plugins=plugins, cache_size=0)
    described = Registry(plugins).backend(name, orderer.language)
    source = described.shipped if model is None else model
    requests = _requests(groups, orderer.language, described.places_head)
    trial = _Trial(
        orderer, requests, lambda: Scoring(name, described.load(lang, source))
    )
    promises = {
        "the same on every run": trial.repeated(),
        "the same in another process": iter(()) if plugins else trial.elsewhere(),
        "independent of the input order": trial.shuffled(),
        "independent of the batch": trial.batched(),
        "safe in threads": trial.threaded(),
        "ordering twice changes nothing": trial.ordered_twice(),
        "with no evidence the input order stays": trial.uninformed(list(unknown)),
        "pins and rules find an order": trial.constrained(),
        "each pair is explained in JSON data, and each side": trial.explained(),
        "it gives sides just if it says places_head": trial.sided(
            described.places_head
        ),
    }
    broken = []
    for promise, breaches in promises.items():
        try:
            broken += [f"- {promise}: {breach}" for breach in islice(breaches, 1)]
        except Exception as error:
            broken.append(f"- {promise}: the check ended in {error!r}")
    if broken:
        heading = f"the backend {name!r} breaks these promises:"
        raise PluginError("\n".join([heading, *broken]))


def _requests(
    groups: Iterable[tuple[Iterable[str], str | None]],
    language: Language,
    places_head: bool,
) -> list[Request]:
    """The author's groups, and the cases that backends forget, made from the first."""
    given = [make_request(modifiers, head, None, None)[1] for modifiers, head in groups]
    if not given or min(len(each.modifiers) for each in given) < 2 - places_head:
        raise InputError(
            "groups must hold at least one (modifiers, head) pair, each with two "
            "modifiers or more, or one if the backend places the head"
        )
    for request in given:
        language.check(request)
    first, word = given[0], given[0].modifiers[0]
    words = dict.fromkeys(each for request in given for each in request.modifiers)
    odd_groups = [
        (word, word),
        (word, f" {word.upper()} {word}-{word} ", f"{word} 14 \N{SNOWMAN}"),
        (word, f"{word}\ud800"),
        *(tuple(islice(cycle(words), size)) for size in (6, MAX_MODIFIERS)),
    ]
    derived = [first._replace(head=None), first._replace(context=" ".join(words))]
    derived += [first._replace(modifiers=group) for group in odd_groups]
    if places_head:
        derived.append(first._replace(modifiers=(word,)))
        derived += [first._replace(style=style) for style in language.styles]
    for request in derived:
        # What the language refuses never reaches a backend.
        with suppress(InputError):
            language.check(request)
            given.append(request)
    return given


class _Trial:
    """Each public method tests one promise, and yields examples of its breach."""

    def __init__(
        self, orderer: Orderer, requests: list[Request], load: Callable[[], Scoring]
    ) -> None:
        self._orderer, self._requests, self._load = orderer, requests, load
        self._scoring = load()
        self._expected: list[_Chances] = []
        for request in requests:
            try:
                self._expected += _chances(self._scoring, [request])
            except Exception as error:
                who = f"the backend {orderer.backend!r}"
                message = f"{who} cannot score {_show(request)}: {error!r}"
                raise PluginError(message) from error

    def repeated(self) -> Iterator[str]:
        for scoring in (self._scoring, self._load()):
            backwards = [_chances(scoring, [each])[0] for each in self._requests[::-1]]
            yield from self._differences(reversed(backwards))

    def elsewhere(self) -> Iterator[str]:
        # Another hash seed shows up a backend that depends on `hash` or a set's order.
        seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
        task = _best, self._orderer, self._requests
        run = subprocess.run(
            [sys.executable, "-P", "-c", _IN_ANOTHER_PROCESS],
            input=pickle.dumps(sys.path) + pickle.dumps(task),
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
        )
        if run.returncode:
            yield f"the process failed: {run.stderr.decode(errors='replace')[-300:]}"
        answers = json.loads(run.stdout.splitlines()[-1])
        for request, there in zip(self._requests, answers, strict=True):
            here = _best(self._orderer, request)
            if here[0] != there[0] or abs(here[1] - there[1]) > _TOLERANCE:
                yield f"{_show(request)} got {here}, then {there}"

    def shuffled(self) -> Iterator[str]:
        def asked_in(order: list[int], request: Request) -> _Chances:
            (got,) = _chances(self._scoring, [request.reordered(order)])
            own = [*order, _HEAD]
            chances = {(own[a], own[b]): chance for (a, b), chance in got.items()}
            return chances | {(b, a): 1 - chance for (a, b), chance in chances.items()}

        shuffle = random.Random(0)
        sizes = [len(request.modifiers) for request in self._requests]
        reversals = [list(reversed(range(size))) for size in sizes]
        for orders in reversals, [shuffle.sample(range(size), size) for size in sizes]:
            yield from self._differences(map(asked_in, orders, self._requests))

    def batched(self) -> Iterator[str]:
        yield from self._differences(_chances(self._scoring, self._requests))

    def threaded(self) -> Iterator[str]:
        def from_request(start: int) -> list[_Chances]:
            # Each starts elsewhere: a race between equal requests leaves no trace.
            rotated = self._requests[start:] + self._requests[:start]
            found = [_chances(self._scoring, [request])[0] for request in rotated]
            return found[-start:] + found[:-start]

        interval = sys.getswitchinterval()
        sys.setswitchinterval(1e-6)
        try:
            with ThreadPoolExecutor(_THREADS) as pool:
                answers = list(pool.map(from_request, range(_THREADS)))
        finally:
            sys.setswitchinterval(interval)
        for found in answers:
            yield from self._differences(found)

    def ordered_twice(self) -> Iterator[str]:
        for request in self._requests:
            once = self._orderer.order(request.modifiers, **_keywords(request))
            if (twice := self._orderer.order(once, **_keywords(request))) != once:
                yield f"{once} became {twice}"

    def uninformed(self, unknown: list[str]) -> Iterator[str]:
        for words in (unknown, unknown[::-1]):
            if (ordered := self._orderer.order(words)) != words:
                yield f"{words} became {ordered}"

    def constrained(self) -> Iterator[str]:
        answers = self._scoring.answers(self._requests)
        for request, answer in zip(self._requests, answers, strict=True):
            size = len(request.modifiers)
            for order in (range(size), range(size)[::-1]):
                demand = search.Constraints(pairs=set(combinations(order, 2)))
                if search.best(answer.scores, size, demand) is None:
                    yield (
                        f"in {_show(request)}, the order {list(order)} has no score: "
                        "give PairScores for such a group"
                    )

    def explained(self) -> Iterator[str]:
        for request in self._requests:
            explanation = self._orderer.explain(request.modifiers, **_keywords(request))
            json.dumps([dict(pair.details) for pair in explanation.pairs])
            decisions: list[Any] = [*explanation.pairs, *explanation.sides]
            for decision in decisions:
                if not (decision.source and decision.reason):
                    yield f"this reason has no source or no text: {decision}"

    def sided(self, places_head: bool) -> Iterator[str]:
        if any((0, _HEAD) in chances for chances in self._expected) != places_head:
            yield "no answer has sides" if places_head else "an answer has sides"

    def _differences(self, found: Iterable[_Chances]) -> Iterator[str]:
        for request, old, new in zip(
            self._requests, self._expected, found, strict=True
        ):
            names = [*map(repr, request.modifiers), "the head"]
            for (a, b), before in old.items():
                if abs(before - (after := new.get((a, b), 0.5))) > _TOLERANCE:
                    yield (
                        f"in {_show(request)}, P({names[a]} before {names[b]}) "
                        f"was {before:.4f}, then {after:.4f}"
                    )


def _chances(scoring: Scoring, requests: Sequence[Request]) -> list[_Chances]:
    """Those of each request, from one batch."""
    found = []
    for request, answer in zip(requests, scoring.answers(requests), strict=True):
        size, scores = len(request.modifiers), answer.scores
        pairs = combinations(range(size), 2)
        chances = dict(zip(pairs, search.pair_probabilities(scores, size), strict=True))
        sides = scores.sides if isinstance(scores, PairScores) else ()
        found.append(chances | {(at, _HEAD): side for at, side in enumerate(sides)})
    return found


def _best(orderer: Orderer, request: Request) -> list[Any]:
    """The best order with the head in its place, and its probability."""
    (best,) = orderer.rank(request.modifiers, k=1, **_keywords(request))
    order = [*best.indices[: best.before], "head", *best.indices[best.before :]]
    return [order, best.probability]


def _keywords(request: Request) -> dict[str, Any]:
    return {"head": request.head, "context": request.context, "style": request.style}


def _show(request: Request) -> str:
    size = len(request.modifiers)
    shown = list(request.modifiers) if size <= 8 else f"a group of {size}"
    context = " and a context" if request.context else ""
    return f"{shown} with the head {request.head!r}{context}"
