"""Have a spaCy pipeline parse a sample of each genre, to teach our tagger. Resumes.

usage: python -m recipes.en_label WORK

Reads WORK/{train,held}/*.txt, and writes WORK/labelled/*.spacy.
"""

import argparse
import random
from pathlib import Path

import spacy
from spacy.tokens import DocBin

from realizer_order.io.files import replacing

TEACHER = "en_core_web_lg"
WORDS_A_FILE = {"train": 300_000, "held": 8_000}


def sample(path: Path, words: int) -> list[str]:
    """Paragraphs drawn at random, until they hold so many words."""
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if line]
    random.Random(0).shuffle(lines)
    chosen = []
    while lines and words > 0:
        chosen.append(lines.pop())
        words -= chosen[-1].count(" ") + 1
    return chosen


def label(work: Path, teacher: str) -> None:
    """Parse the files that are not parsed yet."""
    nlp = spacy.load(teacher, enable=["tok2vec", "tagger", "parser"])
    (work / "labelled").mkdir(exist_ok=True)
    for part, words in WORDS_A_FILE.items():
        for path in sorted((work / part).glob("*.txt")):
            target = work / "labelled" / f"{part}-{path.stem}.spacy"
            if not target.exists():
                docs = nlp.pipe(sample(path, words), batch_size=64)
                with replacing(target) as file:
                    file.write(DocBin(["TAG", "HEAD", "DEP"], docs=docs).to_bytes())


def main() -> None:
    """Label the sample."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--teacher", default=TEACHER, help="a spaCy pipeline")
    args = parser.parse_args()
    label(args.work, args.teacher)


if __name__ == "__main__":
    main()
