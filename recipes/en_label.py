"""Have a spaCy pipeline parse a sample of each genre, as training text for our tagger.

Resumes.

usage: en_label.py WORK    reads WORK/train and WORK/held, writes WORK/labelled/*.spacy
"""

import random
import sys
from pathlib import Path

import spacy
from spacy.tokens import DocBin

TEACHER = "en_core_web_lg"
WORDS_A_FILE = {"train": 300_000, "held": 8_000}


def sample(path: Path, words: int) -> list[str]:
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if line]
    random.Random(0).shuffle(lines)
    chosen = []
    while lines and words > 0:
        chosen.append(lines.pop())
        words -= chosen[-1].count(" ") + 1
    return chosen


def label(work: Path) -> None:
    nlp = spacy.load(TEACHER, enable=["tok2vec", "tagger", "parser"])
    (work / "labelled").mkdir(exist_ok=True)
    for part, words in WORDS_A_FILE.items():
        for path in sorted((work / part).glob("*.txt")):
            target = work / "labelled" / f"{part}-{path.stem}.spacy"
            if not target.exists():
                docs = nlp.pipe(sample(path, words), batch_size=64)
                DocBin(["TAG", "HEAD", "DEP"], docs=docs).to_disk(
                    target.with_suffix(".part")
                )
                target.with_suffix(".part").rename(target)


if __name__ == "__main__":
    label(Path(sys.argv[1]))
