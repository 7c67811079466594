"""Train the English reader, which finds the modifiers that are out of place. Resumes.

usage: python -m recipes.en_reader WORK MODEL

Reads what `en_tag` wrote in WORK, and keeps its own progress there too. Afterwards
`en_thresholds` must be run.
"""

import argparse
from pathlib import Path

import numpy as np

from realizer_order.kit.reader import Plan, Shape, train_reader
from realizer_order.plugin import Model, pack_words
from realizer_order_en.tagger.network import ROLES, TAGS
from realizer_order_en.text.features import ROWS, Vocabulary
from recipes import en_usage
from recipes.en_attributes import read_classes
from recipes.en_lessons import Lessons

SHAPE = Shape(rows=ROWS, labels=(len(TAGS), len(ROLES)))
STEPS, SECOND_STEPS = 4000, 3400
#: Besides the manuals, so many sentences of each genre are searched for false alarms.
UNTOUCHED_LINES = 1500
_REPORT_STEPS = 100


def train(work: Path, pipeline: str, plan: Plan) -> Model:
    """The network, with its vocabulary and what the corpora say about each word."""
    usage = en_usage.count_usage(work)
    words, vectors = en_usage.word_vectors(usage, pipeline)
    fixed = np.array(en_usage.fixed_words(usage, words))
    capitalised = {word for word in words if usage.share(word, "capital") > 0.5}
    lessons = Lessons(
        work / "tagged" / "train", Vocabulary(words, fixed), read_classes(), capitalised
    )
    arrays = train_reader(
        SHAPE,
        lessons.draw,
        lessons.untouched(UNTOUCHED_LINES),
        plan,
        work=work / "reader",
        vectors=vectors,
        progress=_report,
    )
    arrays |= {"words": pack_words(words), "fixed": fixed}
    arrays |= en_usage.lexicon_arrays(usage, words)
    meta = {"shape": SHAPE._asdict()}
    return Model(backend="reader", lang="en", arrays=arrays, meta=meta)


def _report(stage: str, done: int, total: int, loss: float) -> None:
    if done % _REPORT_STEPS == 0 or done == total:
        print(f"{stage} {done}/{total}: loss {loss:.3f}", flush=True)


def main() -> None:
    """Train and save."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("model", type=Path)
    parser.add_argument("--vectors", default="en_core_web_lg", help="a spaCy pipeline")
    parser.add_argument("--steps", type=int, nargs=2, default=(STEPS, SECOND_STEPS))
    parser.add_argument("--bfloat16", action="store_true", help="if the CPU has it")
    args = parser.parse_args()
    plan = Plan(*args.steps, bfloat16=args.bfloat16)
    train(args.work, args.vectors, plan).save(args.model)


if __name__ == "__main__":
    main()
