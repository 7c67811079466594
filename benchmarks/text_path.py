"""What the component adds to a spaCy pipeline, and how `reorder` grows with the length
of a text.

The pipeline and the component take turns on each block of texts, so that both meet the
same load. Each setting gets texts of its own, so that none finds a cache filled by
another. Times are CPU times.
"""

import argparse
import lzma
import resource
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from itertools import chain, islice, zip_longest
from pathlib import Path
from time import process_time

from hosts import print_table

from realizer_order import Orderer

FILES = {
    "en": [
        "en/news_wikinews.txt.xz",
        "en/fiction_litbank.txt.xz",
        "en/captions_iiw.txt.xz",
        "en/medquad.txt.xz",
    ],
    "ja": ["ja/raw/wikinews.txt.xz", "ja/raw/wikipedia.txt.xz", "ja/raw/chat.txt.xz"],
}
#: Each pipeline's language, and how many characters a setting is timed on.
PIPELINES = {"en_core_web_sm": ("en", 200_000), "ja_ginza": ("ja", 20_000)}
SETTINGS = {
    "verify off": {"verify": False},
    "default": {},
    "rewrite": {"rewrite": True},
}
BLOCK = 64


def lines(corpora: Path, lang: str) -> Iterator[str]:
    """From each file in turn."""
    with ExitStack() as stack:
        files = [
            stack.enter_context(lzma.open(corpora / name, "rt", encoding="utf-8"))
            for name in FILES[lang]
        ]
        yield from filter(
            None, map(str.strip, chain.from_iterable(zip_longest(*files, fillvalue="")))
        )


def take(texts: Iterator[str], characters: float) -> list[str]:
    taken = []
    while characters > 0:
        taken.append(next(texts))
        characters -= len(taken[-1]) + 1
    return taken


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e3
    )


def reorder_once(corpora: Path, megabytes: float) -> tuple[float, float]:
    """The time, and the growth of the peak memory from before the text was read."""
    orderer = Orderer()
    orderer.reorder("She bought a wooden old table.")
    before = peak_megabytes()
    text = "\n".join(take(lines(corpora, "en"), megabytes * 1e6))
    start = process_time()
    orderer.reorder(text)
    return process_time() - start, peak_megabytes() - before


def growth(corpora: Path, megabytes: float) -> list[str]:
    with ProcessPoolExecutor(1) as fresh:
        seconds, memory = fresh.submit(reorder_once, corpora, megabytes).result()
    return [
        f"{megabytes:g} MB",
        *(
            f"{value / per:.2f}"
            for value in (seconds, memory)
            for per in (1, megabytes)
        ),
    ]


def overhead(corpora: Path, pipeline: str, size: float) -> Iterator[list[str]]:
    import spacy

    lang, characters = PIPELINES[pipeline]
    nlp, source = spacy.load(pipeline), lines(corpora, lang)
    for setting, config in SETTINGS.items():
        component = nlp.create_pipe("modifier_order", config=config)
        for doc in nlp.pipe(islice(source, BLOCK)):
            component(doc)
        texts = take(source, characters * size)
        own = added = edits = 0
        for block in spacy.util.minibatch(texts, BLOCK):
            start = process_time()
            docs = list(nlp.pipe(block))
            parsed = process_time()
            edits += sum(len(component(doc)._.modifier_edits) for doc in docs)
            own, added = own + parsed - start, added + process_time() - parsed
        yield [
            pipeline,
            setting,
            str(len(texts)),
            str(edits),
            f"{own:.1f}",
            f"{added / own:.1%}",
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds en/ and ja/")
    parser.add_argument(
        "--size", type=float, default=1.0, help="a share of the full size, such as 0.1"
    )
    arguments = parser.parse_args()
    # First, because a child process inherits its parent's peak memory.
    rows = [
        growth(arguments.corpora, megabytes * arguments.size) for megabytes in (1, 10)
    ]
    print_table(
        "reorder on English",
        ["Text", "Seconds", "a MB", "Added memory, MB", "a MB"],
        rows,
    )
    rows = [
        row
        for pipeline in PIPELINES
        for row in overhead(arguments.corpora, pipeline, arguments.size)
    ]
    print_table(
        "The component",
        ["Pipeline", "Setting", "Texts", "Edits", "Pipeline's seconds", "Time added"],
        rows,
    )


if __name__ == "__main__":
    main()
