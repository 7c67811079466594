"""Fits the weights of the Japanese reader's cues, and each kind of move's thresholds.

usage: python -m recipes.ja_thresholds CORPORA/ja OUTPUT.toml [--sentences N]

It reads only sentences that the reader and the order model did not learn from: as they
were written, and with two phrases swapped. Run it again when either model changes.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from realizer_order import Orderer
from realizer_order.kit.reader import (
    ReaderProposal,
    Thresholds,
    fit_thresholds,
)
from realizer_order.plugin import Group
from realizer_order.text.decision import opinion
from realizer_order_ja.bunsetsu import Tree
from realizer_order_ja.text.principles import Principle
from realizer_order_ja.text.reading import shipped_reader
from realizer_order_ja.text.sentences import sentences
from recipes.findings import Found, with_pieces
from recipes.ja_corpus import gold_trees
from recipes.ja_disorder import weighted_moves
from recipes.ja_untouched import split_genre

#: Of a thousand sentences as they were written, so many may get a safe edit, and so
#: many a suggestion.
SAFE_ALARMS, SUGGESTED_ALARMS = 2.0, 7
#: A move that serves a principle of style needs so many log-odds less to be suggested,
#: since it often helps a sentence as it was written.
STYLE_LEEWAY = 1.6
#: The order model has learnt from the other genres' raw text, held back or not, but for
#: novels, which turn their phrases round for effect.
GENRES = ("manuals", "wikipedia", "tanaka")


def held_back_trees(corpora: Path, most: int | None) -> list[Tree]:
    """At most so many from each treebank, and from each genre by the reader's parse."""
    trees = [tree for held in gold_trees(corpora)[1].values() for tree in held[:most]]
    for genre in GENRES:
        found = sentences("\n\n".join(split_genre(corpora, genre)[1][:most]))
        trees += (reading.tree for reading in shipped_reader().read(list(found)))
    return trees


def swapped(tree: Tree, chance: random.Random) -> str | None:
    """The sentence with a modifier moved past others, if no comma is in the way."""
    heads = [bunsetsu.head for bunsetsu in tree.bunsetsu]
    conjuncts = [bunsetsu.conjunct for bunsetsu in tree.bunsetsu]
    commas = [tree.has_comma(at) for at in range(len(heads))]
    moves = {
        move: weight
        for move, weight in weighted_moves(heads, conjuncts, commas).items()
        if not (commas[move.middle - 1] or commas[move.end - 1])
    }
    if not moves:
        return None
    (move,) = chance.choices(list(moves), list(moves.values()))
    order = (tree.bunsetsu[at] for at in move.order(len(heads)))
    return "".join(tree.text[each.start : each.end] for each in order)


def findings(orderer: Orderer, texts: Sequence[str]) -> Iterator[tuple[int, Found]]:
    """What the reader proposes in each sentence, with the sentence's number."""
    numbers, start = {}, 0
    for number, text in enumerate(texts):
        numbers[start] = number
        start += len(text) + 2
    proposed = [
        (
            numbers[passage.start],
            with_pieces(passage.text, proposal.pieces),
            group,
            proposal,
        )
        for passage in orderer.language.read("\n\n".join(texts))
        if passage.start in numbers
        for group in passage.groups
        for proposal in _reader_proposals(group)
    ]
    answers = orderer.score([group.request for _, _, group, _ in proposed])
    for (number, result, _, proposal), answer in zip(proposed, answers, strict=True):
        backend = opinion(answer.scores, proposal.order)
        if backend >= proposal.veto:
            finding = proposal.finding.with_backend(backend)
            yield number, Found(finding, texts[number], result)


def faults_and_alarms(trees: Sequence[Tree]) -> tuple[list[Found], list[Found]]:
    """The findings that undo a swap, and those in the sentences as they were."""
    orderer, chance = Orderer("ja"), random.Random(0)
    pairs = [(tree.text, wrong) for tree in trees if (wrong := swapped(tree, chance))]
    faults = [
        found
        for number, found in findings(orderer, [wrong for _, wrong in pairs])
        if pairs[number][0].startswith(found.result)
    ]
    alarms = findings(orderer, [tree.text for tree in trees])
    return faults, [found for _, found in alarms]


def fit(faults: Sequence[Found], alarms: Sequence[Found], sentences: int) -> Thresholds:
    """`alarms` were found in so many `sentences`."""
    fitted = fit_thresholds(
        [found.finding for found in faults],
        [found.finding for found in alarms],
        confidence=Orderer("ja").language.min_confidence,
        safe_alarms=round(SAFE_ALARMS * sentences / 1000),
        suggested_alarms=round(SUGGESTED_ALARMS * sentences / 1000),
        never_safe=list(Principle),
    )
    styles = set(Principle) - {Principle.USUAL}
    suggest = {
        kind: bar - STYLE_LEEWAY * (kind in styles)
        for kind, bar in fitted.suggest.items()
    }
    return replace(fitted, suggest=suggest)


def _reader_proposals(group: Group) -> list[ReaderProposal]:
    return [each for each in group.proposals or () if isinstance(each, ReaderProposal)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--sentences", type=int, help="at most so many of each genre")
    args = parser.parse_args()
    trees = held_back_trees(args.corpora, args.sentences)
    faults, alarms = faults_and_alarms(trees)
    comment = (
        "Fitted by recipes/ja_thresholds.py, for ja-reader.model and ja-neural.model.\n"
        "A kind is the role of the first phrase and of the one that takes its place.\n"
        "Where a clause is in the way, it is the principle that the move serves."
    )
    fit(faults, alarms, len(trees)).save(args.output, comment)
    print(f"{len(trees)} sentences, {len(faults)} faults, {len(alarms)} alarms")


if __name__ == "__main__":
    main()
