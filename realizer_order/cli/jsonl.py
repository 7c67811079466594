"""The protocol of `order --jsonl`: one answer for each line, whatever it holds."""

import json
import math
from collections.abc import Iterator
from functools import cache
from typing import Any, BinaryIO

from realizer_order.cli.answers import answer
from realizer_order.errors import InputError, RealizerOrderError
from realizer_order.orderer import Orderer

MAX_LINE_BYTES = 2**20


def answers(stream: BinaryIO, default: Orderer, rules: str | None) -> Iterator[str]:
    """A line of JSON for each line of the stream.

    A request in another language than `default`'s gets that language's own backend,
    with the same rules.
    """

    @cache
    def orderer(lang: str | None) -> Orderer:
        return default if lang in (None, default.lang) else Orderer(lang, rules=rules)

    for line in _lines(stream):
        request: dict[str, Any] = {}
        try:
            request = _parse(line)
            lang = request.get("lang")
            if not isinstance(lang, str | None):
                raise InputError("lang must be a string")
            result = answer(request, orderer(lang))
        except RealizerOrderError as error:
            result = {"error": str(error)}
        if "id" in request:
            result["id"] = request["id"]
        # ASCII, because some clients' line readers also break at U+2028.
        yield json.dumps(result)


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
