"""Learns the two word lists of the text path from order rows: idioms, and predicates
that take no を.

usage: python -m recipes.ja_usage CORPORA/ja PARSED plugins/realizer_order_ja/text
"""

import argparse
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from realizer_order.plugin import Example
from realizer_order_ja.phrase import describe
from recipes.ja_corpus import gold, read

SOURCE = "# Learnt by recipes/ja_usage.py from the corpora that ja-neural.md credits.\n"


def write_lists(rows: Iterable[Example], folder: Path) -> None:
    heads, objects, phrases, together, adjacent = (Counter[str]() for _ in range(5))
    for row in rows:
        head, modifiers = (
            describe(row.head or ""),
            [describe(text) for text in row.modifiers],
        )
        if head.voice or head.word == "":
            continue
        heads[head.word] += 1
        objects[head.word] += any(modifier.type == "を" for modifier in modifiers)
        for modifier in modifiers:
            if (
                modifier.tail in ("が", "を", "に", "と")
                and modifier.bunsetsu == "1"
                and modifier.part_of_speech == "名詞"
            ):
                phrase = f"{modifier.word} {modifier.tail}"
                phrases[phrase] += 1
                together[f"{phrase} {head.word}"] += 1
                adjacent[f"{phrase} {head.word}"] += modifier is modifiers[-1]
    idioms = (
        idiom
        for idiom, count in together.items()
        # Almost any activity goes with をする.
        if not idiom.endswith("を 為る")
        and count >= 6
        and adjacent[idiom] >= 0.95 * count
        and count >= 0.05 * phrases[idiom.rpartition(" ")[0]]
    )
    intransitives = (
        word
        for word, count in heads.items()
        if count >= 20 and objects[word] <= 0.04 * count
    )
    for name, legend, entries in (
        (
            "idioms",
            "A noun, its particle and a predicate that are often together, and hardly ever apart.",
            idioms,
        ),
        (
            "intransitives",
            "Heads that hardly ever have a modifier with を.",
            intransitives,
        ),
    ):
        (folder / f"{name}.txt").write_text(
            f"# {legend}\n{SOURCE}" + "\n".join(sorted(entries)) + "\n", "utf-8"
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    for name in ("corpora", "parsed", "out"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    rows = [
        row for rows in gold(args.corpora)[0].values() for row in rows if not row.labels
    ]
    for path in [
        *(args.corpora / "parsed").glob("*.jsonl.xz"),
        *args.parsed.glob("*.jsonl.xz"),
    ]:
        rows += read(path)
    write_lists(set(rows), args.out)


if __name__ == "__main__":
    main()
