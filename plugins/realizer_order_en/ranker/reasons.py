"""The ranker's grounds for a pair, in words."""

from collections.abc import Sequence
from math import tanh

from realizer_order.plugin import Reason


def reason(
    pair: tuple[str, str],
    known: tuple[bool, bool],
    head: str | None,
    seen: Sequence[int],
    alone: float,
    shift: float,
) -> Reason:
    """`seen` holds the counts of `LOOKUPS`, `alone` the log-odds without them or the
    head, `shift` the habits'."""
    a, b = pair
    forward, backward, a_next, b_next, _, _, a_b, b_a = seen
    grounds = []
    if abs(shift) >= 0.5:
        grounds.append(f"your own text favours {a if shift > 0 else b!r} first")
    if not any(known):
        text = "; ".join(grounds) or "neither word is known"
        return Reason(
            "habit" if grounds else "none",
            text,
            {"unknown": list(pair), "habit": shift},
        )
    source = "habit" if grounds else "counts" if forward or backward else "likeness"
    if forward or backward:
        grounds.append(
            f"{a!r} was seen before {b!r} {_times(forward)}, and after it {_times(backward)}"
        )
    first, second = pair if alone > 0 else (b, a)
    likeness = (1 + tanh(alone / 2)) / 2
    grounds.append(
        f"words like {first!r} come before words like {second!r} ({max(likeness, 1 - likeness):.0%})"
    )
    if a_next or b_next:
        grounds.append(
            f"next to {head!r}, {a!r} was seen {_times(a_next)} and {b!r} {_times(b_next)}"
        )
    grounds += [
        f"'{x} {y}' is itself a phrase, seen {_times(n)}"
        for x, y, n in ((a, b, a_b), (b, a, b_a))
        if n > 2
    ]
    unknown = [word for word, is_known in zip(pair, known, strict=True) if not is_known]
    grounds += [f"{word!r} is unknown, and judged by its ending" for word in unknown]
    details = {
        "counts": [forward, backward],
        "next_to_head": [a_next, b_next],
        "likeness": likeness,
    }
    return Reason(
        source, "; ".join(grounds), details | {"unknown": unknown, "habit": shift}
    )


def _times(count: int) -> str:
    return (
        "once"
        if count == 1
        else f"{count:,} times"
        if count < 100
        else f"about {round(count, -1):,} times"
    )
