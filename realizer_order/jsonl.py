"""The protocol of `order --jsonl`: one answer for each line, whatever it holds."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, BinaryIO

from realizer_order.errors import InputError, RealizerOrderError
from realizer_order.orderer import Orderer
from realizer_order.ordering.trees import MAX_DEPTH
from realizer_order.slots import Phrase
from realizer_order.text.splicing import apply_edits

Json = dict[str, Any]

MAX_LINE_BYTES = 2**20

_PHRASE_KEYS = ("head", "modifiers", "attributes", "determiner")
_WORDING_KEYS = ("determiner", "separator", "style", "max_length")
_ORDER_KEYS = (
    *("modifiers", "attributes", "head", "context", "pinned", "min_confidence"),
    *(*_WORDING_KEYS, "k", "explain"),
)
_TEXT_KEYS = (
    *("text", "format", "fields", "min_confidence"),
    *("suggest", "quotes", "verify", "protected"),
)
_FLAGS = ("explain", "suggest", "quotes", "verify")


def answers(stream: BinaryIO, default: Orderer, rules: str | None) -> Iterator[str]:
    """A line of JSON for each line of the stream.

    A request in another language than `default`'s gets that language's own backend,
    with the same rules.
    """

    @cache
    def orderer(lang: str | None) -> Orderer:
        return default if lang in (None, default.lang) else Orderer(lang, rules=rules)

    while line := stream.readline(MAX_LINE_BYTES + 1):
        # The rest of an oversized line is dropped, so that memory stays bounded.
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_LINE_BYTES)
        request: Json = {}
        try:
            request = _parse(line)
            _check(request)
            answer = _mended if "text" in request else _ordered
            result = answer(request, orderer(request.get("lang")))
        except RealizerOrderError as error:
            result = {"error": str(error)}
        if "id" in request:
            result["id"] = request["id"]
        # ASCII, because some clients' line readers also break at U+2028.
        yield json.dumps(result)


def is_phrase(value: object) -> bool:
    """Whether a JSON value is a phrase, and not a record or a nested mapping."""
    return isinstance(value, dict) and ("modifiers" in value or "attributes" in value)


def read_phrase(value: Mapping[str, Any], depth: int = 0) -> Phrase:
    """From `{"head": ..., "modifiers": ..., "determiner": ...}`."""
    if depth > MAX_DEPTH:
        raise InputError(f"the tree is too deep: the limit is {MAX_DEPTH} levels")
    _check_keys(value, _PHRASE_KEYS, " in a phrase:")
    modifiers = _read_modifiers(value.get(_modifiers_key(value), []), depth)
    return Phrase(value.get("head"), modifiers, determiner=value.get("determiner"))


def _read_modifiers(value: object, depth: int = 0) -> list[Any] | Json:
    """A list or a record, with a `Phrase` for each object that is one."""

    def entry(item: Any) -> object:
        return read_phrase(item, depth + 1) if is_phrase(item) else item

    if isinstance(value, dict):
        return {
            kind: list(map(entry, item)) if isinstance(item, list) else entry(item)
            for kind, item in value.items()
        }
    if not isinstance(value, list) or not all(isinstance(m, str | dict) for m in value):
        raise InputError("modifiers must be a list of strings")
    return [read_phrase(m, depth + 1) if isinstance(m, dict) else m for m in value]


def _modifiers_key(phrase: Mapping[str, Any]) -> str:
    """The key under which a request or a phrase has its modifiers."""
    if "attributes" not in phrase:
        return "modifiers"
    if "modifiers" in phrase:
        raise InputError("give modifiers or attributes, not both")
    if not isinstance(phrase["attributes"], dict):
        raise InputError('attributes must be an object, such as {"colour": "red"}')
    return "attributes"


def _parse(line: bytes) -> Json:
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


def _check(request: Json) -> None:
    """What the `Orderer` does not check itself. A key that is null is left out."""
    if "text" in request:
        _check_keys(request, (*_TEXT_KEYS, "lang", "id"), ": with text,")
    else:
        _check_keys(request, (*_ORDER_KEYS, "lang", "id"), ": without text,")
    if not isinstance(request.get("lang"), str | None):
        raise InputError("lang must be a string")
    for key in _FLAGS:
        if not isinstance(request.get(key), bool | None):
            raise InputError(f"{key} must be true or false")


def _check_keys(value: Mapping[str, Any], keys: Sequence[str], where: str) -> None:
    for key in value:
        if key not in keys:
            raise InputError(
                f"unknown key {key!r}{where} the keys are {', '.join(keys)}"
            )


def _ordered(request: Json, orderer: Orderer) -> Json:
    key = _modifiers_key(request)
    given: Any = request.get(key)
    modifiers = _read_modifiers(given)
    arguments = _options(request, "head", "style", "context", "pinned")
    caution = _options(request, "min_confidence")
    k = request.get("k")
    ranks = orderer.rank(modifiers, k=1 if k is None else k, **arguments)
    probabilities = {(*rank.indices, rank.before): rank.probability for rank in ranks}

    def written(indices: list[int], before: int) -> Json:
        """The request's own list or object, in a new order."""
        members = list(given.items()) if isinstance(given, dict) else given
        return {
            key: type(given)(members[index] for index in indices),
            "indices": indices,
            "before": before,
            "probability": probabilities.get((*indices, before)),
        }

    result = written(ranks[0].indices, ranks[0].before)
    if caution:
        before, after = orderer.arrange(modifiers, **arguments, **caution)
        result = written(_indices(modifiers, [*before, *after]), len(before))
    is_flat_list = isinstance(given, list) and all(isinstance(m, str) for m in given)
    if not is_flat_list or any(key in request for key in _WORDING_KEYS):
        keywords = arguments | caution | _options(request, *_WORDING_KEYS)
        result["phrase"] = orderer.realize(modifiers, **keywords)
    if k is not None:
        result["ranks"] = [written(rank.indices, rank.before) for rank in ranks]
    if request.get("explain"):
        explanation = orderer.explain(modifiers, **arguments)
        pairs = explanation.pairs
        result["pairs"] = [vars(p) | {"details": dict(p.details)} for p in pairs]
        result["sides"] = list(map(vars, explanation.sides))
    return result


def _indices(modifiers: Iterable[Any], ordered: Iterable[Any]) -> list[int]:
    """Where each item of a list, or each kind of a record, stood before."""
    unplaced = dict(enumerate(modifiers))
    indices = []
    for item in ordered:
        indices.append(next(at for at, other in unplaced.items() if other is item))
        del unplaced[indices[-1]]
    return indices


def _mended(request: Json, orderer: Orderer) -> Json:
    text = request["text"]
    edits = orderer.edits(**_options(request, *_TEXT_KEYS) | {"text": text})
    listed = []
    done = end = 0
    for edit in edits:
        start = end + _utf16_length(text[done : edit.start])
        done, end = edit.end, start + _utf16_length(edit.before)
        listed.append(edit.as_dict() | {"utf16": (start, end)})
    return {"text": apply_edits(text, edits), "edits": listed}


def _utf16_length(text: str) -> int:
    """JavaScript, Java and C# count an emoji as two characters."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _options(request: Mapping[str, Any], *keys: str) -> Json:
    return {key: request[key] for key in keys if request.get(key) is not None}
