"""From a catalogue's row to the text of its new cell."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from realizer_order.corpus.columns import Columns, choose_roles, read_entry
from realizer_order.errors import InputError
from realizer_order.orderer import Orderer

_FORMULA_STARTS = ("=", "+", "-", "@")


class Existing(Enum):
    """What to do if the catalogue already has the column."""

    REFUSE = "refuse"
    FILL = "fill"
    OVERWRITE = "overwrite"


@dataclass
class Summary:
    """What was done. The columns are in the order in which they were first used."""

    written: int = 0
    kept: int = 0
    headless: int = 0
    like_formulas: int = 0
    heads: dict[str, None] = field(default_factory=dict)
    attributes: dict[str, None] = field(default_factory=dict)


@dataclass(frozen=True)
class Describer:
    """`columns.title` is the column to write."""

    orderer: Orderer
    columns: Columns
    existing: Existing = Existing.REFUSE
    style: str | None = None
    determiner: str | None = None
    summary: Summary = field(default_factory=Summary)

    @property
    def column(self) -> str:
        """The name of the column to write."""
        return self.columns.title or ""

    @property
    def needed(self) -> list[str]:
        """The columns to read that the user named."""
        return [name for name in (self.columns.head, *self.columns.attributes) if name]

    def allow_existing(self) -> None:
        """Raise unless the user said what to do with a column that is there."""
        if self.existing is Existing.REFUSE:
            raise InputError(
                f"there is a column {self.column!r} already: write another (--column), "
                "only its empty cells (--fill), or all of it (--overwrite)"
            )

    def text_for(self, fields: Mapping[str, object], *, is_filled: bool) -> str | None:
        """The row's phrase, or None to leave its cell as it is."""
        summary = self.summary
        if is_filled and self.existing is Existing.FILL:
            summary.kept += 1
            return None
        _, head, attributes = read_entry(fields, self.columns, with_title=False)
        if head is None:
            summary.headless += 1
            return None
        text = self.orderer.realize(
            attributes, head, determiner=self.determiner, style=self.style
        )
        summary.written += 1
        summary.like_formulas += text.startswith(_FORMULA_STARTS)
        summary.heads[choose_roles(tuple(fields), self.columns).head or ""] = None
        summary.attributes.update(dict.fromkeys(attributes))
        return text
