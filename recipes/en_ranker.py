"""Train the shipped ranker.

This is `train --from-scratch`, with more knowledge besides:

- for each word, a static vector, a language model's state, and its classes;
- phrases that are never counted: the corpora's pairs with a number, product titles, and
  the model-labelled ones of en_phrases.txt;
- the place of each class, and the roles of kinds.
"""

import argparse
from collections import Counter
from pathlib import Path

from realizer_order.learning.counts import read_counts
from realizer_order.plugin import Example, Training
from realizer_order_en.lexicon import entries
from realizer_order_en.ranker.fitting import Priors, fit
from recipes import en_classes, en_kinds, en_numerals, en_states
from recipes.en_vectors import static_vectors

#: The text that is most like what generators write weighs more.
STRESSED = "en-descriptions.counts"
#: A model-labelled phrase, and a product title, weigh as if seen so many times.
LABELLED, TITLE = 100, 4


def read_phrases(path: Path) -> list[Example]:
    """The phrases of a file like en_phrases.txt."""
    lines = path.read_text(encoding="utf-8").splitlines()
    rows = (
        [word.replace("_", " ") for word in line.split()]
        for line in lines
        if line and not line.startswith("#")
    )
    return [Example(tuple(modifiers), head) for *modifiers, head in rows]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("counts", type=Path, help="the folder that en_count wrote")
    parser.add_argument("titles", type=Path, help="typed_titles.jsonl.xz")
    parser.add_argument("work", type=Path, help="a folder from which a run resumes")
    parser.add_argument("model", type=Path, help="the file to write")
    parser.add_argument("--vectors", default="en_core_web_lg", help="a spaCy pipeline")
    parser.add_argument("--teacher", default=en_states.MODEL, help="a language model")
    args = parser.parse_args()
    examples: Counter[Example] = Counter()
    for path in sorted(args.counts.glob("en-*.counts")):
        examples.update(read_counts(path, "en"))

    vectors = static_vectors(args.vectors, examples, list(entries()))
    vectors = en_states.with_states(vectors, examples, args.teacher, args.work)
    shares = en_classes.class_shares(vectors, en_classes.listed_shares())
    vectors = en_classes.with_shares(vectors, shares)

    titles = en_kinds.typed_titles(args.titles)
    labelled = read_phrases(Path(__file__).with_name("en_phrases.txt"))
    phrases = en_numerals.pairs(read_counts(args.counts / "numerals.counts", "en"))
    phrases.update({Example(title.modifiers, None): TITLE for title in titles})
    labelled += [Example(phrase.modifiers, None) for phrase in labelled]
    phrases.update(dict.fromkeys(labelled, LABELLED))

    priors = Priors(vectors, phrases, read_counts(args.counts / STRESSED, "en"))
    model = fit(Training(lang="en", examples=examples, work=args.work), priors)
    model = en_kinds.with_kinds(en_classes.with_places(model, shares), titles)
    model.save(args.model, compress=False)


if __name__ == "__main__":
    main()
