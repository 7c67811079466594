"""Reads the order and record rows of a BENCH folder, and shuffles them."""

import json
import random
from pathlib import Path
from typing import Any, NamedTuple


class Row(NamedTuple):
    """`given` is `attested`, shuffled. A record's row has the `kinds` of `given`."""

    attested: list[str]
    given: list[str]
    head: str
    kinds: tuple[str, ...] = ()

    def modifiers(self) -> list[str] | dict[str, str]:
        """What a generator would pass: a record where the kinds are known."""
        if self.kinds:
            return dict(zip(self.kinds, self.given, strict=True))
        return self.given


def read_json_lines(path: Path, limit: int | None = None) -> list[dict[str, Any]]:
    """The first `limit` rows."""
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines][:limit]


def shuffled(entries: list[dict[str, Any]]) -> list[Row]:
    """The seed is fixed, so every system meets the same input."""
    draw, rows = random.Random(0), []
    for entry in entries:
        kinds = list(entry.get("attributes", ()))
        attested = list(entry["attributes"].values()) if kinds else entry["modifiers"]
        places = draw.sample(range(len(attested)), len(attested))
        given = [attested[place] for place in places]
        given_kinds = tuple(kinds[place] for place in places if kinds)
        rows.append(Row(attested, given, entry["head"], given_kinds))
    return rows


def read_rows(bench: Path, name: str, limit: int | None = None) -> list[Row]:
    """The set with a name such as "en/web"."""
    return shuffled(read_json_lines(bench / f"{name}.jsonl", limit))


def values_of(ordered: list[str] | dict[str, str]) -> list[str]:
    """What `order` gave, as a list."""
    return list(ordered.values()) if isinstance(ordered, dict) else ordered
