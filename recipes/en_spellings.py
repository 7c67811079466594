"""Learn which words the corpora write with inner capitals, and which with none."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from realizer_order.kit import hash_text
from realizer_order.learning.counts import read_counts
from realizer_order.plugin import Model, pack_words
from realizer_order_en.ranker.fitting import texts_of
from realizer_order_en.wording.capitals import VERSION

#: A word's usual spelling is in this many phrases, and in this share of its phrases.
MIN_PHRASES, USUAL = 5, 0.85
#: Two domains are full of symbols that look like words ("ACE", "NULL"), and much of the
#: third is all in lower case.
UNRELIABLE = ("en-medical.counts", "en-manuals.counts", "en-descriptions.counts")


def capitals(texts: Mapping[str, int]) -> Model:
    """The words that have inner capitals, and the hashes of those that have none."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for text, count in texts.items():
        for word in text.split():
            if word.isalnum() and word.isascii() and not word.isdigit():
                # A first capital may be that of a sentence or a name.
                plain = word[1:] == word[1:].lower()
                spellings[word.lower()][word.lower() if plain else word] += count
    special, ordinary = [], set()
    for word, seen in spellings.items():
        ((usual, count),) = seen.most_common(1)
        if count < max(MIN_PHRASES, USUAL * seen.total()):
            continue
        if usual == word:
            ordinary.add(hash_text(word))
        else:
            special.append(usual)
    arrays = {
        "spellings": pack_words(sorted(special)),
        "ordinary": np.array(sorted(ordinary), np.uint32),
    }
    return Model(backend="capitals", lang="en", version=VERSION, arrays=arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", type=Path, help="the folder that en_count wrote")
    parser.add_argument("model", type=Path, help="the model of capitals to write")
    args = parser.parse_args()
    texts: Counter[str] = Counter()
    for path in sorted(args.counts.glob("en-*.counts")):
        examples = read_counts(path, "en")
        if path.name not in UNRELIABLE:
            texts += texts_of(examples)
    capitals(texts).save(args.model)


if __name__ == "__main__":
    main()
