"""Follows the reader's moves until a phrase is in order.

After each move the sentence is read again. That shows whether the words now make one
noun phrase, and whether another of them is still out of place.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from realizer_order.kit.reader import Move
from realizer_order_en.text.model import Analysis, EnglishReader
from realizer_order_en.text.words import moved

#: A move is tried from these log-odds. It is below even, since the backend may be sure.
FLOOR = -1.5
#: A phrase that invites a further move with these log-odds is only half mended.
UNFINISHED = 3.0
#: The log-odds of a further move are known down to here.
SETTLED = -4.0
#: Of the moves of one word the best few are tried, and each is followed only so far.
MAX_RIVALS, MAX_MOVES = 3, 5
#: So many words to each side are read again, which is more than the network sees.
_CONTEXT = 16
_REST_OF_PHRASE = re.compile("[iu]{0,6}h")


class Repair(NamedTuple):
    """Part of a sentence, from its word `offset` on, `before` and `after` some moves.

    `after[k]` was `before[order[k]]`. The words from `start` to `end` changed places,
    and `analysis` is that of `after`. `old_tags` are those of `before`.
    """

    offset: int
    before: Sequence[str]
    after: Sequence[str]
    order: Sequence[int]
    start: int
    end: int
    log_odds: float
    analysis: Analysis
    old_tags: str

    @property
    def head(self) -> int:
        """The place of the noun that the moved words modify, or -1 if there is none."""
        rest = _REST_OF_PHRASE.match(self.analysis.roles, self.end)
        return rest.end() - 1 if rest else -1

    def next_move(self) -> tuple[Move, float] | None:
        """The best move that is left in the phrase."""
        for move, log_odds in self.analysis.moves:
            if move.start <= self.end and self.start <= move.end:
                return move, log_odds
        return None


def repairs(
    reader: EnglishReader,
    sentences: Sequence[Sequence[str]],
    analyses: Sequence[Analysis],
) -> list[list[Repair]]:
    """For each sentence, the ways to mend one of its phrases, best first."""
    found: list[list[Repair]] = [[] for _ in sentences]
    pending = [
        (number, _first(sentences[number], analysis, move, log_odds, reader))
        for number, analysis in enumerate(analyses)
        for move, log_odds in _worth_trying(analysis.moves)
    ]
    for _ in range(MAX_MOVES):
        again = reader.analyse([repair.after for _, repair in pending], SETTLED)
        unread, pending = pending, []
        for (number, repair), analysis in zip(unread, again, strict=True):
            repair = repair._replace(analysis=analysis)
            if repair.head < 0:
                continue
            further = repair.next_move()
            if not further or further[1] < UNFINISHED:
                found[number].append(repair)
            if further and further[1] > 0:
                longer = _extended(repair, *further, reader)
                if longer.start < longer.end:
                    pending.append((number, longer))
    return [_distinct(each) for each in found]


def _distinct(found: Sequence[Repair]) -> list[Repair]:
    """Best first. Several series of moves may lead to the same words."""
    by_result: dict[tuple[int | str, ...], Repair] = {}
    for repair in sorted(found, key=lambda repair: -repair.log_odds):
        changed = repair.after[repair.start : repair.end]
        by_result.setdefault((repair.offset + repair.start, *changed), repair)
    return list(by_result.values())


def _worth_trying(moves: Sequence[tuple[Move, float]]) -> Iterator[tuple[Move, float]]:
    tried: dict[int, int] = {}
    for move, log_odds in moves:
        places = range(move.start, move.end)
        if all(tried.get(place, 0) < MAX_RIVALS for place in places):
            tried.update({place: tried.get(place, 0) + 1 for place in places})
            yield move, log_odds


def _first(
    words: Sequence[str],
    analysis: Analysis,
    move: Move,
    log_odds: float,
    reader: EnglishReader,
) -> Repair:
    offset = max(move.start - _CONTEXT, 0)
    near = words[offset : move.end + _CONTEXT]
    tags = analysis.tags[offset : offset + len(near)]
    untouched = Repair(offset, near, near, range(len(near)), 0, 0, 0.0, analysis, tags)
    shifted = Move(*(edge - offset for edge in move))
    return _extended(untouched, shifted, log_odds, reader)


def _extended(
    repair: Repair, move: Move, log_odds: float, reader: EnglishReader
) -> Repair:
    """The repair with one more move. Its analysis is yet to be renewed."""
    order = [repair.order[place] for place in move.order(len(repair.order))]
    changed = [place for place, origin in enumerate(order) if place != origin]
    return repair._replace(
        after=moved(repair.after, move, reader.lexicon),
        order=order,
        start=changed[0] if changed else 0,
        end=changed[-1] + 1 if changed else 0,
        log_odds=repair.log_odds + log_odds,
    )
