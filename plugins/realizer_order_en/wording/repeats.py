"""Drops what a phrase would say twice: "leather" before "leather belt"."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from realizer_order_en.plurals import singulars
from realizer_order_en.postmodifiers import is_name_kind
from realizer_order_en.words import word_list


def without_repeats(
    attributes: Iterable[tuple[str, str]], head: str
) -> Iterator[tuple[str, str]]:
    """Each modifier less its last words, as far as the head has them, with its kind.

    "genuine leather" before "leather belt" becomes "genuine", but a name such as a
    brand is never cut. A record's value is left out if an earlier one has said it.
    """
    in_head, said = _forms_in(head), set()
    for modifier, kind in attributes:
        text = _shortened(modifier, in_head)
        if text and text != modifier and is_name_kind(kind):
            text = modifier
        if text and not (kind and text.casefold() in said):
            yield text, kind
        said.add(text.casefold())


def _shortened(modifier: str, in_head: set[str]) -> str:
    words = modifier.split()
    end = len(words)
    while end and not in_head.isdisjoint(_forms(words[end - 1])):
        end -= 1
    # "black and white" before "white wine" cannot lose "white" alone.
    if end == len(words) or (end and _is_small(words[end - 1])):
        return modifier
    return " ".join(words[:end])


def _forms_in(head: str) -> set[str]:
    """In "bottle of red wine", only "bottle" is the thing that is modified."""
    words = takewhile(lambda word: not _is_small(word), head.split())
    return {form for word in words for form in _forms(word)}


def _forms(word: str) -> list[str]:
    folded = word.casefold()
    return [folded, *singulars(folded)[:1]]


def _is_small(word: str) -> bool:
    return word == "&" or word.lower() in word_list("small")
