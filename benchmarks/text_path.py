"""How `reorder` grows with a text's length, and what the spaCy component adds.

usage: python -m benchmarks.text_path CORPORA [--size 1.0]

Every row has a process of its own, so that none finds a cache filled by another, and
the component's settings all get the same texts. The pipeline and the component take
turns on each block of texts, so that both meet the same load. Times are CPU times.
"""

import argparse
import lzma
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, zip_longest
from pathlib import Path
from time import process_time

from benchmarks.processes import call
from benchmarks.starts import peak_megabytes
from benchmarks.tables import Cell, print_table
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
#: A sentence that needs an edit, and so loads all that an edit needs.
FIRST_SENTENCE = {"en": "She bought a wooden old table.", "ja": "テニスを太郎はした。"}
#: The characters of the two texts that `reorder` is timed on.
LENGTHS = {"en": [300_000, 3_000_000], "ja": [10_000, 100_000]}
#: Each pipeline's language, and how many characters a setting is timed on.
PIPELINES = {"en_core_web_sm": ("en", 100_000), "ja_ginza": ("ja", 10_000)}
SETTINGS = {
    "With `verify` off": {"verify": False},
    "By default": {},
    "With `rewrite`": {"rewrite": True},
}
BLOCK = 64


def take(corpora: str, lang: str, characters: int) -> list[str]:
    """Lines from each of the language's files in turn, up to so many characters."""
    taken = []
    with ExitStack() as stack:
        files = [
            stack.enter_context(lzma.open(Path(corpora, name), "rt", encoding="utf-8"))
            for name in FILES[lang]
        ]
        lines = chain.from_iterable(zip_longest(*files, fillvalue=""))
        for line in filter(None, map(str.strip, lines)):
            taken.append(line)
            characters -= len(line) + 1
            if characters <= 0:
                return taken
    raise SystemExit(f"{corpora} has too little text in {lang}/: lower --size")


def reorder_once(corpora: str, lang: str, characters: int) -> tuple[float, float]:
    """The seconds, and the megabytes by which the peak memory grew."""
    text = "\n".join(take(corpora, lang, characters))
    orderer = Orderer(lang)
    orderer.reorder(FIRST_SENTENCE[lang])
    before, start = peak_megabytes(), process_time()
    orderer.reorder(text)
    return process_time() - start, peak_megabytes() - before


def overhead(
    corpora: str, pipeline: str, characters: int, config: dict[str, bool]
) -> tuple[float, int]:
    """The component's time as a share of the pipeline's, and its number of edits."""
    import spacy

    lang, _ = PIPELINES[pipeline]
    nlp = spacy.load(pipeline)
    component = nlp.create_pipe("modifier_order", config=config)
    component(nlp(FIRST_SENTENCE[lang]))
    own, added, edits = 0.0, 0.0, 0
    for block in spacy.util.minibatch(take(corpora, lang, characters), BLOCK):
        start = process_time()
        docs = list(nlp.pipe(block))
        parsed = process_time()
        edits += sum(len(component(doc)._.modifier_edits) for doc in docs)
        own += parsed - start
        added += process_time() - parsed
    return added / own, edits


def growth_rows(corpora: Path, size: float) -> Iterator[list[Cell]]:
    """A row for each language and length."""
    for lang, lengths in LENGTHS.items():
        for characters in (round(size * length) for length in lengths):
            seconds, megabytes = call(reorder_once, corpora, lang, characters)
            speed = round(characters / seconds)
            yield [f"`{lang}`", characters, seconds, speed, megabytes]


def overhead_rows(corpora: Path, size: float) -> Iterator[list[Cell]]:
    """A row for each pipeline."""
    for pipeline, (_, length) in PIPELINES.items():
        characters = round(size * length)
        runs = [
            call(overhead, corpora, pipeline, characters, config)
            for config in SETTINGS.values()
        ]
        cells = [f"{share:.0%} ({edits})" for share, edits in runs]
        yield [f"`{pipeline}`", characters, *cells]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpora", type=Path, help="the folder that holds en/ and ja/")
    parser.add_argument(
        "--size", type=float, default=1.0, help="a share of the full size, such as 0.1"
    )
    args = parser.parse_args()
    header = ["Language", "Characters", "Seconds", "Characters a second"]
    header.append("Added memory, MB")
    print_table("`reorder`", header, growth_rows(args.corpora, args.size))
    title = "Time that the component adds to a pipeline (and its edits)"
    header = ["Pipeline", "Characters", *SETTINGS]
    print_table(title, header, overhead_rows(args.corpora, args.size))


if __name__ == "__main__":
    main()
