"""Tells which features weighed most for a pair."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from realizer_order.plugin import Reason
from realizer_order_ja.maxent.model import parts

_SHOWN = 3
_DETAILED = 10
_NAMES = {
    "inner_wa": "inner は",
    "inner_ga": "inner が",
    "inner_wo": "inner を",
    "inner_ni": "inner に",
    "inner_de": "inner で",
    "inner_mo": "inner も",
}

#: A phrase's attributes by name.
Values = Mapping[str, str]


def reason(
    source: str,
    phrases: Sequence[Values],
    weights: Mapping[str, float],
    network: float | None = None,
) -> Reason:
    """`phrases` are two modifiers and their head.

    `weights` holds each template's log-odds for that order, and `network` the
    network's. They are told for the order that wins.
    """
    sign = 1 if sum(weights.values()) + (network or 0) >= 0 else -1
    ordered = [*phrases[:2][::sign], phrases[2]]
    # Many features overlap and each weighs little, so the sentence adds them up by
    # their leading attribute.
    totals: dict[str, float] = defaultdict(float)
    for template, weight in weights.items():
        totals[template.split()[0]] += weight
    grounds = [name for name in _heaviest(totals) if sign * totals[name] > 0]
    # An attribute that both phrases share counts only through its combinations, and
    # would read as nonsense.
    grounds = (
        [
            name
            for name in grounds
            if len({_value(name[2:], each) for each in ordered[:2]}) > 1
        ]
        or grounds
    )[:_SHOWN]
    told = [
        f"{_wording(name, ordered)} ({sign * totals[name]:+.2f})" for name in grounds
    ]
    features = [
        (_wording(name, ordered), sign * weights[name])
        for name in _heaviest(weights)[:_DETAILED]
    ]
    details: dict[str, Any] = {
        "features": [
            {"feature": wording, "log_odds": weight} for wording, weight in features
        ],
        "all_features": sign * sum(weights.values()),
    }
    if network is not None:
        details["network"] = sign * network
    if network and sign * network > 0:
        told.append(
            f"the network, from all attributes together ({sign * network:+.2f})"
        )
    return Reason(
        source, "; ".join(told) or "no known feature tells the two apart", details
    )


def _heaviest(weights: Mapping[str, float]) -> list[str]:
    return sorted(
        (name for name, weight in weights.items() if weight),
        key=lambda name: -abs(weights[name]),
    )


def _wording(template: str, phrases: Sequence[Values]) -> str:
    first, second, head = (
        [name for role, name in parts(template) if role == wanted]
        for wanted in range(3)
    )
    wording = (
        f"{_values(first, phrases[0])} before {_values(second or first, phrases[1])}"
    )
    return f"{wording}, at a head with {_values(head, phrases[2])}" if head else wording


def _values(names: Sequence[str], phrase: Values) -> str:
    return " and ".join(_value(name, phrase) for name in names)


def _value(name: str, phrase: Values) -> str:
    if name.endswith("_class"):
        return f"words like {phrase['word']}"
    value = phrase[name] or "none"
    return (
        value.partition("(")[0]
        if name == "type"
        else f"{_NAMES.get(name, name.replace('_', ' '))} {value}"
    )
