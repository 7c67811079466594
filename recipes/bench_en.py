"""Makes order, comma and text rows from English treebanks in CoNLL-U.

usage: python -m recipes.bench_en BENCH/en/web en_ewt-ud-*.conllu

It writes web.jsonl, web.commas.jsonl and web.text.jsonl. It reads the annotators' trees
and uses none of the library's own reading of English, which the rows are to measure.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from realizer_order.kit import conllu_sentences
from recipes.bench_rows import Phrase, read_text, write_rows

MAX_WORDS = 3
_WORD = re.compile(r"[A-Za-z][A-Za-z'-]*")
_ARTICLE_BEFORE = re.compile(r"\ban?\W+$", re.IGNORECASE)


class Word(NamedTuple):
    """`head` is the index of another word, or -1. `start` is in the sentence's text."""

    form: str
    tag: str
    head: int
    relation: str
    start: int


def sentences(treebank: str) -> Iterator[tuple[str, list[Word]]]:
    """Each sentence's text, spelt from its words."""
    for entries in conllu_sentences(treebank):
        text, words, glued = "", [], {}
        for entry in entries:
            no_space = (entry["misc"] or {}).get("SpaceAfter") == "No"
            if isinstance(entry["id"], tuple):
                first, mark, last = entry["id"]
                # A multiword token ("don't") spaces its parts. An empty node has none.
                if mark == "-":
                    glued = dict.fromkeys(range(first, last), True) | {last: no_space}
                continue
            head, relation = (entry["head"] or 0) - 1, entry["deprel"].partition(":")[0]
            words.append(Word(entry["form"], entry["upos"], head, relation, len(text)))
            text += entry["form"] + ("" if glued.get(entry["id"], no_space) else " ")
        yield text.rstrip(), words


def subtree(words: list[Word], root: int) -> list[int]:
    """The indices of a word and of all that depends on it, less punctuation."""
    found = [root]
    for parent in found:
        children = [at for at, word in enumerate(words) if word.head == parent]
        # A damaged tree may have a cycle.
        found += [at for at in children if at not in found]
    return sorted(at for at in found if at == root or words[at].relation != "punct")


def premodifiers(words: list[Word], head: int) -> dict[int, list[int]]:
    """The words of each modifier in the unbroken run before a noun, by its root."""
    found = {}
    edge = head
    for root in reversed(range(head)):
        if words[root].head != head or words[root].relation == "punct":
            continue
        own = subtree(words, root)
        gap = [word.form for word in words[own[-1] + 1 : edge]]
        if words[root].relation not in ("amod", "compound") or gap not in ([], [","]):
            break
        found[root], edge = own, own[0]
    return dict(reversed(found.items()))


def is_plain(words: list[Word], own: list[int]) -> bool:
    """A few words of letters, with nothing but hyphens between them."""
    between = [words[at].form for at in range(own[0], own[-1]) if at not in own]
    spelt = all(_WORD.fullmatch(words[at].form) for at in own)
    return len(own) <= MAX_WORDS and spelt and set(between) <= {"-"}


def spelling(word: Word) -> str:
    """A capital that only opens the sentence is dropped."""
    opens = word.start == 0 and word.tag != "PROPN"
    return word.form.lower() if opens else word.form


def phrases(text: str, words: list[Word]) -> Iterator[tuple[Phrase, str]]:
    """Each common noun with two modifiers or more, and the kind of those."""
    for head, noun in enumerate(words):
        if noun.tag != "NOUN" or not _WORD.fullmatch(noun.form):
            continue
        found = premodifiers(words, head)
        runs = list(found.values())
        modifiers = [" ".join(spelling(words[at]) for at in own) for own in runs]
        repeats = len(set(modifiers)) < len(modifiers)
        if len(runs) < 2 or repeats or not all(is_plain(words, own) for own in runs):
            continue
        ends = [words[own[-1]].start + len(words[own[-1]].form) for own in runs]
        spans = [
            (words[own[0]].start, end) for own, end in zip(runs, ends, strict=True)
        ]
        commas = [words[own[-1] + 1].form == "," for own in runs]
        adjectives = all(words[root].relation == "amod" for root in found)
        kind = "adjectives" if adjectives else "mixed"
        yield Phrase(text, spans, modifiers, commas, noun.form.lower()), kind


def swaps_cleanly(phrase: Phrase) -> bool:
    """No wrong capital or wrong "an" would give the swap away."""
    before = phrase.sentence[: phrase.spans[0][0]]
    return any(map(str.isalpha, before)) and not _ARTICLE_BEFORE.search(before)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("name", help="the set's path, less .jsonl")
    parser.add_argument("treebanks", type=Path, nargs="+")
    args = parser.parse_args()
    found = [
        each
        for path in args.treebanks
        for text, words in sentences(read_text(path))
        for each in phrases(text, words)
    ]
    adjectives = [phrase for phrase, kind in found if kind == "adjectives"]
    orders = [phrase.order_row() | {"kind": kind} for phrase, kind in found]
    commas = [phrase.comma_row() for phrase in adjectives]
    texts = [phrase.text_row(0) for phrase in adjectives if swaps_cleanly(phrase)]
    same_phrase = ["modifiers", "head"]
    write_rows(Path(f"{args.name}.jsonl"), orders, distinct=same_phrase)
    write_rows(Path(f"{args.name}.commas.jsonl"), commas, distinct=same_phrase)
    write_rows(Path(f"{args.name}.text.jsonl"), texts, distinct=["text"])


if __name__ == "__main__":
    main()
