"""The check that stands before every edit, in every language and format."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

from realizer_order.markup.placeholders import VARIABLE, is_unnamed
from realizer_order.results import Edit

#: So many characters on each side show the words, placeholders and brackets that an
#: edit reaches into.
_MARGIN = 500
#: A word of a script with spaces, or any other character but a space or a comma.
_TOKEN = re.compile(r"[^\W_\u2e80-\U0010ffff]+|[^\s,、，､]")


def only_reorders(source: str, edit: Edit, word_forms: Mapping[str, str]) -> bool:
    """Whether an edit of `source` changes no more than the order and what follows from
    it: capitals, commas, spaces and the language's `word_forms`."""
    before = range(max(edit.start - _MARGIN, 0), edit.start)
    after = range(edit.end, min(edit.end + _MARGIN, len(source)))
    left, right = source[before.start : edit.start], source[edit.end : after.stop]
    old, new = left + edit.before + right, left + edit.after + right
    offsets, origins = range(before.start, after.stop), [*before, *edit.origins, *after]
    was = _enclosures(old, offsets)
    return (
        _words(old, word_forms) == _words(new, word_forms)
        and _placeholders(old, offsets) == _placeholders(new, origins)
        and all(
            was.get(origin, at) == at
            for origin, at in _enclosures(new, origins).items()
        )
    )


def _words(text: str, word_forms: Mapping[str, str]) -> Counter[str]:
    """Brackets and other marks count as words."""
    words = map(str.casefold, _TOKEN.findall(text))
    return Counter(word_forms.get(word, word) for word in words)


def _placeholders(text: str, origins: Sequence[int]) -> tuple[list[str], list[int]]:
    """All of them in any order, and the origins of those that are filled by order."""
    found = list(VARIABLE.finditer(text))
    unnamed = [origins[each.start()] for each in found if is_unnamed(each[0])]
    return sorted(each[0] for each in found), unnamed


def _enclosures(text: str, origins: Sequence[int]) -> dict[int, list[int]]:
    """For the origin of each letter and bracket, that of any bracket around it."""
    found = {}
    opened: list[int] = []
    for character, origin in zip(text, origins, strict=True):
        category = unicodedata.category(character)
        if category in ("Ps", "Pe") or character.isalnum():
            found[origin] = opened[-1:]
        if category == "Ps":
            opened.append(origin)
        elif category == "Pe" and opened:
            opened.pop()
    return found
