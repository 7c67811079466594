"""A check that the author of a backend can run in a test: does it keep the library's
promises?"""

import json
import os
import pickle
import random
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, cycle, islice

from realizer_order.contracts.backend import Backend, Scorer
from realizer_order.contracts.hookspecs import hookimpl
from realizer_order.contracts.language import Language
from realizer_order.contracts.request import MAX_MODIFIERS, Request, make_request
from realizer_order.errors import InputError, PluginError
from realizer_order.kit.model import ModelSource
from realizer_order.orderer import Orderer
from realizer_order.ordering import engine, search
from realizer_order.ordering.overrides import as_plugin
from realizer_order.ordering.registry import Registry

__all__ = ["check_backend"]

# Batched arithmetic rounds differently from one batch to the next.
_TOLERANCE = 1e-3
_THREADS = 4
_IN_ANOTHER_PROCESS = """
import json, pickle, sys
sys.path[:] = pickle.load(sys.stdin.buffer)
orderer, requests = pickle.load(sys.stdin.buffer)
best = [orderer.rank(each.modifiers, each.head, context=each.context, k=1)[0] for each in requests]
print("\\n" + json.dumps([[ordering.indices, ordering.probability] for ordering in best]))
"""


@dataclass(frozen=True, kw_only=True)
class _Trial:
    """`expected` holds each request's pair probabilities, from a call of its own."""

    orderer: Orderer
    scorer: Scorer
    load: Callable[[], Scorer]
    requests: Sequence[Request]
    expected: Sequence[Sequence[float]]
    unknown: Sequence[str]
    installed: bool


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
        plugins.append(as_plugin("order_backends", hookimpl(lambda: [backend])))
    name = backend.name if isinstance(backend, Backend) else backend
    orderer = Orderer(lang, name, model, plugins=plugins)
    registry = Registry(plugins)
    described = registry.backend(name, registry.language(lang))

    def load() -> Scorer:
        return described.load(lang, described.shipped if model is None else model)

    requests, scorer = _requests(groups, registry.language(lang)), load()
    expected = []
    for request in requests:
        try:
            expected += _probabilities(name, scorer, [request])
        except Exception as error:
            raise PluginError(
                f"the backend {name!r} cannot score {_show(request)}: {error!r}"
            ) from error
    trial = _Trial(
        orderer=orderer,
        scorer=scorer,
        load=load,
        requests=requests,
        expected=expected,
        unknown=list(unknown),
        installed=not plugins,
    )
    if faults := [
        f"- {promise}: {fault}"
        for promise, check in _PROMISES
        if (fault := _first_fault(check, trial))
    ]:
        raise PluginError(
            "\n".join([f"the backend {name!r} breaks these promises:", *faults])
        )


def _requests(
    groups: Iterable[tuple[Iterable[str], str | None]], language: Language
) -> list[Request]:
    """The author's groups, and from the first of them the cases that a backend forgets."""
    given = [make_request(modifiers, head, None, None)[1] for modifiers, head in groups]
    if not given or any(len(request.modifiers) < 2 for request in given):
        raise InputError(
            "groups must hold at least one (modifiers, head) pair, each with two modifiers or more"
        )
    for request in given:
        language.check(request)
    first = given[0]
    word = first.modifiers[0]
    words = dict.fromkeys(
        modifier for request in given for modifier in request.modifiers
    )
    derived = [
        first._replace(head=None),
        first._replace(context=" ".join(words)),
        first._replace(modifiers=(word, word)),
        first._replace(
            modifiers=(
                word,
                f" {word.upper()} {word}-{word} ",
                f"{word} 14 \N{SNOWMAN}",
            )
        ),
        first._replace(modifiers=(word, f"{word}\ud800")),
        *(
            first._replace(modifiers=tuple(islice(cycle(words), size)))
            for size in (6, MAX_MODIFIERS)
        ),
    ]
    for request in derived:
        # What the language refuses never reaches a backend.
        with suppress(InputError):
            language.check(request)
            given.append(request)
    return given


def _first_fault(check: Callable[[_Trial], Iterator[str]], trial: _Trial) -> str | None:
    try:
        return next(check(trial), None)
    except Exception as error:
        return f"the check ended in {error!r}"


def _probabilities(
    name: str, scorer: Scorer, requests: Sequence[Request]
) -> list[list[float]]:
    cases = engine.Engine(name, scorer, None).score(requests)
    return [
        list(search.pair_probabilities(case.scores, len(case.request.modifiers)))
        for case in cases
    ]


def _differences(trial: _Trial, found: Iterable[Sequence[float]]) -> Iterator[str]:
    for request, expected, got in zip(
        trial.requests, trial.expected, found, strict=True
    ):
        for (a, b), before, after in zip(
            combinations(request.modifiers, 2), expected, got, strict=True
        ):
            if abs(before - after) > _TOLERANCE:
                yield f"in {_show(request)}, P({a!r} before {b!r}) was {before:.4f}, then {after:.4f}"


def _one_by_one(
    trial: _Trial, scorer: Scorer, requests: Iterable[Request]
) -> list[list[float]]:
    return [
        _probabilities(trial.orderer.backend, scorer, [request])[0]
        for request in requests
    ]


