"""Edits made to English text that people wrote, and the calibration of the default
backend on its phrases.

usage: en_harm.py FOLDER [--show]    FOLDER holds the held-back text that recipes/en_split.py wrote
"""

import argparse
from pathlib import Path

from realizer_order import Orderer, evaluate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--show", action="store_true", help="print each edit")
    args = parser.parse_args()
    orderer = Orderer()
    words = edits = 0
    for path in sorted(args.folder.glob("*.txt")):
        text = path.read_text(encoding="utf-8")
        found = orderer.edits(text)
        words, edits = words + len(text.split()), edits + len(found)
        for edit in found if args.show else ():
            left, right = (
                text[max(edit.start - 40, 0) : edit.start],
                text[edit.end : edit.end + 25],
            )
            print(
                f"{edit.confidence:.3f}",
                " ".join(f"{left}[{edit.before} -> {edit.after}]{right}".split()),
            )
    print(f"{edits} edits in {words:,} words: {10_000 * edits / words:.2f} in 10,000")
    if not args.show:
        print(evaluate(args.folder))


if __name__ == "__main__":
    main()
