"""A table of whole numbers with a count for each row, as bytes that compress well.

The rows are sorted, and stored column by column. A cell whose row begins like the row
above is stored as a step from the cell above, so that most numbers are small.
"""

import io

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]

# A varint's byte holds seven bits of the number, and a bit that says more follow.
_BITS = 7
_LOW_BITS = 0x7F


def pack_table(table: Numbers, counts: Numbers) -> list[bytes]:
    """`table` has a row for each count."""
    order = np.lexsort(table.T[::-1])
    like_above = np.arange(len(table)) > 0
    parts: list[bytes] = []
    for column in table[order].T:
        steps = np.diff(column, prepend=0)
        parts += _pack(steps[like_above]), _pack(column[~like_above])
        like_above &= steps == 0
    return [*parts, _pack(counts[order])]


def unpack_table(stream: io.BytesIO, width: int, rows: int) -> tuple[Numbers, Numbers]:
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
