"""A sentence for each product in a CSV file. A row is a record as it stands: its
columns are the kinds, and its empty cells are left out.

usage: product_descriptions.py [FILE]

To write the phrases into the file itself, use `realizer-order describe`.
"""

import csv
import sys
from collections.abc import Iterator
from pathlib import Path

from realizer_order import realize

SAMPLE = Path(__file__).parent / "data/products.csv"


def read_records(path: Path) -> Iterator[dict[str, str]]:
    """Each row that is not blank, by its columns' names."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        delimiter = max(",;\t", key=file.readline().count)
        file.seek(0)
        reader = csv.reader(file, delimiter=delimiter, strict=True)
        kinds = [name.strip().lower() for name in next(reader, [])]
        if "product" not in kinds:
            raise ValueError("the first row names the columns, and one must be product")
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells[len(kinds) :]):
                raise ValueError(
                    f"line {reader.line_num} has more cells than the header"
                )
            if any(cells):
                yield dict(zip(kinds, cells, strict=False))


def sentence(record: dict[str, str]) -> str:
    """The product with its attributes, in order and with their commas."""
    attributes = {kind: value for kind, value in record.items() if kind != "product"}
    phrase = realize(attributes, record.get("product"), determiner="a", style="prose")
    return f"{phrase[0].upper()}{phrase[1:]}."


if __name__ == "__main__":
    source = Path(sys.argv[1]) if sys.argv[1:] else SAMPLE
    try:
        sentences = [sentence(record) for record in read_records(source)]
    except (OSError, ValueError, csv.Error) as error:
        sys.exit(f"{source}: {error}")
    print(*sentences, sep="\n")
