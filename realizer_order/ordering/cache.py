"""A bounded store of answers that needs no lock, in threads or across a fork."""

from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Cache(Generic[K, V]):
    """Holds up to `size` entries, in two generations.

    When the young generation is full, the old one is dropped, and so is every entry
    that nobody asked for meanwhile. Threads that race can only lose an entry.
    """

    def __init__(self, size: int) -> None:
        self._generation = size // 2
        self._young: dict[K, V] = {}
        self._old: dict[K, V] = {}

    def get(self, key: K) -> V | None:
        """None if the entry is not there."""
        value = self._young.get(key)
        if value is None and (value := self._old.get(key)) is not None:
            self.put(key, value)
        return value

    def put(self, key: K, value: V) -> None:
        """Add an entry."""
        if len(self._young) >= self._generation:
            self._old, self._young = self._young, {}
        self._young[key] = value
