"""Product descriptions from a CSV file: a `product` column, and any others as
attributes, which may be empty.

usage: product_descriptions.py [FILE]
"""

import csv
import sys
from collections.abc import Iterator
from pathlib import Path

from realizer_order import Orderer


def read_products(path: Path) -> Iterator[tuple[int, list[str], str]]:
    """Each product's line, attributes and name."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        lines = file.readlines()
        reader = csv.reader(
            lines, delimiter=max(",;\t", key="".join(lines[:1]).count), strict=True
        )
        rows = (
            cells
            for row in reader
            if any(cells := [" ".join(cell.split()) for cell in row])
        )
        header = [name.lower() for name in next(rows, [])]
        if header.count("product") != 1:
            raise ValueError(
                "the first row must name the columns, and one must be product"
            )
        for row in rows:
            if (
                len(row) < len(header)
                or any(row[len(header) :])
                or not (name := row.pop(header.index("product")))
            ):
                raise ValueError(
                    f"line {reader.line_num} needs {len(header)} cells, and a product"
                )
            yield reader.line_num, [cell for cell in row if cell], name


def describe(path: Path) -> Iterator[str]:
    orderer = Orderer()
    for line, attributes, name in read_products(path):
        try:
            phrase = orderer.realize(attributes, name, determiner="a")
        except ValueError as error:
            raise ValueError(f"line {line}: {error}") from error
        yield f"{phrase[0].upper()}{phrase[1:]}."


if __name__ == "__main__":
    source = (
        Path(sys.argv[1])
        if sys.argv[1:]
        else Path(__file__).parent / "data/products.csv"
    )
    try:
        descriptions = list(describe(source))
    except (OSError, ValueError, csv.Error) as error:
        sys.exit(f"{source}: {error}")
    for description in descriptions:
        print(description)
