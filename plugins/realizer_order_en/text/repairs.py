"""Follows the reader's moves until a phrase is in order.

After each move the sentence is read again. That shows whether the words now make one
noun phrase, and whether another of them is still out of place.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from realizer_order.kit.reader import Move
from realizer_order_en.text.model import Analysis, EnglishReader, WordUsage
from realizer_order_en.text.surface import bare, moved

#: A move is tried from these log-odds. It is below even, since others may be sure.
FLOOR = -4.0
#: A phrase that invites a further move with these log-odds is only half mended.
UNFINISHED = 3.0
#: Of the moves of one word the best few are tried, and each is followed only so far.
MAX_RIVALS, MAX_MOVES = 3, 5
#: So many words to each side are read again, which is more than the network sees.
_CONTEXT = 12
_NEAT = re.compile("[iu]*u [iu]*u|[iu]*h .+")
_ONE_PHRASE, _REST_OF_PHRASE = re.compile("[iu]+h"), re.compile("[iu]{0,6}h")


class Repair(NamedTuple):
    """Part of a sentence, from its word `offset` on, `before` and `after` some moves.

    `after[k]` was `before[order[k]]`. The words from `start` to `end` changed places.
    `analysis` is that of `after`, and `written` that of `before`.
    """

    offset: int
    before: Sequence[str]
    after: Sequence[str]
    order: Sequence[int]
    start: int
    end: int
    log_odds: float
    analysis: Analysis
    written: Analysis
    usage: WordUsage

    @property
    def head(self) -> int:
        """The place of the noun that the moved words modify, or -1 if there is none.

        It is the last of the moved words if an adjective stood after it.
        """
        roles = self.analysis.roles
        if roles[self.end - 1] == "h":
            one_phrase = _ONE_PHRASE.fullmatch(roles, self.start, self.end)
            return self.end - 1 if one_phrase and len(self.runs()) == 2 else -1
        rest = _REST_OF_PHRASE.match(roles, self.end)
        return rest.end() - 1 if rest else -1

    @property
    def phrase_start(self) -> int:
        """The place of the mended phrase's first modifier."""
        return len(self.analysis.roles[: self.start].rstrip("iu"))

    def runs(self) -> list[range]:
        """The places in `after` of each run of words that moved together."""
        inner = range(self.start + 1, self.end)
        cuts = [at for at in inner if self.order[at] != self.order[at - 1] + 1]
        return [range(*edges) for edges in pairwise([self.start, *cuts, self.end])]

    def turned(self) -> list[tuple[range, range]]:
        """The pairs of runs that stood the other way round."""
        pairs = combinations(self.runs(), 2)
        return [(a, b) for a, b in pairs if self.order[a.start] > self.order[b.start]]

    def cuts(self) -> list[int]:
        """The places in `before` of the words that lose the word before them."""
        return sorted([*(self.order[run.start] for run in self.runs()), self.end])

    def text(self, run: range) -> str:
        """Some words of `after`, without their commas."""
        return " ".join(map(bare, self.after[run.start : run.stop]))

    @property
    def is_framed(self) -> bool:
        """Whether it follows a determiner, where no verb can stand."""
        return self.analysis.tags[: self.start].endswith(("D", "G"))


def repairs(
    reader: EnglishReader,
    sentences: Sequence[Sequence[str]],
    analyses: Sequence[Analysis],
) -> list[list[Repair]]:
    """For each sentence, the ways to mend one of its phrases, best first."""
    found: list[list[Repair]] = [[] for _ in sentences]
    pending = [
        (number, _first(sentences[number], analysis, move, log_odds, reader.usage))
        for number, analysis in enumerate(analyses)
        for move, log_odds in _worth_trying(analysis)
    ]
    for _ in range(MAX_MOVES):
        again = reader.analyse([repair.after for _, repair in pending], 0.0)
        unread, pending = pending, []
        for (number, repair), analysis in zip(unread, again, strict=True):
            repair = repair._replace(analysis=analysis)
            if repair.head < 0:
                continue
            left = (
                (move, log_odds)
                for move, log_odds in analysis.moves
                if move.start <= repair.end and repair.start <= move.end
            )
            further = next(left, None)
            if not further or further[1] < UNFINISHED:
                found[number].append(repair)
            if further and (longer := _extended(repair, *further)).end:
                pending.append((number, longer))
    return [sorted(each, key=lambda repair: -repair.log_odds) for each in found]


def _worth_trying(written: Analysis) -> Iterator[tuple[Move, float]]:
    """An unlikely move must keep to the units of the phrase as it was read."""
    tried = Counter[int]()
    for move, log_odds in written.moves:
        left = written.roles[move.start : move.middle]
        is_neat = _NEAT.fullmatch(f"{left} {written.roles[move.middle : move.end]}")
        rivals = max(tried[place] for place in range(move.start, move.end))
        if rivals < MAX_RIVALS and (log_odds > 0 or is_neat):
            tried.update(range(move.start, move.end))
            yield move, log_odds


def _first(
    words: Sequence[str], written: Analysis, move: Move, odds: float, usage: WordUsage
) -> Repair:
    offset = max(move.start - _CONTEXT, 0)
    near = slice(offset, move.end + _CONTEXT)
    words = words[near]
    written = Analysis([], written.tags[near], written.roles[near])
    order = range(len(words))
    untouched = Repair(offset, words, words, order, 0, 0, 0.0, written, written, usage)
    return _extended(untouched, Move(*(edge - offset for edge in move)), odds)


def _extended(repair: Repair, move: Move, log_odds: float) -> Repair:
    """The repair with one more move. Its analysis is yet to be renewed."""
    order = [repair.order[place] for place in move.order(len(repair.order))]
    changed = [place for place, origin in enumerate(order) if place != origin]
    return repair._replace(
        after=moved(repair.after, move, repair.usage),
        order=order,
        start=changed[0] if changed else 0,
        end=changed[-1] + 1 if changed else 0,
        log_odds=repair.log_odds + log_odds,
    )
