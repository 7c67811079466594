"""Makes order, comma and text rows from Japanese treebanks in KNP or CoNLL-U.

usage: python -m recipes.bench_ja BENCH/ja/news ja_gsd-ud-dev.conllu

It writes news.jsonl, news.commas.jsonl and news.text.jsonl. A modifier is a dependent
with its whole subtree, less a final comma. Conjuncts are left out.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from realizer_order_ja.bunsetsu import COMMAS, Tree
from realizer_order_ja.treebanks import conllu_trees, knp_trees
from recipes.bench_rows import Phrase, Row, read_text, write_rows

#: In characters.
MAX_TEXT = 60
BRACKETS = ["「」", "『』", "（）", "()"]


def read_trees(path: Path) -> Iterator[Tree]:
    """The file's name tells its format."""
    reader = conllu_trees if ".conllu" in path.suffixes else knp_trees
    return filter(is_head_final, reader(read_text(path)))


def is_head_final(tree: Tree) -> bool:
    """Whether every bunsetsu depends on a later one, as order rows assume."""
    return not any(0 <= each.head < at for at, each in enumerate(tree.bunsetsu))


def is_balanced(modifier: str) -> bool:
    """One that opens a quotation and does not close it cannot move."""
    return all(modifier.count(a) == modifier.count(b) for a, b in BRACKETS)


def phrase_of(tree: Tree, head: int) -> Phrase | None:
    """None unless the head has two different modifiers or more, side by side."""
    lasts = [at for at in tree.dependents[head] if not tree.bunsetsu[at].conjunct]
    spans = [tree.span(tree.firsts[last], last) for last in lasts]
    modifiers = [tree.text[start:end].strip() for start, end in spans]
    adjacent = all(tree.firsts[right] == left + 1 for left, right in pairwise(lasts))
    movable = all(modifier and is_balanced(modifier) for modifier in modifiers)
    repeats = len(set(modifiers)) < len(modifiers)
    if len(modifiers) < 2 or repeats or not adjacent or not movable:
        return None
    commas = [tree.text.startswith(tuple(COMMAS), end) for _, end in spans]
    return Phrase(tree.text, spans, modifiers, commas, tree.phrase(head, head))


def scramble(phrase: Phrase, draw: random.Random) -> Row | None:
    """Swap two neighbours that have no comma, whose place would give the swap away."""
    places = [
        at
        for at, (left, right) in enumerate(pairwise(phrase.spans))
        if left[1] == right[0] and not phrase.commas[at + 1]
    ]
    if not places or len(phrase.sentence) > MAX_TEXT:
        return None
    return phrase.text_row(draw.choice(places))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("name", help="the set's path, less .jsonl")
    parser.add_argument("treebanks", type=Path, nargs="+")
    args = parser.parse_args()
    orders, commas, texts = [], [], []
    draw = random.Random(0)
    for tree in (tree for path in args.treebanks for tree in read_trees(path)):
        heads = range(len(tree.bunsetsu))
        found = {head: phrase for head in heads if (phrase := phrase_of(tree, head))}
        orders += [phrase.order_row() for phrase in found.values()]
        # The last bunsetsu heads the whole sentence.
        if whole := found.get(len(tree.bunsetsu) - 1):
            commas.append(whole.comma_row())
        scrambled = [row for each in found.values() if (row := scramble(each, draw))]
        if scrambled:
            texts.append(draw.choice(scrambled))
    same_phrase = ["modifiers", "head"]
    write_rows(Path(f"{args.name}.jsonl"), orders, distinct=same_phrase)
    write_rows(Path(f"{args.name}.commas.jsonl"), commas, distinct=same_phrase)
    write_rows(Path(f"{args.name}.text.jsonl"), texts, distinct=["text"])


if __name__ == "__main__":
    main()
