import itertools
import threading
import time
from itertools import combinations, permutations

import pytest

from realizer_order import InputError, PluginError
from realizer_order.conformance import check_backend
from realizer_order.plugin import Backend, OrderScores, PairScores, Reason

ENGLISH = [
    (["wooden", "old"], "table"),
    (["red", "big", "French"], "box"),
    (["dark blue", "very small"], "car"),
]
JAPANESE = [(["テニスを", "太郎は"], "した"), (["本を", "昨日", "駅前で"], "買った")]


class ShortFirst:
    def score(self, requests):
        return [self.answer(request) for request in requests]

    def answer(self, request):
        return PairScores(
            [self.before(a, b) for a, b in combinations(request.modifiers, 2)]
        )

    def before(self, a, b):
        return 0.5 if len(a) == len(b) else 0.9 if len(a) < len(b) else 0.1


class Drifting(ShortFirst):
    calls = itertools.count()

    def before(self, a, b):
        return 0.5 + (super().before(a, b) - 0.5) * (next(self.calls) % 7) / 7


class TrustsTheInput(ShortFirst):
    def before(self, a, b):
        return 0.6


class Reverses(ShortFirst):
    def before(self, a, b):
        return 0.4


class SortsItsBatch(ShortFirst):
    def score(self, requests):
        return super().score(
            [
                request if len(requests) == 1 else self.turned(request)
                for request in requests
            ]
        )

    def turned(self, request):
        return request._replace(modifiers=request.modifiers[::-1])


class KeepsTheRequest(ShortFirst):
    def answer(self, request):
        self.request = request
        if threading.current_thread() is not threading.main_thread():
            time.sleep(0.002)
        return super().answer(self.request)


class OnlyItsFavourites(ShortFirst):
    def answer(self, request):
        return OrderScores(
            {
                tuple(
                    sorted(
                        range(len(request.modifiers)), key=request.modifiers.__getitem__
                    )
                ): 0.0
            }
        )


class NeedsAHead(ShortFirst):
    def answer(self, request):
        return super().answer(request._replace(head=request.head.lower()))


class OneProbability(ShortFirst):
    def answer(self, request):
        return PairScores([0.5])


class ExplainsOnePair(ShortFirst):
    def explain(self, request):
        return [Reason("length", "it is shorter")]


class WholeOrders(ShortFirst):
    def answer(self, request):
        if len(request.modifiers) > 4:
            return super().answer(request)
        orders = permutations(range(len(request.modifiers)))
        return OrderScores(
            {
                o: sum(k * len(request.modifiers[i]) for k, i in enumerate(o))
                for o in orders
            }
        )


class LongLast(ShortFirst):
    def answer(self, request):
        sides = [0.9 if len(word) < 5 else 0.1 for word in request.modifiers]
        return super().answer(request)._replace(sides=sides)


class SidesByPlace(ShortFirst):
    def answer(self, request):
        sides = [0.1 if at else 0.9 for at in range(len(request.modifiers))]
        return super().answer(request)._replace(sides=sides)


class NeedsTwo(LongLast):
    def answer(self, request):
        assert request.modifiers[1]
        return super().answer(request)


class ExplainsNoSide(LongLast):
    def explain_sides(self, request):
        return [Reason("length", "") for _ in request.modifiers]


def backend(scorer, **more):
    return Backend(name="mine", load=lambda lang, model: scorer(), **more)


def test_a_backend_that_places_the_head_may_be_given_single_modifiers():
    groups = [*ENGLISH, (["wooden"], "box")]
    assert check_backend(backend(LongLast, places_head=True), groups) is None


@pytest.mark.parametrize(
    ("scorer", "places_head", "message"),
    [
        (SidesByPlace, True, r"input order: .*P\('wooden' before the head\) was 0.9"),
        (NeedsTwo, True, r"cannot score \['wooden'\] with"),
        (ExplainsNoSide, True, "each side: this reason has no source or no text"),
        (ShortFirst, True, "places_head: no answer has sides"),
        (LongLast, False, "places_head: an answer has sides"),
    ],
)
def test_sides_are_held_to_the_promises_too(scorer, places_head, message):
    with pytest.raises(PluginError, match=message):
        check_backend(backend(scorer, places_head=places_head), ENGLISH)


@pytest.mark.parametrize(
    ("scorer", "message"),
    [
        (Drifting, "- the same on every run: in .* was 0.\\d+, then"),
        (TrustsTheInput, r"- independent of the input order: in \['wooden', 'old'\]"),
        (Reverses, r"- ordering twice changes nothing: \['old', 'wooden'\] became"),
        (SortsItsBatch, "promises:\n- independent of the batch: [^\n]*$"),
        (KeepsTheRequest, "promises:\n- safe in threads: [^\n]*$"),
        (
            OnlyItsFavourites,
            r"- pins and rules find an order: .* \[0, 1\] has no score",
        ),
        (NeedsAHead, "cannot score .* with the head None: AttributeError"),
        (OneProbability, "needs 3 probabilities"),
        (ExplainsOnePair, "promises:\n- each pair is explained"),
    ],
)
def test_a_faulty_backend_is_told_which_promise_it_breaks(scorer, message):
    with pytest.raises(PluginError, match=message):
        check_backend(backend(scorer), ENGLISH)


@pytest.mark.parametrize("scorer", [ShortFirst, WholeOrders])
def test_a_sound_backend_passes_unless_it_orders_words_that_it_should_not_know(scorer):
    check_backend(backend(scorer), ENGLISH, unknown=["blick", "frabs"])
    with pytest.raises(PluginError, match="with no evidence the input order stays"):
        check_backend(backend(scorer), ENGLISH, unknown=["blick", "frabjous"])


@pytest.mark.parametrize(
    ("name", "lang", "groups", "unknown"),
    [
        ("ranker", "en", ENGLISH, []),
        ("evidence", "en", ENGLISH, ["blickq", "frabq"]),
        ("maxent", "ja", JAPANESE, []),
        ("neural", "ja", JAPANESE, []),
    ],
)
def test_the_shipped_backends_conform(name, lang, groups, unknown):
    assert check_backend(name, groups, lang=lang, unknown=unknown) is None


@pytest.mark.parametrize("groups", [[], [(["old"], "table")]])
def test_groups_that_would_check_nothing_are_refused(groups):
    with pytest.raises(InputError, match="two modifiers or more"):
        check_backend(backend(ShortFirst), groups)
