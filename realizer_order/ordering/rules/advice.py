"""Warnings about rules that can have no effect.

A word that matches nothing is usual, so only the names of kinds are watched.
"""

import warnings
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache

from realizer_order.kinds import fold, kind_key, usual_kind

# Of difflib's ratio: "color" and "colour" have 0.91, "brand" and "grand" 0.8.
_ALIKE = 0.85
_KINDS_KEPT = 1024


class Advice:
    """Each warning is given once. `named` are the items of `pairs`, `first` and
    `last`, and `known` is every kind that the rules match."""

    def __init__(
        self,
        name: str,
        named: Iterable[str],
        classes: Iterable[str],
        known: Collection[str],
    ) -> None:
        self._name, self._known = name, known
        self._named = {kind_key(item): item for item in named}
        class_names = set(map(fold, classes))
        self._classless = [
            item
            for key, item in self._named.items()
            if (usual_kind(key) or "_" in item) and fold(item) not in class_names
        ]
        self._check_kind = lru_cache(_KINDS_KEPT)(self._warn_of_near_miss)

    def watch(self, kinds: Sequence[str]) -> None:
        """Note the kinds of a phrase, which has none unless it came as a record."""
        if not kinds and self._classless:
            names, self._classless = self._classless, []
            warn(
                f"in {self._name}, no class is named {_listed(names)}. Such a name "
                "matches a record's kind, but a list or a text has no kinds: give its "
                "words under [classes]"
            )
        for kind in kinds:
            self._check_kind(kind)

    def _warn_of_near_miss(self, kind: str) -> None:
        key = kind_key(kind)
        if key in self._known:
            return
        parts = [word for word in key.split() if usual_kind(word)]
        alike = [word for word in parts if word in self._named]
        alike += get_close_matches(key, self._named, 1, _ALIKE)
        if alike:
            warn(
                f"in {self._name}, {self._named[alike[0]]!r} does not match the "
                f"record's kind {kind!r}: if it should, name that kind too"
            )


def warn(message: str) -> None:
    """A `UserWarning`, which the command line shows on standard error."""
    warnings.warn(message, stacklevel=2)


def _listed(names: Sequence[str]) -> str:
    return " or ".join(map(repr, names[:5]))