def _repeated(trial: _Trial) -> Iterator[str]:
    for scorer in (trial.scorer, trial.load()):
        yield from _differences(
            trial, reversed(_one_by_one(trial, scorer, reversed(trial.requests)))
        )


def _in_another_process(trial: _Trial) -> Iterator[str]:
    if not trial.installed:
        return
    # Another hash seed shows up a backend that depends on `hash` or on the order of a
    # set.
    seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    run = subprocess.run(
        [sys.executable, "-P", "-c", _IN_ANOTHER_PROCESS],
        input=pickle.dumps(sys.path) + pickle.dumps((trial.orderer, trial.requests)),
        env=os.environ | {"PYTHONHASHSEED": seed},
        capture_output=True,
    )
    if run.returncode:
        yield f"the process failed: {run.stderr.decode(errors='replace').strip()[-300:]}"
    for request, (indices, probability) in zip(
        trial.requests, json.loads(run.stdout.splitlines()[-1]), strict=True
    ):
        (here,) = trial.orderer.rank(
            request.modifiers, request.head, context=request.context, k=1
        )
        if indices != here.indices or abs(probability - here.probability) > _TOLERANCE:
            yield f"{_show(request)} got {here.indices} ({here.probability:.4f}), then {indices} ({probability:.4f})"


def _shuffled(trial: _Trial) -> Iterator[str]:
    shuffle = random.Random(0)
    for permute in (
        lambda indices: indices[::-1],
        lambda indices: shuffle.sample(indices, len(indices)),
    ):
        found = []
        for request in trial.requests:
            indices = range(len(request.modifiers))
            order = permute(indices)
            (got,) = _one_by_one(
                trial,
                trial.scorer,
                [request._replace(modifiers=_permuted(request, order))],
            )
            before = dict(zip(combinations(order, 2), got, strict=True))
            found.append(
                [
                    before[a, b] if (a, b) in before else 1 - before[b, a]
                    for a, b in combinations(indices, 2)
                ]
            )
        yield from _differences(trial, found)


def _batched(trial: _Trial) -> Iterator[str]:
    yield from _differences(
        trial, _probabilities(trial.orderer.backend, trial.scorer, trial.requests)
    )


def _threaded(trial: _Trial) -> Iterator[str]:
    def from_request(start: int) -> list[list[float]]:
        # Each thread starts elsewhere, as a race between equal requests would leave no
        # trace.
        found = _one_by_one(
            trial, trial.scorer, [*trial.requests[start:], *trial.requests[:start]]
        )
        return found[-start:] + found[:-start]

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(_THREADS) as pool:
            answers = list(pool.map(from_request, range(_THREADS)))
    finally:
        sys.setswitchinterval(interval)
    for found in answers:
        yield from _differences(trial, found)


def _ordered_twice(trial: _Trial) -> Iterator[str]:
    for request in trial.requests:
        once = trial.orderer.order(
            request.modifiers, request.head, context=request.context
        )
        if (
            twice := trial.orderer.order(once, request.head, context=request.context)
        ) != once:
            yield f"{once} became {twice}"


def _without_evidence(trial: _Trial) -> Iterator[str]:
    for words in (trial.unknown, trial.unknown[::-1]):
        if (ordered := trial.orderer.order(words)) != words:
            yield f"{words} became {ordered}"


def _constrained(trial: _Trial) -> Iterator[str]:
    for request, case in zip(
        trial.requests,
        engine.Engine("", trial.scorer, None).score(trial.requests),
        strict=True,
    ):
        size = len(request.modifiers)
        for order in (range(size), range(size)[::-1]):
            if (
                search.best(
                    case.scores,
                    size,
                    search.Constraints(pairs=set(combinations(order, 2))),
                )
                is None
            ):
                yield f"in {_show(request)}, the order {list(order)} has no score: give PairScores for such a group"


def _explained(trial: _Trial) -> Iterator[str]:
    for request in trial.requests:
        for pair in trial.orderer.explain(
            request.modifiers, request.head, context=request.context
        ).pairs:
            json.dumps(dict(pair.details))
            if not (pair.source and pair.reason):
                yield f"the reason for {pair.pair} has no source or no text"


def _permuted(request: Request, order: Iterable[int]) -> tuple[str, ...]:
    return tuple(request.modifiers[index] for index in order)


def _show(request: Request) -> str:
    shown = (
        list(request.modifiers)
        if len(request.modifiers) <= 8
        else f"a group of {len(request.modifiers)}"
    )
    return f"{shown} with the head {request.head!r}" + (
        " and a context" if request.context else ""
    )


_PROMISES = (
    ("the same on every run", _repeated),
    ("the same in another process", _in_another_process),
    ("independent of the input order", _shuffled),
    ("independent of the batch", _batched),
    ("safe in threads", _threaded),
    ("ordering twice changes nothing", _ordered_twice),
    ("with no evidence the input order stays", _without_evidence),
    ("pins and rules find an order", _constrained),
    ("each pair is explained, in JSON data", _explained),
)
