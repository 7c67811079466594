"""Count the phrases of each domain, in the tagged text that `en_tag` wrote.

`realizer-order train --counts` finds the same phrases in plain text, but tags it again.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from realizer_order.learning.counts import encode
from realizer_order.plugin import Example
from realizer_order_en.phrases import Sentence, simplex_phrases
from realizer_order_en.tagger.network import Tagged
from realizer_order_en.tagger.tokens import TOKEN
from recipes import en_numerals

#: How the names of each domain's files begin.
DOMAINS = {
    "medical": ("oanc_biomed", "medquad", "clinical"),
    "news": ("news",),
    "fiction": ("fiction",),
    "manuals": ("manuals",),
    "descriptions": ("products", "game", "captions"),
    "general": ("wikipedia", "openstax", "oanc_government", "factbook", "recipes"),
}
#: The files keep no probabilities, and counting needs none.
_NO_PROBABILITIES = np.zeros(0, np.float32)


def read_sentences(path: Path) -> Iterator[Sentence]:
    """A line has a sentence, its tags and its roles."""
    with path.open(encoding="utf-8", newline="\n") as lines:
        for line in lines:
            text, tags, roles = line.removesuffix("\n").split("\t")
            yield TOKEN.findall(text), Tagged(tags, roles, _NO_PROBABILITIES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tagged", type=Path, help="WORK/tagged/train or .../held")
    parser.add_argument("counts", type=Path, help="the folder to write")
    args = parser.parse_args()
    args.counts.mkdir(parents=True, exist_ok=True)
    numerals: Counter[Example] = Counter()
    for domain, beginnings in DOMAINS.items():
        phrases: Counter[Example] = Counter()
        for path in sorted(args.tagged.glob("*.tsv")):
            if path.name.startswith(beginnings):
                phrases.update(simplex_phrases(read_sentences(path)))
                numerals.update(en_numerals.extract(read_sentences(path)))
        if phrases:
            (args.counts / f"en-{domain}.counts").write_bytes(encode(phrases, "en"))
    (args.counts / "numerals.counts").write_bytes(encode(numerals, "en"))


if __name__ == "__main__":
    main()
