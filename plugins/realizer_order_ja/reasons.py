"""Says why a pair has its order, as a writer would put it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from realizer_order_ja.maxent.model import parts
from realizer_order_ja.morphology import GRAMMAR
from realizer_order_ja.phrase import CLAUSE

#: A longer phrase is shortened in a reason.
_SHOWN = 16
_DETAILED = 10
#: The attributes that speak of each ground. All others speak of roles.
_GROUNDS = {
    **dict.fromkeys(("length", "bunsetsu", "predicates", "commas"), "length"),
    **{name: name for name in ("repeated", "demonstrative", "word")},
}

#: A phrase's attributes by name, and its `text`.
Values = Mapping[str, str]


def quoted(text: str) -> str:
    """In Japanese quotation marks, without its middle if it is long."""
    half = _SHOWN // 2
    return f"「{text if len(text) <= _SHOWN else f'{text[:half]}…{text[-half:]}'}」"


def advice(ground: str, first: str, second: str, head: str | None = None) -> str:
    """The sentence that grammar.toml has for a ground or a bond."""
    sentence: str = GRAMMAR["reasons"][ground]
    return sentence.format(a=quoted(first), b=quoted(second), head=quoted(head or ""))


def reason(phrases: Sequence[Values], weights: Mapping[str, float]) -> str:
    """The weightiest ground that is true of two modifiers, in their order, and a head.

    `weights` holds each template's log-odds for that order.
    """
    a, b, head = phrases
    totals: dict[str, float] = defaultdict(float)
    for template, weight in weights.items():
        names = [name for _, name in parts(template)]
        ground = next((_GROUNDS[name] for name in names if name in _GROUNDS), "role")
        is_of_head = ground == "word" and "h.word" in template
        totals["head" if is_of_head else ground] += weight
    holds = {
        "role": _role(a) != _role(b),
        "length": len(a["text"]) > 1.5 * len(b["text"]),
        "repeated": (a["repeated"], b["repeated"]) == ("yes", "no"),
        "demonstrative": (a["demonstrative"], b["demonstrative"]) == ("yes", "no"),
        "head": bool(head["text"] and b["tail"]),
    }
    true = [ground for ground in holds if holds[ground] and totals[ground] > 0]
    ground = max(true, key=totals.__getitem__, default="word")
    if ground == "role":
        return f"{_role(a)} usually comes before {_role(b)}"
    return advice(ground, a["text"], b["text"], head["text"])


def details(phrases: Sequence[Values], weights: Mapping[str, float]) -> dict[str, Any]:
    """The heaviest features with their values, and the sum of all."""
    features = []
    for template in sorted(weights, key=lambda name: -abs(weights[name]))[:_DETAILED]:
        # A word's class has only a number, so the word stands for it.
        values = (
            phrases[at].get(of, phrases[at]["word"]) for at, of in parts(template)
        )
        named = map("{}={}".format, template.split(), values)
        features.append({"feature": " ".join(named), "log_odds": weights[template]})
    return {"features": features, "all_features": sum(weights.values())}


def _role(phrase: Values) -> str:
    role, names = phrase["role"], GRAMMAR["roles"]
    if role.endswith(CLAUSE):
        return "a subordinate clause"
    if phrase["inflection"] in ("連体形", "終止形") or role in ("連体形", "終止形"):
        return (
            "an adjective"
            if phrase["predicates"] == "0" and phrase["part_of_speech"] != "動詞"
            else "a relative clause"
        )
    for key in (f"{phrase['category']} {role}", role, phrase["part_of_speech"]):
        if key in names:
            return str(names[key])
    return f"a phrase in {phrase['tail']}" if phrase["tail"] else "a bare noun"
