"""What `Example.labels` says in Japanese: one letter for each modifier.

    C, N   a comma follows it, or none does; the head ends the sentence
    c, n   the same, where the head is itself part of a modifier
    P, D   a conjunct or a plain dependent, in the paper's reading of coordination

Counts files keep these letters, so their meanings never change.
"""

from collections.abc import Iterable

from realizer_order.plugin import Example

COMMAS = "、，,､"


def comma_labels(commas: Iterable[bool], nested: bool = False) -> str:
    """The labels that say whether a comma follows each modifier."""
    labels = "".join("C" if comma else "N" for comma in commas)
    return labels.lower() if nested else labels


def commas_of(example: Example) -> list[bool] | None:
    """Whether a comma follows each modifier, or None if the example does not say."""
    if not _spelt_with(example, "CNcn"):
        return None
    return [letter in "Cc" for letter in example.labels]


def is_nested(example: Example) -> bool:
    """Whether the example's head is known not to end its sentence."""
    return _spelt_with(example, "cn")


def coordination_labels(conjuncts: Iterable[bool]) -> str:
    """The labels that say whether each modifier is a conjunct."""
    return "".join("P" if conjunct else "D" for conjunct in conjuncts)


def is_coordination(example: Example) -> bool:
    """Whether it is the paper's reading of a coordination, and not whole subtrees."""
    return _spelt_with(example, "PD")


def conjuncts_of(example: Example) -> set[int]:
    """The positions of the modifiers that are conjuncts."""
    labels = example.labels if is_coordination(example) else ""
    return {at for at, letter in enumerate(labels) if letter == "P"}


def _spelt_with(example: Example, letters: str) -> bool:
    labels = example.labels
    return len(labels) == len(example.modifiers) and not labels.strip(letters)
