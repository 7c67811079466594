"""Split the English corpora into training text and about a million held-back words.

usage: en_split.py CORPORA WORK    writes WORK/train/*.txt and WORK/held/*.txt
"""

import html
import lzma
import sys
from pathlib import Path

from realizer_order_en.tagger.tokens import sentences

# Whole runs of paragraphs are held back, so that a held-back phrase is seldom repeated
# next door.
BLOCK_CHARACTERS = 8_000
ONE_BLOCK_IN = 48


def split(corpus: Path, work: Path) -> None:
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


if __name__ == "__main__":
    for path in sorted(Path(sys.argv[1]).glob("*.txt.xz")):
        split(path, Path(sys.argv[2]))
