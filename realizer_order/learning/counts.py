"""The counts file, which is also the form of a shard.

After a line with the format's version comes an xz stream: a line of JSON, then the
numbers. The JSON lists the strings, commonest first, and how many examples there are
with each number of modifiers. For each such number there is a table of indices into the
strings (labels, modifiers, head, context), and a column of counts.

Version 2 has one more column: an example's kinds, as a string of JSON. In version 3
that string also has `before` and `style`, and the first line has the titles' habits.
"""

import io
import json
import lzma
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from realizer_order.catalogues.house import Habit
from realizer_order.errors import InputError
from realizer_order.io.files import StrPath
from realizer_order.request import Example, is_index

Numbers = NDArray[np.int64]

VERSION = 3
MAX_UNPACKED = 2**30
_MAGIC = b"realizer-order counts "
_ROWS_AT_A_TIME = 50_000
# A varint's byte holds seven bits of the number, and a bit that says more follow.
_BITS = 7
_LOW_BITS = 0x7F


@dataclass
class CorpusCounts:
    """What an input holds: its examples, and the habits of any titles in it."""

    lang: str
    examples: Counter[Example] = field(default_factory=Counter)
    habits: Counter[Habit] = field(default_factory=Counter)

    def merge(self, data: bytes, name: str) -> None:
        """Add a counts file or a shard. `name` is the file's, for errors."""
        try:
            version, content = unpack(data, name)
            stream = io.BytesIO(content)
            header = json.loads(stream.readline().decode("utf-8", "surrogatepass"))
            if (lang := header["lang"]) != self.lang:
                raise InputError(
                    f"{name} holds counts for the language {lang!r}, not {self.lang!r}"
                )
            for *habit, count in header.get("habits", ()):
                self.habits[Habit(*map(sys.intern, habit))] += count
            # Millions of examples from many shards share far fewer strings.
            strings = np.array([None, *map(sys.intern, header["strings"])], object)
            examples, known = self.examples, self.examples.get
            for size, rows in header["tables"]:
                width = size + (3 if version == 1 else 4)
                # Each cell, and each count, takes a byte or more.
                if size < 0 or not 0 < rows * (width + 1) <= len(content):
                    raise ValueError("a table is larger than the file")
                table = _unpack_table(stream, width, rows)
                for example, count in _examples(*table, size, strings, version):
                    examples[example] = known(example, 0) + count
        except InputError:
            raise
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise _damaged(name, error) from error

    def sort(self) -> None:
        """So that the order of the input cannot change a model."""
        # Stable sorts, the last key first: a tuple of keys for each example would add a
        # third to the memory.
        examples = sorted(self.examples, key=lambda example: _notes(example) or "")
        examples.sort(key=lambda example: example.labels)
        examples.sort(key=lambda example: example.context or "")
        examples.sort(key=lambda example: example.head or "")
        examples.sort(key=lambda example: example.modifiers)
        counts, self.examples = self.examples, Counter()
        for example in examples:
            self.examples[example] = counts[example]


def read_counts(path: StrPath, lang: str) -> Counter[Example]:
    """The examples of a counts file, sorted."""
    counts = CorpusCounts(lang)
    counts.merge(Path(path).read_bytes(), str(path))
    counts.sort()
    return counts.examples


def encode(
    counts: Mapping[Example, int],
    lang: str,
    habits: Mapping[Habit, int] | None = None,
    *,
    small: bool = True,
) -> bytes:
    """The same counts give the same bytes. Without `small`, it is quicker."""
    uses = Counter(chain.from_iterable(map(_cells, counts)))
    strings = sorted(sorted(filter(None, uses)), key=uses.__getitem__, reverse=True)
    index: dict[str | None, int] = {None: 0, "": 0}
    index |= {string: at for at, string in enumerate(strings, 1)}
    by_size = defaultdict(list)
    for example in counts:
        by_size[len(example.modifiers)].append(example)
    tables = sorted(by_size.items())

    header = {
        "lang": lang,
        "tables": [[size, len(examples)] for size, examples in tables],
        "strings": strings,
        "habits": sorted((*habit, n) for habit, n in (habits or {}).items()),
    }
    header_line = json.dumps(header, ensure_ascii=False, separators=(",", ":")) + "\n"
    parts = [header_line.encode("utf-8", "surrogatepass")]
    for _, examples in tables:
        cells = chain.from_iterable(map(_cells, examples))
        indices = np.fromiter(map(index.__getitem__, cells), np.int64)
        times = np.fromiter(map(counts.__getitem__, examples), np.int64)
        parts += _pack_table(indices.reshape(len(examples), -1), times)

    preset = 6 | lzma.PRESET_EXTREME if small else 0
    settings = {"id": lzma.FILTER_LZMA2, "preset": preset, "pb": 0}
    packed = lzma.compress(b"".join(parts), filters=[settings])
    return b"%s%d\n%s" % (_MAGIC, VERSION, packed)


