"""What each rule of the text path stops, of the changes that the reader would make.

usage: python -m benchmarks.text_rules en WORK
       python -m benchmarks.text_rules ja CORPORA/ja

The sentences are held back from training. They are read as they were written, where a
change is nearly always needless, and disordered, where only a change that restores them
is counted. The backend and the thresholds are not asked.
"""

import argparse
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from benchmarks.tables import print_table
from realizer_order_en.text import meaning
from realizer_order_en.text.findings import finding
from realizer_order_en.text.model import shipped_reader as english_reader
from realizer_order_en.text.repairs import FLOOR, Repair, repairs
from realizer_order_en.text.words import WORD
from realizer_order_ja.text.clauses import may_change_meaning
from realizer_order_ja.text.groups import changes
from realizer_order_ja.text.guards import GUARDS
from realizer_order_ja.text.reading import shipped_reader as japanese_reader
from realizer_order_ja.text.rearrangement import Rearrangement
from realizer_order_ja.text.sentences import sentences, without_layout
from recipes import en_thresholds, ja_thresholds
from recipes.en_tag import read_tagged

#: For the rule on list items, a line is taken to have so many words.
LINE_WORDS = 12
_BATCH = 200

Change = TypeVar("Change")


def print_effects(
    rules: Mapping[str, Callable[[Change], bool]],
    needless: Iterable[Change],
    restoring: Iterable[Change],
) -> None:
    """A change counts for every rule that stops it."""
    tallies = [Counter[str](), Counter[str]()]
    for tally, found in zip(tallies, (needless, restoring), strict=True):
        for change in found:
            stopping = [name for name, rule in rules.items() if rule(change)]
            tally.update(["All changes", *stopping])
            tally["Stopped by any rule"] += bool(stopping)
    names = ["All changes", *rules, "Stopped by any rule"]
    rows = [[name, *(tally[name] for tally in tallies)] for name in names]
    print_table("", ["Rule", "As written", "Restoring"], rows)


def english_repairs(texts: Sequence[str]) -> Iterator[tuple[Repair, str, str]]:
    """Each repair, with its sentence before and after."""
    reader = english_reader()
    for start in range(0, len(texts), _BATCH):
        batch = texts[start : start + _BATCH]
        worded = [[word[0] for word in WORD.finditer(text)] for text in batch]
        found = repairs(reader, worded, reader.analyse(worded, FLOOR))
        for text, words, own in zip(batch, worded, found, strict=True):
            for repair in own:
                after = list(words)
                after[repair.offset : repair.offset + len(repair.after)] = repair.after
                yield repair, text, " ".join(after)


def english(work: Path, size: int) -> None:
    """`size` sentences are disordered."""

    def kind(repair: Repair) -> str:
        return finding(repair, english_reader().lexicon).kind

    line_starts = set(range(LINE_WORDS, 10 * LINE_WORDS, LINE_WORDS))
    rules = {
        "Scope": lambda repair: meaning.changes_scope(repair, kind(repair)),
        "Term": lambda repair: meaning.may_part_a_term(repair, kind(repair)),
        "Shade and name": lambda repair: meaning.parts_a_unit(repair, kind(repair)),
        "List item": lambda repair: meaning.may_join_items(repair, line_starts),
    }
    tagged = sorted((work / "tagged" / "held").glob("*.tsv"))
    written = [line.split("\t")[0] for path in tagged for line in read_tagged(path)]
    right = en_thresholds.disordered(work, size)
    restoring = (
        repair
        for repair, before, after in english_repairs(list(right))
        if after.lower() == right[before].lower()
    )
    print_effects(rules, (repair for repair, *_ in english_repairs(written)), restoring)


def japanese_changes(texts: Iterable[str]) -> Iterator[tuple[Rearrangement, str, str]]:
    """Each change that is likelier than none, with its text before and after."""
    for text in texts:
        for change, _ in changes(japanese_reader().read(list(sentences(text)))):
            if change.log_odds > 0:
                chunks = map(change.reading.chunks.__getitem__, change.bunsetsu_order())
                yield change, text, "".join(each.text + each.gap for each in chunks)


def japanese(corpora: Path, size: int) -> None:
    """`size` sentences of each genre are read."""
    rules = {f"`{rule.__name__}`": rule for rule in (*GUARDS, may_change_meaning)}
    trees, chance = ja_thresholds.held_back_trees(corpora, size), random.Random(0)
    right = {
        wrong: without_layout(tree.text)[0]
        for tree in trees
        if (wrong := ja_thresholds.swapped(tree, chance))
    }
    restoring = (
        change
        for change, before, after in japanese_changes(right)
        if right[before].startswith(after)
    )
    needless = japanese_changes(tree.text for tree in trees)
    print_effects(rules, (change for change, *_ in needless), restoring)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("lang", choices=["en", "ja"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sentences", type=int, default=3000)
    args = parser.parse_args()
    measure = english if args.lang == "en" else japanese
    measure(args.folder, args.sentences)


if __name__ == "__main__":
    main()
