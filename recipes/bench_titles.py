"""Makes record rows from product titles whose values are labelled by kind (OA-Mine).

usage: python -m recipes.bench_titles BENCH/en/titles.records.jsonl FILE...

A line of input is laid out as in ExtractGPT, or as in CORPORA/en/typed_titles.jsonl.xz:

    {"input": "Acme Cup", "target_scores": {"Brand": {"Acme": 1}, "Size": {"n/a": 1}}}
    {"title": "Acme Cup", "attributes": {"brand": "Acme"}}

A record has the values in the title's first part, and its head is the words after them,
or else the last of them. --except leaves out the titles that a model learnt from.
"""

import argparse
import json
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from recipes.bench_rows import Row, read_text, write_rows

#: Where the name of a product ends, and its details begin.
_DETAILS = re.compile(r"[,(|\[]| [-–—] | (?:with|for|by) ", re.IGNORECASE)


def read_titles(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """Each title, and the first value of each kind that it has."""
    for line in filter(str.strip, read_text(path).split("\n")):
        row = json.loads(line)
        if "target_scores" not in row:
            yield row["title"], row["attributes"]
            continue
        firsts = {
            kind.lower(): next(iter(values), "n/a")
            for kind, values in row["target_scores"].items()
        }
        yield row["input"], {kind: v for kind, v in firsts.items() if v != "n/a"}


def record(title: str, attributes: dict[str, str]) -> Row | None:
    """None unless two values or more, which do not overlap, are followed by a head."""
    name = _DETAILS.split(title)[0]
    found = []
    for kind, value in attributes.items():
        if match := re.search(rf"(?<!\w){re.escape(value)}(?!\w)", name):
            found.append((match.start(), match.end(), kind))
    found.sort()
    if not found or any(left[1] > right[0] for left, right in pairwise(found)):
        return None
    head = name[found[-1][1] :].strip() or attributes[found.pop()[2]]
    if len(found) < 2 or not head[0].isalpha() or any(map(str.isdigit, head)):
        return None
    return {"attributes": {kind: attributes[kind] for *_, kind in found}, "head": head}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("output", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--except", dest="learnt", type=Path, metavar="FILE")
    args = parser.parse_args()
    learnt = dict(read_titles(args.learnt)) if args.learnt else {}
    records = [
        record(title, attributes)
        for path in args.files
        for title, attributes in read_titles(path)
        if title not in learnt
    ]
    write_rows(args.output, filter(None, records), distinct=["attributes", "head"])


if __name__ == "__main__":
    main()
