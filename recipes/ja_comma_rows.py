"""Gives order rows their commas back, from the raw text that they were made of.

That spares parsing the text again.
"""

from collections.abc import Iterable, Iterator

from realizer_order.plugin import Example
from realizer_order_ja.bunsetsu import comma_labels

#: A row is looked up by so many of its first characters.
_KEY = 10


def with_commas(rows: Iterable[Example], sentences: Iterable[str]) -> Iterator[Example]:
    """The rows that stand unbroken in one of the sentences, with their labels."""
    by_key = {}
    for sentence in sentences:
        plain = sentence.replace("、", "")
        for start in range(len(plain) - _KEY + 1):
            by_key[plain[start : start + _KEY]] = sentence
    for row in rows:
        plain = "".join((*row.modifiers, row.head or "")).replace("、", "")
        if labels := _labels(row, by_key.get(plain[:_KEY], "")):
            yield row._replace(labels=labels)


def _labels(row: Example, sentence: str) -> str | None:
    rest = sentence[max(0, sentence.find(row.modifiers[0])) :]
    commas = []
    for modifier in row.modifiers:
        if not rest.startswith(modifier):
            return None
        rest = rest.removeprefix(modifier)
        commas.append(rest.startswith("、"))
        rest = rest.removeprefix("、")
    if not rest.startswith(row.head or ""):
        return None
    return comma_labels(commas, nested=rest.rstrip("。") != row.head)
