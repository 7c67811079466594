"""Learn which nouns name a material, from phrases such as "made of oak"."""

import argparse
import re
import textwrap
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

HEADER = """\
# Words that the training corpora show after "made of" and the like.
# Made by recipes/en_materials.py.
"""
#: A material is in so many of those phrases, and in this share of its sightings.
MIN_PHRASES, MIN_SHARE = 2, 0.002
_PLURAL = re.compile("[^sa]s$")
_MADE_OF = re.compile(
    r"\b(?:made|built|carved|constructed|woven|forged|fashioned) (?:out of|of|from) "
    r"(?:[a-z-]+ )??([a-z]+)(?=[.,;]| (?:and|or|with)\b)"
)


def materials(texts: Iterable[str]) -> list[str]:
    """In alphabetical order. Plurals, which are things and no stuff, are left out."""
    phrases, sightings = Counter[str](), Counter[str]()
    for text in texts:
        phrases.update(_MADE_OF.findall(text))
        sightings.update(re.findall("[a-z]+", text.lower()))
    return sorted(
        word
        for word, count in phrases.items()
        if count >= max(MIN_PHRASES, MIN_SHARE * sightings[word])
        and not _PLURAL.search(word)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="WORK/train")
    parser.add_argument("materials", type=Path, help="the word list to write")
    args = parser.parse_args()
    texts = (path.read_text(encoding="utf-8") for path in args.text.glob("*.txt"))
    body = textwrap.fill(" ".join(materials(texts)), 88)
    args.materials.write_text(f"{HEADER}{body}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
