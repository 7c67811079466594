"""Parse the French, Spanish and Portuguese corpora with spaCy, into CoNLL-U. Resumes.

usage: python -m recipes.romance_parse CORPORA TREES

Reads CORPORA/LANG/NAME.txt.xz, and writes TREES/LANG/NAME-000.conllu and so on. The
pipelines only label the text: none of their weights or vectors reaches our models.
"""

import argparse
import lzma
from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.tokens import Span

from realizer_order.io.files import replacing

LANGUAGES = ("fr", "es", "pt")
SHARD_LINES = 10_000


def conllu(sentence: Span) -> Iterator[str]:
    """The lines of one sentence. The pipelines' lemmas are slow, and are left out."""
    for token in sentence:
        head = 0 if token.head == token else token.head.i - sentence.start + 1
        fields = [
            token.i - sentence.start + 1,
            token.text,
            "_",
            token.pos_,
            "_",
            str(token.morph) or "_",
            head,
            token.dep_.lower(),
            "_",
            "_" if token.whitespace_ else "SpaceAfter=No",
        ]
        yield "\t".join(map(str, fields)) + "\n"
    yield "\n"


def parse(corpora: Path, trees: Path, lang: str) -> None:
    """Write the shards of one language that are not there yet."""
    nlp = spacy.load(f"{lang}_core_news_md", exclude=["ner", "lemmatizer"])
    (trees / lang).mkdir(parents=True, exist_ok=True)
    for corpus in sorted((corpora / lang).glob("*.txt.xz")):
        with lzma.open(corpus, "rt", encoding="utf-8") as file:
            # Stock sentences repeat, so each counts once.
            lines = [*filter(None, dict.fromkeys(" ".join(x.split()) for x in file))]
        name = corpus.name.removesuffix(".txt.xz")
        for number, first in enumerate(range(0, len(lines), SHARD_LINES)):
            shard = trees / lang / f"{name}-{number:03}.conllu"
            if shard.exists():
                continue
            with replacing(shard) as output:
                for doc in nlp.pipe(lines[first : first + SHARD_LINES], batch_size=64):
                    for sentence in doc.sents:
                        output.write("".join(conllu(sentence)).encode())
            print(shard, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("trees", type=Path)
    args = parser.parse_args()
    for lang in LANGUAGES:
        parse(args.corpora, args.trees, lang)


if __name__ == "__main__":
    main()
