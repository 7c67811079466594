"""Train the shipped ranker.

This is `train --from-scratch`, with static vectors, made-up phrases and kinds besides.
"""

import argparse
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from realizer_order.kit import Floats
from realizer_order.learning.counts import read_counts
from realizer_order.plugin import Example, Model, Training
from realizer_order_en.ranker.fitting import Priors, fit
from realizer_order_en.ranker.scorer import load
from recipes import en_kinds, en_numerals
from recipes.en_attributes import PhraseMaker, read_classes
from recipes.en_records import RecordMaker, listed_names, typed_titles
from recipes.en_vectors import static_vectors
from recipes.wordnet import WordNet

MADE_UP = 300_000
#: The text that is most like what generators write weighs more.
STRESSED = "en-descriptions.counts"


def add_sources(parser: argparse.ArgumentParser) -> None:
    """The arguments that `read_sources` and `typed_titles` need."""
    parser.add_argument("counts", type=Path, help="the folder that en_count wrote")
    parser.add_argument("titles", type=Path, help="typed_titles.jsonl.xz")
    parser.add_argument("--vectors", default="en_core_web_lg", help="a spaCy pipeline")


def read_sources(
    args: argparse.Namespace,
) -> tuple[Counter[Example], dict[str, Floats]]:
    """The phrases of all domains, and static vectors for their words and the lists'."""
    examples: Counter[Example] = Counter()
    for path in sorted(args.counts.glob("en-*.counts")):
        examples.update(read_counts(path, "en"))
    listed = [word for words in read_classes().values() for word in words]
    return examples, static_vectors(args.vectors, examples, listed + listed_names())


def with_kinds(
    model: Model,
    examples: Mapping[Example, int],
    vectors: Mapping[str, Floats],
    titles: Path,
) -> Model:
    """The model, and the small network that places kinds with its vectors."""
    ranker, real = load(model), typed_titles(titles)
    names = listed_names() + [kind for record in real for kind in record.kinds]
    described = en_kinds.describe_words(ranker, examples, vectors, names)
    made_up = list(RecordMaker().make(en_kinds.MADE_UP))
    arrays = en_kinds.fit_kinds(ranker, described, real, made_up)
    return replace(model, arrays={**model.arrays, **arrays})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_sources(parser)
    parser.add_argument("wordnet", type=Path, help="the folder of WordNet's database")
    parser.add_argument("model", type=Path, help="the file to write")
    args = parser.parse_args()
    examples, vectors = read_sources(args)
    phrases = PhraseMaker(WordNet(args.wordnet), examples, vectors).make(MADE_UP)
    phrases += en_numerals.pairs(read_counts(args.counts / "numerals.counts", "en"))
    priors = Priors(vectors, phrases, read_counts(args.counts / STRESSED, "en"))
    model = fit(Training(lang="en", examples=examples), priors)
    with_kinds(model, examples, vectors, args.titles).save(args.model, compress=False)


if __name__ == "__main__":
    main()
