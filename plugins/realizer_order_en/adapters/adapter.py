"""Puts an override on a host's method, and takes it off again."""

from collections.abc import Callable, Iterable
from threading import Lock
from typing import Any, NamedTuple, Self

from realizer_order_en.adapters.premodifiers import Arranger

_LOCK = Lock()


class Override(NamedTuple):
    """`call(arranger, original, phrase)` stands in for the method `name` of a host's
    class or object."""

    owner: object
    name: str
    call: Callable[[Arranger, Callable[[Any], Any], Any], Any]


class Adapter:
    """In force until `undo`, or the end of its `with` block.

    Of several on one host, the latest acts.
    """

    def __init__(self, overrides: Iterable[Override], arranger: Arranger) -> None:
        self._arranger = arranger
        with _LOCK:
            self._stand_ins = [
                (override, _stand_in(override)) for override in overrides
            ]
            for _, stand_in in self._stand_ins:
                stand_in.adapters = (*stand_in.adapters, self)

    def undo(self) -> None:
        """Give the host its own methods back. A second call does nothing."""
        with _LOCK:
            while self._stand_ins:
                (owner, name, _), stand_in = self._stand_ins.pop()
                stand_in.adapters = tuple(
                    adapter for adapter in stand_in.adapters if adapter is not self
                )
                # Under someone else's later patch, the stand-in stays and passes every
                # call on.
                on_top = vars(owner).get(name) is stand_in
                if on_top and not stand_in.adapters:
                    delattr(owner, name)
                    if stand_in.displaced is not None:
                        setattr(owner, name, stand_in.displaced)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.undo()


def _stand_in(override: Override) -> Any:
    """The one function that all the adapters of a method share, so that they can be
    undone in any order."""
    owner, name, call = override
    original = getattr(owner, name)
    if hasattr(original, "adapters"):
        return original

    def method(phrase: Any) -> Any:
        adapters = stand_in.adapters
        return (
            call(adapters[-1]._arranger, original, phrase)
            if adapters
            else original(phrase)
        )

    stand_in: Any = method
    stand_in.adapters, stand_in.displaced = (), vars(owner).get(name)
    setattr(owner, name, stand_in)
    return stand_in
