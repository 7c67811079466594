"""Learns which Japanese words are bound, and writes the bonds into the order models.

usage: python -m recipes.ja_bonds CORPORA/ja TREES resources/realizer_order_data

A phrase is bound to a head if the two go together far more than by chance, and a
sibling nearly never comes between them. A noun only describes if it nearly always has
に, で or の. The rules and the model-labelled words of ja_bonds.toml are added.
"""

import argparse
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path

from realizer_order.kit import BoundPairs, find_bound_pairs, nearly_always
from realizer_order.kit.bound_pairs import Pair
from realizer_order_ja.bonds import DESCRIBES, Bonds, head_keys, phrase_keys
from realizer_order_ja.bunsetsu import Tree
from realizer_order_ja.scorer import load
from recipes import ja_parse
from recipes.ja_corpus import gold_trees

#: So often at least, a bound phrase is the last of several, and a describing noun has
#: one of its three endings.
BOUND_SHARE = 0.93
DESCRIBING_SHARE = 0.88
#: Of all the heads that a bound phrase has, its own is at least this share.
FAITHFULNESS = 0.15
#: Only these endings make idioms. A verb's form before the head is no sign of one.
CASES = ("を", "に", "が", "と", "で")


def learn(trees: Iterable[Tree]) -> Bonds:
    """The rules, with a table of what the trees show and of the labelled words."""
    grammar = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    labelled = grammar.pop("labelled")
    bonds = Bonds(grammar, BoundPairs())
    pairs = [*attested(trees, bonds), *labelled_pairs(labelled, bonds)]
    return Bonds(grammar, BoundPairs(pairs))


def attested(trees: Iterable[Tree], bonds: Bonds) -> Iterator[Pair]:
    """The idioms, and then the nouns that only describe."""
    together, apart = Counter[Pair](), Counter[Pair]()
    phrases, nouns, adverbial = Counter[str](), Counter[str](), Counter[str]()
    profile_of, keys_of = cache(bonds.profile), cache(head_keys)
    for tree in trees:
        for head, dependents in enumerate(tree.dependents):
            for at in dependents:
                profile = profile_of(tree.phrase(at, at), "")
                if "noun" not in profile.sorts or not profile.ending:
                    continue
                nouns[profile.lemma] += 1
                adverbial[profile.lemma] += profile.ending in ("に", "で", "の", "な")
                if len(dependents) > 1 and profile.ending in CASES:
                    phrase = phrase_keys(profile)[0]
                    phrases[phrase] += 1
                    tally = together if at + 1 == head else apart
                    tally[phrase, keys_of(tree.phrase(head, head))[0]] += 1
    for pair in find_bound_pairs(together, apart, BOUND_SHARE):
        if together[pair] >= FAITHFULNESS * phrases[pair[0]]:
            yield pair
    for noun, uses in nouns.items():
        if nearly_always(adverbial[noun], uses, DESCRIBING_SHARE):
            yield noun, DESCRIBES


def labelled_pairs(labelled: dict[str, str], bonds: Bonds) -> Iterator[Pair]:
    """In the spellings that Sudachi gives."""
    for entry in labelled["idioms"].split():
        phrase, heads = entry.split(":")
        key = phrase if phrase[0] == "*" else phrase_keys(bonds.profile(phrase, ""))[0]
        yield from ((key, head_keys(head)[1]) for head in heads.split(","))
    for noun in labelled["describing"].split():
        for ending in "にの":
            yield bonds.profile(noun + ending, "").lemma, DESCRIBES


def training_trees(corpora: Path, trees: Path) -> Iterator[Tree]:
    """Those of the treebanks and of the parsed text that are not held back."""
    shards = (
        path for path in ja_parse.shards(trees) if not ja_parse.is_held_back(path)
    )
    return chain(*gold_trees(corpora)[0].values(), *map(ja_parse.read_trees, shards))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("corpora", "trees", "models"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    bonds = learn(training_trees(args.corpora, args.trees))
    for backend in ("neural", "maxent"):
        path = args.models / f"ja-{backend}.model"
        replace(load(backend, path), bonds=bonds).to_model().save(path)
    print(f"{len(bonds.table):,} pairs")


if __name__ == "__main__":
    main()
