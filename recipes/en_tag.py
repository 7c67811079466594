"""Tag every sentence of the split corpora with the shipped tagger. Resumes.

usage: python -m recipes.en_tag WORK

Reads WORK/{train,held}/*.txt, and writes WORK/tagged/{train,held}/*.tsv. A line has a
sentence, its tags and its roles, with a letter for each token.
"""

import argparse
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from realizer_order.io.files import replacing
from realizer_order_en.phrases import tag
from realizer_order_en.tagger.tokens import TOKEN, sentences

BATCH = 1000


def tagged_lines(text: str) -> Iterator[str]:
    """A line for each sentence of a text that has a paragraph on each line."""
    remaining = (
        " ".join(sentence.split())
        for paragraph in text.split("\n")
        for sentence in sentences(paragraph.strip())
    )
    while batch := list(islice(remaining, BATCH)):
        results = tag([TOKEN.findall(sentence) for sentence in batch])
        for sentence, tagged in zip(batch, results, strict=True):
            yield f"{sentence}\t{tagged.tags}\t{tagged.roles}\n"


def read_tagged(path: Path) -> list[str]:
    """The lines of a file that this recipe wrote."""
    return path.read_text(encoding="utf-8").split("\n")[:-1]


def main() -> None:
    """Tag the files that are not tagged yet."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    work = parser.parse_args().work
    for part in "train", "held":
        (work / "tagged" / part).mkdir(parents=True, exist_ok=True)
        for source in sorted((work / part).glob("*.txt")):
            target = work / "tagged" / part / f"{source.stem}.tsv"
            if not target.exists():
                lines = tagged_lines(source.read_text(encoding="utf-8"))
                with replacing(target) as file:
                    file.writelines(line.encode() for line in lines)


if __name__ == "__main__":
    main()
