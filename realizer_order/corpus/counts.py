"""The counts file, which is also the form of a shard.

After a line with the format's version comes an xz stream: a line of JSON, then the
numbers. The JSON lists the strings, commonest first, and how many examples there are
with each number of modifiers. For each such number there is a table of indices into the
strings (labels, modifiers, head, context), and a column of counts.

Version 2 adds a last column: an example's kinds, as one string of JSON. It is written
only if some example has kinds, so that release 0.1.0 can read all other files.
"""

import io
import json
import lzma
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from realizer_order.corpus.packing import Numbers, pack_table, unpack_table
from realizer_order.errors import InputError
from realizer_order.request import Example

VERSION = 2
MAX_UNPACKED = 2**30
_MAGIC = b"realizer-order counts "
_ROWS_AT_A_TIME = 50_000
#: By version, the columns of a table besides the modifiers.
_OTHER_COLUMNS = {1: 3, 2: 4}


def in_order(counts: Mapping[Example, int]) -> Counter[Example]:
    """The same counts, sorted, so that the order of the input cannot change a model."""
    # Stable sorts, the last key first: a tuple of keys for each example would add a
    # third to the memory.
    examples = sorted(counts, key=lambda example: example.kinds)
    examples.sort(key=lambda example: example.labels)
    examples.sort(key=lambda example: example.context or "")
    examples.sort(key=lambda example: example.head or "")
    examples.sort(key=lambda example: example.modifiers)
    ordered: Counter[Example] = Counter()
    for example in examples:
        ordered[example] = counts[example]
    return ordered


def encode(counts: Mapping[Example, int], lang: str, *, small: bool = True) -> bytes:
    """The same counts give the same bytes. Without `small`, it is quicker."""
    version = 2 if any(example.kinds for example in counts) else 1
    cells_of = _cells_with_kinds if version == 2 else _cells
    uses = Counter(chain.from_iterable(map(cells_of, counts)))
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
    }
    header_line = json.dumps(header, ensure_ascii=False, separators=(",", ":")) + "\n"
    parts = [header_line.encode("utf-8", "surrogatepass")]
    for _, examples in tables:
        cells = chain.from_iterable(map(cells_of, examples))
        indices = np.fromiter(map(index.__getitem__, cells), np.int64)
        times = np.fromiter(map(counts.__getitem__, examples), np.int64)
        parts += pack_table(indices.reshape(len(examples), -1), times)

    preset = 6 | lzma.PRESET_EXTREME if small else 0
    settings = {"id": lzma.FILTER_LZMA2, "preset": preset, "pb": 0}
    packed = lzma.compress(b"".join(parts), filters=[settings])
    return b"%s%d\n%s" % (_MAGIC, version, packed)


def merge(counts: Counter[Example], data: bytes, lang: str, name: str) -> None:
    """Add a counts file or a shard to `counts`."""
    known = counts.get
    for example, count in decode(data, lang, name):
        counts[example] = known(example, 0) + count


def read_counts(path: str | os.PathLike[str], lang: str) -> Counter[Example]:
    """The examples of a counts file, sorted."""
    counts: Counter[Example] = Counter()
    merge(counts, Path(path).read_bytes(), lang, str(path))
    return in_order(counts)


def decode(data: bytes, lang: str, name: str) -> Iterator[tuple[Example, int]]:
    """Each example with its count. `name` is the file's, for errors."""
    try:
        version, content = unpack(data, name)
        stream = io.BytesIO(content)
        header = json.loads(stream.readline().decode("utf-8", "surrogatepass"))
        if header["lang"] != lang:
            raise InputError(
                f"{name} holds counts for the language {header['lang']!r}, not {lang!r}"
            )
        # Millions of examples from many shards share a few hundred thousand strings.
        strings = np.array([None, *map(sys.intern, header["strings"])], object)
        for size, rows in header["tables"]:
            width = size + _OTHER_COLUMNS[version]
            # Each cell, and each count, takes a byte or more.
            if size < 0 or not 0 < rows * (width + 1) <= len(content):
                raise ValueError("a table is larger than the file")
            columns, counts = unpack_table(stream, width, rows)
            yield from _examples(columns, counts, size, strings)
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise _damaged(name, error) from error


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
    return (example.labels, *example.modifiers, example.head, example.context)


def _cells_with_kinds(example: Example) -> tuple[str | None, ...]:
    return (*_cells(example), json.dumps(example.kinds) if example.kinds else None)


def _examples(
    columns: Numbers, counts: Numbers, size: int, strings: NDArray[np.object_]
) -> Iterator[tuple[Example, int]]:
    """From a table whose examples have `size` modifiers."""
    modifiers = slice(1, size + 1)
    head, context, kinds = size + 1, size + 2, size + 3
    has_kinds = len(columns) > kinds
    if not (counts.all() and columns[modifiers].all()):
        raise ValueError("a count is zero, or a modifier blank")
    for start in range(0, len(counts), _ROWS_AT_A_TIME):
        part = slice(start, start + _ROWS_AT_A_TIME)
        rows = strings[columns[:, part].T].tolist()
        for row, count in zip(rows, counts[part].tolist(), strict=True):
            example = Example(
                tuple(row[modifiers]),
                row[head],
                row[context],
                row[0] or "",
                _kinds(row[kinds], size) if has_kinds and row[kinds] else (),
            )
            yield example, count


@lru_cache(maxsize=4096)
def _kinds(cell: str, size: int) -> tuple[str, ...]:
    kinds = json.loads(cell)
    if not isinstance(kinds, list) or len(kinds) != size:
        raise ValueError("an example lacks a kind for each modifier")
    return tuple(map(sys.intern, kinds))
