"""The answer to one JSON request: an order and its phrase, or a mended text."""

from collections.abc import Mapping, Sequence
from typing import Any

from realizer_order.cli.phrases import Modifiers, modifiers_key, read_modifiers
from realizer_order.errors import InputError
from realizer_order.orderer import Orderer
from realizer_order.results import Edit, Ordering
from realizer_order.text.splicing import apply_edits

_WORDING_KEYS = ("determiner", "separator", "style")
_ORDER_KEYS = (
    *("modifiers", "attributes", "head", "context", "pinned", "min_confidence"),
    *_WORDING_KEYS,
    *("k", "explain"),
)
_TEXT_KEYS = (
    *("text", "format", "fields", "min_confidence"),
    *("suggest", "quotes", "verify", "protected"),
)
_COMMON_KEYS = ("lang", "id")
_FLAGS = ("explain", "suggest", "quotes", "verify")

Json = dict[str, Any]


def answer(request: Json, orderer: Orderer) -> Json:
    """Raises `InputError` for a bad request. A key that is null counts as left out."""
    is_text = "text" in request
    keys = (*(_TEXT_KEYS if is_text else _ORDER_KEYS), *_COMMON_KEYS)
    for key, value in request.items():
        if key not in keys:
            where = "with text" if is_text else "without text"
            raise InputError(
                f"unknown key {key!r}: {where}, the keys are {', '.join(keys)}"
            )
        if key in _FLAGS and not isinstance(value, bool | None):
            raise InputError(f"{key} must be true or false")
    return _mended(request, orderer) if is_text else _ordered(request, orderer)


def _ordered(request: Json, orderer: Orderer) -> Json:
    key = modifiers_key(request)
    given = request.get(key)
    modifiers = read_modifiers(given)
    arguments = _options(request, "head", "context", "pinned")
    caution = _options(request, "min_confidence")

    def written(indices: Sequence[int], probability: float | None) -> Json:
        arranged = _arranged(given, indices)
        return {key: arranged, "indices": indices, "probability": probability}

    k = request.get("k")
    ranks = orderer.rank(modifiers, k=1 if k is None else k, **arguments)
    result = written(ranks[0].indices, ranks[0].probability)
    if caution:
        ordered = orderer.order(modifiers, **arguments, **caution)
        indices = _indices(modifiers, ordered)
        result = written(indices, _probability(indices, ranks))
    is_flat_list = isinstance(given, list) and all(isinstance(m, str) for m in given)
    if not is_flat_list or any(key in request for key in _WORDING_KEYS):
        wording = _options(request, *_WORDING_KEYS)
        result["phrase"] = orderer.realize(modifiers, **arguments, **caution, **wording)
    if k is not None:
        result["ranks"] = [written(rank.indices, rank.probability) for rank in ranks]
    if request.get("explain"):
        pairs = orderer.explain(modifiers, **arguments).pairs
        result["pairs"] = [
            vars(pair) | {"details": dict(pair.details)} for pair in pairs
        ]
    return result


def _arranged(given: Any, indices: Sequence[int]) -> Modifiers:
    """The request's own list or object, in a new order."""
    if isinstance(given, list):
        return [given[index] for index in indices]
    members = list(given.items())
    return dict(members[index] for index in indices)


def _indices(modifiers: Modifiers, ordered: Modifiers) -> list[int]:
    """Where each item of a list, or each kind of a record, stood before."""
    unplaced = dict(enumerate(modifiers))
    indices = []
    for item in ordered:
        indices.append(next(at for at, other in unplaced.items() if other is item))
        del unplaced[indices[-1]]
    return indices


def _probability(indices: list[int], ranks: Sequence[Ordering[Any]]) -> float | None:
    return next((rank.probability for rank in ranks if rank.indices == indices), None)


def _mended(request: Json, orderer: Orderer) -> Json:
    text = request["text"]
    if not isinstance(text, str):
        raise InputError("text must be a string")
    edits = orderer.edits(**_options(request, *_TEXT_KEYS))
    spans = _utf16_spans(text, edits)
    return {
        "text": apply_edits(text, edits),
        "edits": [
            edit.as_dict() | {"utf16": span}
            for edit, span in zip(edits, spans, strict=True)
        ],
    }


def _utf16_spans(text: str, edits: Sequence[Edit]) -> list[tuple[int, int]]:
    """JavaScript, Java and C# count an emoji as two characters."""

    def units(part: str) -> int:
        return len(part.encode("utf-16-le", "surrogatepass")) // 2

    spans = []
    done = end = 0
    for edit in edits:
        start = end + units(text[done : edit.start])
        done, end = edit.end, start + units(edit.before)
        spans.append((start, end))
    return spans


def _options(request: Mapping[str, Any], *keys: str) -> Json:
    return {key: request[key] for key in keys if request.get(key) is not None}