def unpack(data: bytes, name: str) -> tuple[int, bytes]:
    """The version, and the content of the xz stream, whose checksum is good."""
    first, _, packed = data.partition(b"\n")
    digits = first.removeprefix(_MAGIC)
    if not (first.startswith(_MAGIC) and digits.isdigit() and len(digits) < 9):
        raise _damaged(name, "its first line is wrong")
    version = int(digits)
    if version > VERSION:
        raise InputError(
            f"{name} has format version {version}, newer than this release reads "
            f"({VERSION}): upgrade realizer-order"
        )
    unpacker = lzma.LZMADecompressor(lzma.FORMAT_XZ, memlimit=MAX_UNPACKED)
    try:
        content = unpacker.decompress(packed, MAX_UNPACKED + 1)
    except lzma.LZMAError as error:
        raise _damaged(name, error) from error
    if len(content) > MAX_UNPACKED:
        raise InputError(
            f"{name} unpacks to more than the limit of {MAX_UNPACKED:,} bytes"
        )
    if not unpacker.eof or unpacker.unused_data:
        raise _damaged(name, "it does not end where it should")
    return version, content


def _damaged(name: str, cause: object) -> InputError:
    return InputError(f"{name} is damaged, or is no counts file: {cause}")


def _cells(example: Example) -> tuple[str | None, ...]:
    texts = (*example.modifiers, example.head, example.context)
    return (example.labels, *texts, _notes(example))


def _notes(example: Example) -> str | None:
    notes = example.kinds, example.before, example.style
    return None if notes == ((), None, None) else json.dumps(notes)


def _examples(
    columns: Numbers,
    counts: Numbers,
    size: int,
    strings: NDArray[np.object_],
    version: int,
) -> Iterator[tuple[Example, int]]:
    """From a table whose examples have `size` modifiers."""
    modifiers, head, context = slice(1, size + 1), size + 1, size + 2
    if not (counts.all() and columns[modifiers].all()):
        raise ValueError("a count is zero, or a modifier blank")
    for start in range(0, len(counts), _ROWS_AT_A_TIME):
        part = slice(start, start + _ROWS_AT_A_TIME)
        rows = strings[columns[:, part].T].tolist()
        for row, count in zip(rows, counts[part].tolist(), strict=True):
            notes = (
                _read_notes(row[-1], size, version) if version > 1 and row[-1] else ()
            )
            texts = tuple(row[modifiers]), row[head], row[context], row[0] or ""
            yield Example(*texts, *notes), count


@lru_cache(maxsize=4096)
def _read_notes(cell: str, size: int, version: int) -> tuple[Any, ...]:
    """The fields of an `Example` from `kinds` on."""
    notes = json.loads(cell)
    kinds, before, style = notes if version > 2 else (notes, None, None)
    if not isinstance(kinds, list) or len(kinds) not in (0, size):
        raise ValueError("an example lacks a kind for each modifier")
    if not (before is None or is_index(before, size + 1)):
        raise ValueError("an example's head is outside its modifiers")
    return tuple(map(sys.intern, kinds)), before, style and sys.intern(style)


def _pack_table(table: Numbers, counts: Numbers) -> list[bytes]:
    """The rows are sorted, and stored column by column.

    A cell whose row begins like the row above is stored as a step from the cell above,
    so that most numbers are small.
    """
    order = np.lexsort(table.T[::-1])
    like_above = np.arange(len(table)) > 0
    parts: list[bytes] = []
    for column in table[order].T:
        steps = np.diff(column, prepend=0)
        parts += _pack(steps[like_above]), _pack(column[~like_above])
        like_above &= steps == 0
    return [*parts, _pack(counts[order])]


def _unpack_table(stream: io.BytesIO, width: int, rows: int) -> tuple[Numbers, Numbers]:
    """The table, with a row for each of its columns, and the counts."""
    columns = np.zeros((width, rows), np.int64)
    like_above = np.arange(rows) > 0
    for column in columns:
        column[like_above] = _unpack(stream, int(like_above.sum()))
        column[~like_above] = _unpack(stream, int((~like_above).sum()))
        unchanged = column == 0
        # Add up the steps, starting afresh at each cell that was stored whole.
        sums = np.cumsum(column)
        before_run = np.maximum.accumulate(np.where(like_above, 0, sums - column))
        column[:] = sums - before_run
        like_above &= unchanged
    return columns, _unpack(stream, rows)


def _pack(numbers: Numbers) -> bytes:
    """Varints, with all first bytes together, then all second bytes, and so on."""
    planes = []
    while len(numbers):
        more = numbers > _LOW_BITS
        plane = (numbers & _LOW_BITS) | (more << _BITS)
        planes.append(plane.astype(np.uint8).tobytes())
        numbers = numbers[more] >> _BITS
    return b"".join(planes)


def _unpack(stream: io.BytesIO, length: int) -> Numbers:
    numbers = np.zeros(length, np.int64)
    unfinished = np.arange(length)
    for shift in range(0, 63, _BITS):
        data = stream.read(len(unfinished))
        plane = np.frombuffer(data, np.uint8, len(unfinished)).astype(np.int64)
        numbers[unfinished] |= (plane & _LOW_BITS) << shift
        unfinished = unfinished[plane > _LOW_BITS]
        if not len(unfinished):
            return numbers
    raise ValueError("a number is too large")
