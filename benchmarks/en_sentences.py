"""What `reorder` mends and harms in the sentences of en_sentences.toml.

usage: python -m benchmarks.en_sentences [--judge]
"""

import argparse
import re
import tomllib
from itertools import product
from pathlib import Path

from benchmarks.tables import Cell, print_table
from realizer_order import Orderer

_PARTS = re.compile(r"\[(.*)\|(.*)\]")


def _plain(text: str) -> str:
    return re.sub(r"\ban\b", "a", text.lower())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--judge", action="store_true")
    orderer = Orderer(judge=parser.parse_args().judge)
    sets = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    parts = (sets["items"][part].split() for part in ("prefixes", "bases"))
    names = [" ".join(name).replace("_", " ") for name in product(*parts)]
    right = {
        "Faults": {
            _PARTS.sub(r"\1 \2", line): _PARTS.sub(r"\2 \1", line)
            for line in sets["faults"].splitlines()
        },
        "Tricky but correct": {line: line for line in sets["correct"].splitlines()},
        "Item names": {name: name for name in names},
    }
    rows: list[list[Cell]] = []
    for name, expected in right.items():
        changed = {old: new for old in expected if (new := orderer.reorder(old)) != old}
        wrong = [
            new for old, new in changed.items() if _plain(new) != _plain(expected[old])
        ]
        print(*(f"harmed: {text}\n" for text in wrong), sep="", end="")
        rows.append([name, len(expected), len(changed) - len(wrong), len(wrong)])
    print_table("Model-labelled sentences", ["Set", "Rows", "Mended", "Harmed"], rows)


if __name__ == "__main__":
    main()
