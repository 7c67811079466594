"""Train the English reader, which finds the modifiers that are out of place. Resumes.

usage: python -m recipes.en_reader WORK WORDNET MODEL

Reads what `en_tag` wrote in WORK, and keeps its own progress there too. Afterwards
`en_weights` must be run.
"""

import argparse
from pathlib import Path

import numpy as np

from realizer_order.kit import dequantise
from realizer_order.kit.reader import Shape
from realizer_order.plugin import Model, pack_words, read_model, unpack_words
from realizer_order_en.tagger.network import ROLES, TAGS
from realizer_order_en.text.features import ROWS, ReaderVocabulary
from recipes import en_usage
from recipes.en_lessons import Lessons
from recipes.reader_training import Plan, train_reader

SHAPE = Shape(rows=ROWS, labels=(len(TAGS), len(ROLES)))
STEPS, SECOND_STEPS = 4000, 3400
#: Besides the manuals, so many sentences of each genre are searched for false alarms.
UNTOUCHED_LINES = 2000
_REPORT_STEPS = 100


def train(
    work: Path, wordnet: Path, pipeline: str, plan: Plan, base: Path | None
) -> Model:
    """The network, with its vocabulary and what the corpora say about each word."""
    usage = en_usage.count_usage(work)
    earlier = read_model(base).arrays if base else None
    if earlier:
        words, vectors = unpack_words(earlier["words"]), dequantise("vectors", earlier)
    else:
        words, vectors = en_usage.word_vectors(usage, pipeline)
    fixed = np.array(en_usage.fixed_words(usage, words))
    capitalised = {word for word in words if usage.share(word, "capital") > 0.5}
    lessons = Lessons(
        work / "tagged" / "train", ReaderVocabulary(words, fixed), capitalised
    )
    arrays = train_reader(
        SHAPE,
        lessons.draw,
        lessons.untouched(UNTOUCHED_LINES),
        plan,
        work=work / "reader",
        vectors=vectors,
        base=earlier,
        progress=_report,
    )
    arrays |= {"words": pack_words(words), "fixed": fixed}
    arrays |= en_usage.usage_arrays(usage, words, wordnet)
    meta = {"shape": SHAPE._asdict()}
    return Model(backend="reader", lang="en", arrays=arrays, meta=meta)


def _report(stage: str, done: int, total: int, loss: float) -> None:
    if done % _REPORT_STEPS == 0 or done == total:
        print(f"{stage} {done}/{total}: loss {loss:.3f}", flush=True)


def main() -> None:
    """Train and save."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("wordnet", type=Path, help="the folder of its database")
    parser.add_argument("model", type=Path)
    parser.add_argument("--vectors", default="en_core_web_lg", help="a spaCy pipeline")
    parser.add_argument("--steps", type=int, nargs=2, default=(STEPS, SECOND_STEPS))
    parser.add_argument("--bfloat16", action="store_true", help="if the CPU has it")
    parser.add_argument(
        "--base", type=Path, help="a reader to go on from, with its words"
    )
    args = parser.parse_args()
    plan = Plan(*args.steps, rate=0.003, bfloat16=args.bfloat16)
    train(args.work, args.wordnet, args.vectors, plan, args.base).save(args.model)


if __name__ == "__main__":
    main()
