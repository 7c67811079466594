"""What the converters of treebanks share: a phrase in its sentence, and its rows."""

import json
import lzma
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

Row = dict[str, Any]
Span = tuple[int, int]


class Phrase(NamedTuple):
    """`spans` are the modifiers' places in `sentence`, and `commas` follow them."""

    sentence: str
    spans: list[Span]
    modifiers: list[str]
    commas: list[bool]
    head: str

    def order_row(self) -> Row:
        """The modifiers in the attested order."""
        return {"modifiers": self.modifiers, "head": self.head}

    def comma_row(self) -> Row:
        """The order row, and whether a comma follows each modifier."""
        return self.order_row() | {"commas": self.commas}

    def text_row(self, first: int) -> Row:
        """The sentence, and a copy with modifier `first` and the next one swapped."""
        text = self.sentence
        (start, left_end), (right_start, end) = self.spans[first : first + 2]
        left, right = text[start:left_end], text[right_start:end]
        gap = text[left_end:right_start]
        scrambled = text[:start] + right + gap + left + text[end:]
        return {"text": text, "scrambled": scrambled}


def read_text(path: Path) -> str:
    """A UTF-8 file, which is unpacked if its name ends in .xz."""
    opener = lzma.open if path.suffix == ".xz" else open
    with opener(path, "rt", encoding="utf-8-sig") as file:
        return file.read()


def write_rows(path: Path, rows: Iterable[Row], *, distinct: Iterable[str]) -> None:
    """Of the rows that agree in the fields `distinct`, only the first is written."""
    kept: dict[str, Row] = {}
    for row in rows:
        kept.setdefault(repr([row[field] for field in distinct]), row)
    lines = [json.dumps(row, ensure_ascii=False) + "\n" for row in kept.values()]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(lines), encoding="utf-8", newline="\n")
    print(f"{path}: {len(lines):,} rows")
