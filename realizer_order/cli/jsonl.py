"""The line protocol of `order --jsonl`: one answer for each line, whatever the line
holds."""

import json
import math
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, BinaryIO

from realizer_order.errors import InputError, RealizerOrderError
from realizer_order.orderer import Orderer

MAX_LINE_BYTES = 2**20
_KEYS = ("modifiers", "head", "lang", "context", "pinned", "id")


def answers(stream: BinaryIO, default: Orderer, rules: str | None) -> Iterator[str]:
    """A request in another language than `default`'s gets that language's own backend,
    with the same rules."""

    @cache
    def orderer(lang: str | None) -> Orderer:
        return default if lang in (None, default.lang) else Orderer(lang, rules=rules)

    for line in _lines(stream):
        request: dict[str, Any] = {}
        try:
            request = _parse(line)
            answer = _answer(request, orderer)
        except RealizerOrderError as error:
            answer = {"error": str(error)}
        # ASCII, because some clients' line readers also break at U+2028.
        yield json.dumps(
            answer | {key: request[key] for key in request.keys() & {"id"}}
        )


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Of an oversized line only the start, so that memory stays bounded."""
    while line := stream.readline(MAX_LINE_BYTES + 1):
        yield line
        while line and not line.endswith(b"\n"):
            line = stream.readline(MAX_LINE_BYTES)


def _parse(line: bytes) -> dict[str, Any]:
    if len(line) > MAX_LINE_BYTES:
        raise InputError(f"the line is too long: the limit is {MAX_LINE_BYTES:,} bytes")
    try:
        request = json.loads(
            line.decode("utf-8-sig"), parse_float=_finite, parse_constant=_finite
        )
    except (ValueError, RecursionError) as error:
        raise InputError(f"the line is not JSON in UTF-8: {error}") from error
    if not isinstance(request, dict):
        raise InputError(
            'a request must be an object, such as {"modifiers": ["red", "big"]}'
        )
    return request


def _finite(number: str) -> float:
    """An id of NaN or 1e999 could not be written back as JSON."""
    if not math.isfinite(value := float(number)):
        raise ValueError(f"{number[:40]} is no finite number")
    return value


def _answer(
    request: dict[str, Any], orderer: Callable[[str | None], Orderer]
) -> dict[str, Any]:
    for key in request:
        if key not in _KEYS:
            raise InputError(f"unknown key {key!r}: the keys are {', '.join(_KEYS)}")
    modifiers, lang = request.get("modifiers"), request.get("lang")
    if not isinstance(modifiers, list) or not all(
        isinstance(modifier, str) for modifier in modifiers
    ):
        raise InputError("modifiers must be a list of strings")
    if not isinstance(lang, str | None):
        raise InputError("lang must be a string")
    (best,) = orderer(lang).rank(
        modifiers,
        request.get("head"),
        k=1,
        context=request.get("context"),
        pinned=request.get("pinned", ()),
    )
    return {
        "modifiers": best.modifiers,
        "indices": best.indices,
        "probability": best.probability,
    }
