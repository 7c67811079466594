"""Says why an edit is made, in a sentence for the writer."""

from realizer_order.ordering.engine import Engine, ScoredRequest
from realizer_order.text.verdicts import Verdict, turned_pairs

_LONGEST_QUOTE = 40


def reason(verdict: Verdict, scored: ScoredRequest, engine: Engine) -> str:
    """The language's reason, or else that of the rule or the backend."""
    if verdict.proposal and verdict.proposal.reason:
        return verdict.proposal.reason
    turned = turned_pairs(verdict.order)
    if not turned:
        return "This reads more clearly."
    modifiers = scored.request.modifiers
    if verdict.demanded:
        pair = next((pair for pair in turned if pair in scored.ruled), turned[0])
        first, second = (_quoted(modifiers[index]) for index in pair)
        if verdict.source == "rules":
            return f"The house rules put {first} before {second}."
        return f"The plugin {verdict.source} puts {first} before {second}."

    wanted = {(modifiers[first], modifiers[second]) for first, second in turned}
    agreeing = [
        decision
        for decision in engine.decisions(scored)
        if (decision.first, decision.second) in wanted
    ]
    if not agreeing:
        first, second = (_quoted(modifiers[index]) for index in turned[0])
        return f"The phrase reads better with {first} before {second}."
    surest = max(agreeing, key=lambda decision: decision.probability)
    claim = f"{_quoted(surest.first)} usually comes before {_quoted(surest.second)}"
    if hasattr(engine.scoring.scorer, "explain"):
        return f"{claim}: {surest.reason.rstrip('.')}."
    return f"{claim}."


def _quoted(modifier: str | None) -> str:
    words = " ".join((modifier or "").split())
    if len(words) > _LONGEST_QUOTE:
        words = words[: _LONGEST_QUOTE - 1] + "…"
    return f'"{words}"'
