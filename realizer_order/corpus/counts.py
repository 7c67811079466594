"""The counts file, which is also the form of a shard.

After a line with the format's version comes an xz stream: a line of JSON, then the
numbers. The JSON lists the strings, commonest first, and how many examples there are
with each number of modifiers. For each such number there is a table of indices into the
strings (labels, modifiers, head, context), with sorted rows, and a column of counts. A
cell whose row begins like the row above is stored as a step from the cell above, so
that most numbers are small.
"""

import io
import json
import lzma
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from realizer_order.contracts.language import Example
from realizer_order.errors import InputError

VERSION = 1
MAX_UNPACKED = 2**30
_MAGIC = b"realizer-order counts "
_ROWS_AT_A_TIME = 50_000

_Numbers = NDArray[np.int64]


def in_order(counts: Mapping[Example, int]) -> Counter[Example]:
    """The same counts, sorted, so that a backend cannot tell in which order they were
    gathered."""
    # Stable sorts, the last key first: a tuple of keys for each example would add a
    # third to the memory.
    examples = sorted(counts, key=lambda example: example.labels)
    examples.sort(key=lambda example: example.context or "")
    examples.sort(key=lambda example: example.head or "")
    examples.sort(key=lambda example: example.modifiers)
    ordered: Counter[Example] = Counter()
    for example in examples:
        ordered[example] = counts[example]
    return ordered


def encode(counts: Mapping[Example, int], lang: str, *, small: bool = True) -> bytes:
    """The same counts give the same bytes. Without `small`, it is quicker."""
    uses = Counter(chain.from_iterable(map(_cells, counts)))
    strings = sorted(sorted(filter(None, uses)), key=uses.__getitem__, reverse=True)
    index: dict[str | None, int] = {
        string: at for at, string in enumerate(strings, 1)
    } | {None: 0, "": 0}
    by_size = defaultdict(list)
    for example in counts:
        by_size[len(example.modifiers)].append(example)
    tables = sorted(by_size.items())
    header = {
        "lang": lang,
        "tables": [[size, len(examples)] for size, examples in tables],
        "strings": strings,
    }
    parts = [
        json.dumps(header, ensure_ascii=False, separators=(",", ":")).encode(
            "utf-8", "surrogatepass"
        ),
        b"\n",
    ]
    for _, examples in tables:
        cells = map(index.__getitem__, chain.from_iterable(map(_cells, examples)))
        table = np.fromiter(cells, np.int64).reshape(len(examples), -1)
        order = np.lexsort(table.T[::-1])
        alike = np.arange(len(examples)) > 0
        for column in table[order].T:
            steps = np.diff(column, prepend=0)
            parts += _pack(steps[alike]), _pack(column[~alike])
            alike &= steps == 0
        parts.append(
            _pack(np.fromiter(map(counts.__getitem__, examples), np.int64)[order])
        )
    settings = {
        "id": lzma.FILTER_LZMA2,
        "preset": 6 | lzma.PRESET_EXTREME if small else 0,
        "pb": 0,
    }
    return b"%s%d\n%s" % (
        _MAGIC,
        VERSION,
        lzma.compress(b"".join(parts), filters=[settings]),
    )


def merge(counts: Counter[Example], data: bytes, lang: str, name: str) -> None:
    """Add a counts file or a shard to `counts`."""
    known = counts.get
    for example, count in decode(data, lang, name):
        counts[example] = known(example, 0) + count


def read_counts(path: str | os.PathLike[str], lang: str) -> Counter[Example]:
    counts: Counter[Example] = Counter()
    merge(counts, Path(path).read_bytes(), lang, str(path))
    return in_order(counts)


def decode(data: bytes, lang: str, name: str) -> Iterator[tuple[Example, int]]:
    try:
        content = unpack(data, name)
        stream = io.BytesIO(content)
        header = json.loads(stream.readline().decode("utf-8", "surrogatepass"))
        if header["lang"] != lang:
            raise InputError(
                f"{name} holds counts for the language {header['lang']!r}, not {lang!r}"
            )
        # Millions of examples from many shards share a few hundred thousand strings.
        strings = np.array([None, *map(sys.intern, header["strings"])], object)
        for size, rows in header["tables"]:
            if size < 0 or not 0 < rows * (size + 4) <= len(content):
                raise ValueError("a table is larger than the file")
            yield from _examples(
                _read_table(stream, size + 3, rows), _unpack(stream, rows), strings
            )
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise _damaged(name, error) from error


def unpack(data: bytes, name: str) -> bytes:
    """The content of the xz stream, once its version and checksum are seen to be good."""
    first, _, packed = data.partition(b"\n")
    version = first.removeprefix(_MAGIC)
    if not (first.startswith(_MAGIC) and version.isdigit() and len(version) < 9):
        raise _damaged(name, "its first line is wrong")
    if int(version) > VERSION:
        raise InputError(
            f"{name} has format version {int(version)}, newer than this release reads ({VERSION}): "
            "upgrade realizer-order"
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
    return content


def _damaged(name: str, cause: object) -> InputError:
    return InputError(f"{name} is damaged, or is no counts file: {cause}")


def _cells(example: Example) -> tuple[str | None, ...]:
    return (example.labels, *example.modifiers, example.head, example.context)


def _read_table(stream: io.BytesIO, width: int, rows: int) -> _Numbers:
    table = np.zeros((width, rows), np.int64)
    alike = np.arange(rows) > 0
    for column in table:
        column[alike] = _unpack(stream, int(alike.sum()))
        column[~alike] = _unpack(stream, int((~alike).sum()))
        unchanged = column == 0
        sums = np.cumsum(column)
        column[:] = sums - np.maximum.accumulate(np.where(alike, 0, sums - column))
        alike &= unchanged
    return table


def _examples(
    table: _Numbers, counts: _Numbers, strings: NDArray[np.object_]
) -> Iterator[tuple[Example, int]]:
    if not (counts.all() and table[1:-2].all()):
        raise ValueError("a count is zero, or a modifier blank")
    for start in range(0, len(counts), _ROWS_AT_A_TIME):
        part = slice(start, start + _ROWS_AT_A_TIME)
        for row, count in zip(
            strings[table[:, part].T].tolist(), counts[part].tolist(), strict=True
        ):
            yield Example(tuple(row[1:-2]), row[-2], row[-1], row[0] or ""), count


def _pack(numbers: _Numbers) -> bytes:
    """Varints, but all first bytes together, then all second bytes: like bytes compress
    better side by side."""
    planes = []
    while len(numbers):
        more = numbers > 127
        planes.append((numbers & 127 | more << 7).astype(np.uint8).tobytes())
        numbers = numbers[more] >> 7
    return b"".join(planes)


def _unpack(stream: io.BytesIO, length: int) -> _Numbers:
    numbers = np.zeros(length, np.int64)
    places = np.arange(length)
    for shift in range(0, 63, 7):
        plane = np.frombuffer(stream.read(len(places)), np.uint8, len(places)).astype(
            np.int64
        )
        numbers[places] |= (plane & 127) << shift
        places = places[plane > 127]
        if not len(places):
            return numbers
    raise ValueError("a number is too large")
