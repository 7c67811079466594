"""Learn which openings of a modifier follow the head: "made in", but not "ready to".

usage: python -m recipes.en_openings WORK plugins/realizer_order_en/words/openings.txt

WORK is the folder that en_tag wrote. An opening is sighted after a head where it
adjoins a noun. It is sighted before one among a noun's premodifiers, with spaces or
with hyphens ("ready-to-eat"). A generator mostly gives premodifiers, so an opening must
nearly always follow. The list leaves out what a more general opening says already.
"""

import argparse
import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from realizer_order.kit import nearly_always
from realizer_order_en.lexicon import listed_classes
from realizer_order_en.postmodifiers import (
    OPENING_WORDS,
    PREPOSITIONS,
    RELATIVES,
    openings,
)
from realizer_order_en.tagger.tokens import TOKEN, is_headline

#: The share of its sightings in which an opening must follow the head. One that may
#: well be a term needs more: "carrying case", "over ear", "ready to".
SHARE, SHARE_BY_LINK = 0.7, {"word": 0.97, "to": 0.9}
#: These describe a noun whatever follows them: "red on black", "first in class".
DESCRIBING = frozenset({"colour", "scope", "position", "number", "purpose"})
#: An idiom is a premodifier in this many sentences.
MIN_IDIOM = 4
#: No more of a corpus is read, so that encyclopaedias do not drown the rest.
MAX_SENTENCES = 100_000
HEADER = """\
# The openings of modifiers that follow the head, as postmodifiers.py writes them. A "!"
# marks an opening or an idiom that precedes it, though a more general one follows.
# Made by recipes/en_openings.py from the training corpora.
"""
_HYPHENATED = re.compile(r"[^\W\d]+(-[^\W\d]+)+")

#: The first words of a modifier, and whether it follows the head.
Sighting = tuple[tuple[str, ...], bool]


def sightings(line: str) -> Iterator[Sighting]:
    """Those of a tagged sentence."""
    sentence, tags, roles = line.rstrip("\n").split("\t")
    tokens = TOKEN.findall(sentence)
    if is_headline(tokens):
        return
    for at, word in enumerate(tokens[:-1]):
        if not at or tags[at] in "DP" or not word[0].islower():
            continue
        if roles[at] in "iu" and _HYPHENATED.fullmatch(word):
            yield tuple(word.split("-")), False
        is_link = word in PREPOSITIONS or word in RELATIVES
        if not (is_link or tags[at] in "JCV") or tags[at + 1] in ",&":
            continue
        if roles[at] in "iu" and roles[at - 1] != "h":
            yield (word, tokens[at + 1]), False
            continue
        # "Perfect for" can only follow a noun, wherever it is seen. "Easy to" need not.
        has_complement = tokens[at + 1] in PREPOSITIONS - {"to"} and tags[at] != "C"
        words = _up_to_punctuation(tokens[at : at + 3])
        if len(words) < 2 or not (tags[at - 1] in "NS" or has_complement):
            continue
        if is_link or DESCRIBING.isdisjoint(listed_classes(word)[:1]):
            yield words, True


def _up_to_punctuation(tokens: list[str]) -> tuple[str, ...]:
    ends = (
        at
        for at, word in enumerate(tokens)
        if not (word[0].isalnum() or word in "$£€+")
    )
    return tuple(tokens[: next(ends, len(tokens))])


def learn(seen: Counter[Sighting]) -> dict[str, bool]:
    """Whether each opening or idiom follows the head, where that is news."""
    counts = {True: Counter[tuple[str, ...]](), False: Counter[tuple[str, ...]]()}
    idioms: Counter[tuple[str, ...]] = Counter()
    for (words, is_after), times in seen.items():
        views = tuple(openings(words))
        for key in {views, views[1:]} - {()}:
            counts[is_after][key] += times
        if not is_after and len(words) <= OPENING_WORDS and "".join(words).isalpha():
            idioms[words] += times
    learnt: dict[str, bool] = {}
    for views in sorted(counts[True].keys() | counts[False].keys(), key=len):
        after, before = counts[True][views], counts[False][views]
        share = SHARE_BY_LINK.get(views[0].partition("+")[2], SHARE)
        if not learnt.get(views[-1]):
            if nearly_always(after, after + before, share):
                learnt[views[0]] = True
        elif nearly_always(before, after + before, 1 - share) and before >= MIN_IDIOM:
            learnt[views[0]] = False
    for words, times in idioms.items():
        if times >= MIN_IDIOM and follows(words, learnt):
            learnt["-".join(words).lower()] = False
    return learnt


def follows(words: tuple[str, ...], learnt: dict[str, bool]) -> bool:
    """What the openings say of a modifier."""
    return next((learnt[view] for view in openings(words) if view in learnt), False)


def read_sightings(folder: Path) -> Iterator[Sighting]:
    for path in sorted(folder.glob("*.tsv")):
        with path.open(encoding="utf-8", newline="\n") as lines:
            for line in islice(lines, MAX_SENTENCES):
                yield from sightings(line)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("work", type=Path)
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    learnt = learn(Counter(read_sightings(args.work / "tagged/train")))
    entries = [
        f"{'' if after else '!'}{view}" for view, after in sorted(learnt.items())
    ]
    body = textwrap.fill(" ".join(entries), 88, break_on_hyphens=False)
    args.output.write_text(f"{HEADER}{body}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
