"""Keeps a named tuple's new last field out of the way of code that unpacks it."""

from collections.abc import Iterator
from typing import Any, TypeVar

Class = TypeVar("Class", bound=type)


def unpacks_without_last(cls: Class) -> Class:
    """`modifiers, head, context = request` then works as it did in 0.1.0.

    The last field still counts in comparisons and hashes, and is kept in copies.
    """

    def unpack(self: Any) -> Iterator[Any]:
        yield from self[:-1]

    def every_field(self: Any) -> Any:
        return self[:]

    def as_dict(self: Any) -> dict[str, Any]:
        return dict(zip(self._fields, self[:], strict=True))

    def replace(self: Any, **changes: Any) -> Any:
        return type(self)(**as_dict(self) | changes)

    # A named tuple's own copying goes through `__iter__`.
    methods = {
        "__iter__": unpack,
        "__getnewargs__": every_field,
        "_asdict": as_dict,
        "_replace": replace,
        "__replace__": replace,
    }
    for name, method in methods.items():
        setattr(cls, name, method)
    return cls
