"""The promises that a backend must keep. Each check yields examples of a breach."""

import json
import os
import pickle
import random
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import combinations

from realizer_order.backend import Scorer
from realizer_order.orderer import Orderer
from realizer_order.ordering import search
from realizer_order.ordering.scoring import Scoring
from realizer_order.request import Request

# Batched arithmetic rounds differently from one batch to the next.
_TOLERANCE = 1e-3
_THREADS = 4
_IN_ANOTHER_PROCESS = """
import json, pickle, sys
sys.path[:] = pickle.load(sys.stdin.buffer)
orderer, requests = pickle.load(sys.stdin.buffer)
best = [orderer.rank(r.modifiers, r.head, context=r.context, k=1)[0] for r in requests]
print("\\n" + json.dumps([[each.indices, each.probability] for each in best]))
"""


@dataclass(frozen=True, kw_only=True)
class Trial:
    """`expected` holds each request's pair probabilities, from a call of its own."""

    orderer: Orderer
    scoring: Scoring
    load: Callable[[], Scorer]
    requests: Sequence[Request]
    expected: Sequence[Sequence[float]]
    unknown: Sequence[str]
    installed: bool


def probabilities(scoring: Scoring, requests: Sequence[Request]) -> list[list[float]]:
    """Each request's pair probabilities, from one batch."""
    return [
        list(search.pair_probabilities(answer.scores, len(request.modifiers)))
        for request, answer in zip(requests, scoring.answers(requests), strict=True)
    ]


def _one_by_one(scoring: Scoring, requests: Iterable[Request]) -> list[list[float]]:
    return [probabilities(scoring, [request])[0] for request in requests]


def _differences(trial: Trial, found: Iterable[Sequence[float]]) -> Iterator[str]:
    for request, old, new in zip(trial.requests, trial.expected, found, strict=True):
        pairs = combinations(request.modifiers, 2)
        for (a, b), before, after in zip(pairs, old, new, strict=True):
            if abs(before - after) > _TOLERANCE:
                yield (
                    f"in {show(request)}, P({a!r} before {b!r}) "
                    f"was {before:.4f}, then {after:.4f}"
                )


def _repeated(trial: Trial) -> Iterator[str]:
    for scoring in (trial.scoring, Scoring(trial.scoring.name, trial.load())):
        backwards = _one_by_one(scoring, reversed(trial.requests))
        yield from _differences(trial, reversed(backwards))


def _in_another_process(trial: Trial) -> Iterator[str]:
    if not trial.installed:
        return
    # Another hash seed shows up a backend that depends on `hash` or on a set's order.
    seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    run = subprocess.run(
        [sys.executable, "-P", "-c", _IN_ANOTHER_PROCESS],
        input=pickle.dumps(sys.path) + pickle.dumps((trial.orderer, trial.requests)),
        env=os.environ | {"PYTHONHASHSEED": seed},
        capture_output=True,
    )
    if run.returncode:
        complaint = run.stderr.decode(errors="replace").strip()
        yield f"the process failed: {complaint[-300:]}"
    answers = json.loads(run.stdout.splitlines()[-1])
    for request, (indices, probability) in zip(trial.requests, answers, strict=True):
        (here,) = trial.orderer.rank(
            request.modifiers, request.head, context=request.context, k=1
        )
        if indices != here.indices or abs(probability - here.probability) > _TOLERANCE:
            yield (
                f"{show(request)} got {here.indices} ({here.probability:.4f}), "
                f"then {indices} ({probability:.4f})"
            )


def _shuffled(trial: Trial) -> Iterator[str]:
    shuffle = random.Random(0)
    sizes = [len(request.modifiers) for request in trial.requests]
    reversals = [list(reversed(range(size))) for size in sizes]
    shuffles = [shuffle.sample(range(size), size) for size in sizes]
    for orders in (reversals, shuffles):
        given = zip(trial.requests, orders, strict=True)
        found = [_asked_in(order, request, trial.scoring) for request, order in given]
        yield from _differences(trial, found)


def _asked_in(order: list[int], request: Request, scoring: Scoring) -> list[float]:
    """The probabilities of the request's own pairs, when it is given in this order."""
    permuted = tuple(request.modifiers[index] for index in order)
    (got,) = probabilities(scoring, [request._replace(modifiers=permuted)])
    before = dict(zip(combinations(order, 2), got, strict=True))
    return [
        before[a, b] if (a, b) in before else 1 - before[b, a]
        for a, b in combinations(range(len(order)), 2)
    ]


def _batched(trial: Trial) -> Iterator[str]:
    yield from _differences(trial, probabilities(trial.scoring, trial.requests))


def _threaded(trial: Trial) -> Iterator[str]:
    def from_request(start: int) -> list[list[float]]:
        # Each thread starts elsewhere: a race between equal requests leaves no trace.
        rotated = [*trial.requests[start:], *trial.requests[:start]]
        found = _one_by_one(trial.scoring, rotated)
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


def _ordered_twice(trial: Trial) -> Iterator[str]:
    for request in trial.requests:
        modifiers, head, context = request[:3]
        once = trial.orderer.order(modifiers, head, context=context)
        twice = trial.orderer.order(once, head, context=context)
        if twice != once:
            yield f"{once} became {twice}"


def _without_evidence(trial: Trial) -> Iterator[str]:
    for words in (trial.unknown, trial.unknown[::-1]):
        if (ordered := trial.orderer.order(words)) != words:
            yield f"{words} became {ordered}"


def _constrained(trial: Trial) -> Iterator[str]:
    answers = trial.scoring.answers(trial.requests)
    for request, answer in zip(trial.requests, answers, strict=True):
        size = len(request.modifiers)
        for order in (range(size), range(size)[::-1]):
            demand = search.Constraints(pairs=set(combinations(order, 2)))
            if search.best(answer.scores, size, demand) is None:
                yield (
                    f"in {show(request)}, the order {list(order)} has no score: "
                    "give PairScores for such a group"
                )


def _explained(trial: Trial) -> Iterator[str]:
    for request in trial.requests:
        modifiers, head, context = request[:3]
        for pair in trial.orderer.explain(modifiers, head, context=context).pairs:
            json.dumps(dict(pair.details))
            if not (pair.source and pair.reason):
                yield f"the reason for {pair.pair} has no source or no text"


def show(request: Request) -> str:
    """The request, briefly, for a message."""
    size = len(request.modifiers)
    shown = list(request.modifiers) if size <= 8 else f"a group of {size}"
    context = " and a context" if request.context else ""
    return f"{shown} with the head {request.head!r}{context}"


PROMISES = (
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
