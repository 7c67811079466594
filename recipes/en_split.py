"""Split the English corpora into training text and about a million held-back words."""

import argparse
import html
import lzma
from pathlib import Path

from realizer_order_en.tagger.tokens import sentences

# Whole runs of paragraphs are held back, so that a held-back phrase is seldom repeated
# next door.
BLOCK_CHARACTERS = 8_000
ONE_BLOCK_IN = 48


def split(corpus: Path, work: Path) -> None:
    """Write one corpus to WORK/train and WORK/held."""
    parts: dict[str, list[str]] = {"train": [], "held": []}
    position, seen = 0, set()
    with lzma.open(corpus, "rt", encoding="utf-8") as lines:
        for line in dict.fromkeys(lines):
            held = position // BLOCK_CHARACTERS % ONE_BLOCK_IN == ONE_BLOCK_IN // 2
            # Stock sentences repeat, so each counts once.
            fresh = [
                text
                for text in sentences(html.unescape(line).strip())
                if text.strip() not in seen
            ]
            seen.update(text.strip() for text in fresh)
            parts["held" if held else "train"].append("".join(fresh) + "\n\n")
            position += len(line)
    for name, part in parts.items():
        (work / name).mkdir(parents=True, exist_ok=True)
        (work / name / corpus.stem).write_text("".join(part), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="CORPORA/en")
    parser.add_argument("work", type=Path, help="gets the folders train and held")
    args = parser.parse_args()
    for path in sorted(args.corpora.glob("*.txt.xz")):
        split(path, args.work)


if __name__ == "__main__":
    main()
