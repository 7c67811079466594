"""Parses raw text with GiNZA into order rows.

usage: python -m recipes.ja_parse CORPORA/ja/raw/NAME.txt.xz PARSED/NAME.jsonl.xz [--lines N]
"""

import argparse
import json
import lzma
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from realizer_order.plugin import Example
from realizer_order_ja.parsing import extract


def write(rows: Iterable[Example], path: Path) -> None:
    with lzma.open(path, "wt", encoding="utf-8", preset=1) as file:
        for row in rows:
            if not row.labels:
                print(
                    json.dumps(
                        {"modifiers": row.modifiers, "head": row.head},
                        ensure_ascii=False,
                    ),
                    file=file,
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("raw", type=Path)
    parser.add_argument("rows", type=Path)
    parser.add_argument("--lines", type=int)
    args = parser.parse_args()
    with lzma.open(args.raw, "rt", encoding="utf-8") as file:
        write(extract(islice(file, args.lines)), args.rows)


if __name__ == "__main__":
    main()
