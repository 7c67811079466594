"""A backend for any language: the shorter of two modifiers goes first."""

import math
from collections.abc import Sequence
from itertools import combinations

from realizer_order.plugin import Backend, PairScores, Reason, Request, hookimpl


class ShortFirst:
    def score(self, requests: Sequence[Request]) -> list[PairScores]:
        return [
            PairScores(
                [
                    (1 + math.tanh((len(b) - len(a)) / 4)) / 2
                    for a, b in combinations(request.modifiers, 2)
                ]
            )
            for request in requests
        ]

    def explain(self, request: Request) -> list[Reason]:
        pairs = combinations(request.modifiers, 2)
        return [
            Reason("length", f"{len(a)} characters against {len(b)}") for a, b in pairs
        ]


@hookimpl
def order_backends() -> list[Backend]:
    return [
        Backend(
            name="short-first",
            summary="shorter modifiers go first",
            load=lambda lang, model: ShortFirst(),
        )
    ]
