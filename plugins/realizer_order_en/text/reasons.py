"""Says why a repair is made, in a sentence for the writer."""

from realizer_order_en.text.findings import turned
from realizer_order_en.text.repairs import Repair
from realizer_order_en.text.words import bare

_REASONS = {
    "determiner": 'A determiner opens its phrase: "{first}" comes before "{second}".',
    "quantifier": 'A word of quantity comes before a description: "{first} {second}".',
    "numeral": 'A number comes before a description: "{first} {second}".',
    "ordinal": 'A word that picks out comes before the amount: "{first} {second}".',
    "material": 'The material "{second}" stays next to "{head}", after "{first}".',
    "noun": 'A noun such as "{second}" stays next to "{head}", after "{first}".',
}


def reason(repair: Repair, kind: str) -> str:
    """It is empty where the order is a matter of usage, which the backend explains."""
    pairs = turned(repair)
    if kind not in _REASONS or (kind in ("material", "noun") and len(pairs) > 1):
        return ""
    first, second = (
        " ".join(map(bare, repair.after[run.start : run.stop])) for run in pairs[0]
    )
    head = bare(repair.after[repair.head])
    return _REASONS[kind].format(first=first, second=second, head=head)
