"""Turns a sentence's noun phrases into groups, and their repairs into proposals."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from realizer_order.kit.reader import Thresholds
from realizer_order.plugin import Group, Proposal, Request
from realizer_order_en.text import meaning
from realizer_order_en.text.findings import CLOSED_KINDS, finding, runs
from realizer_order_en.text.lexicon import Lexicon
from realizer_order_en.text.model import Analysis
from realizer_order_en.text.reasons import reason
from realizer_order_en.text.repairs import Repair
from realizer_order_en.text.surface import Frame, Span
from realizer_order_en.text.words import bare, in_running_case, is_titled, opens

#: A phrase with more units is left alone.
MAX_UNITS = 10
#: A user's own model needs so many more log-odds where the reader sees no fault.
CAUTION = 1.0

_SEVERAL_MODIFIERS = re.compile("(?<![iu])[iu]{2,}+h")
_PLAIN_WORD = r"(?:[^\W_][\w\u0300-\u036f\u00ad]*+(?:[-‐‑–.,'’]\w++)*+['’]?+%?+|&)"
_GAP = r"(?:[ \u00a0]?(?:\r\n|\n|\r)[ \t]*+|[ \u00a0]{1,2})"
# Ordinary words with a space between, and so no table row or piece of code.
_PLAIN = re.compile(rf"(?:{_PLAIN_WORD},?{_GAP})++")
# The article in "one/a" could not be mended, and "table.png" ends the name of a file.
_JOINED_ARTICLE = re.compile(r"[/\\=:]an?\Z", re.IGNORECASE)
_PATH_OR_FILE = re.compile(r"\\|\w\w\.[a-z]")
_MAY_PRECEDE = "([\"“‘'«*_>—–|:;,\ufeff\ufffc"


@dataclass
class Grouper:
    """A sentence as the reader saw it. `tokens` are the matches of its `words`.

    The words that start at an offset in `named` belong to a name. In a `doubtful`
    sentence the first word may belong with the line above.
    """

    text: str
    tokens: Sequence[re.Match[str]]
    words: Sequence[str]
    doubtful: bool
    named: Container[int]
    lexicon: Lexicon
    thresholds: Thresholds

    def groups(
        self, analysis: Analysis, repairs: Sequence[Repair]
    ) -> list[Group[Frame]]:
        """From left to right. A phrase with no repair is there for the house rules."""
        by_head: dict[int, list[Repair]] = {}
        for repair in repairs:
            # In such a group, a house rule would move a word into another phrase.
            if not _joins_two_phrases(repair, analysis):
                by_head.setdefault(repair.offset + repair.head, []).append(repair)
        candidates = [
            self._repaired(head, found, analysis.tags)
            for head, found in by_head.items()
        ]
        for phrase in _SEVERAL_MODIFIERS.finditer(analysis.roles):
            start, head = phrase.start(), phrase.end() - 1
            ends = _unit_ends(self.words, analysis, start, head)
            edges = self._between_words([start, *ends])
            candidates.append(self._group(edges, (), analysis.tags))

        groups: list[Group[Frame]] = []
        taken: set[int] = set()
        for group in filter(None, candidates):
            stretch = range(group.spans[0][0], group.notes.head + 1)
            if taken.isdisjoint(stretch):
                groups.append(group)
                taken.update(stretch)
        return sorted(groups, key=lambda group: group.spans[0])

    def span(self, start: int, end: int) -> Span:
        """Where some words stand, without the last one's comma."""
        last = self.tokens[end - 1]
        return self.tokens[start].start(), last.start() + len(bare(last[0]))

    def _repaired(
        self, head: int, repairs: Sequence[Repair], tags: str
    ) -> Group[Frame] | None:
        """The best repair's phrase gives the units, which any repair may cut."""
        repairs = [repair for repair in repairs if self._may_move(repair)]
        if not repairs:
            return None
        best = repairs[0]
        start = len(best.analysis.roles[: best.start].rstrip("iu"))
        ends = _unit_ends(best.after, best.analysis, start, best.head)
        cuts = {best.offset + best.order[end - 1] + 1 for end in ends}
        cuts |= {best.offset + start, head}
        for repair in repairs:
            cuts |= _cuts(repair)
        edges = self._between_words(sorted(cuts))
        proposals = list(self._proposals(repairs, edges))
        return self._group(edges, proposals, tags) if proposals else None

    def _may_move(self, repair: Repair) -> bool:
        if self.doubtful and repair.offset + repair.start == 0:
            return False
        return not any(map(self._is_joined, _cuts(repair)))

    def _between_words(self, edges: Sequence[int]) -> list[int]:
        return [edge for edge in edges if not self._is_joined(edge)]

    def _is_joined(self, edge: int) -> bool:
        """Whether a word goes on with a name, or with a number, as "%" does."""
        token = self.tokens[edge]
        return token.start() in self.named or token[0][0] == "%"

    def _proposals(
        self, repairs: Sequence[Repair], edges: Sequence[int]
    ) -> Iterator[Proposal]:
        for repair in repairs:
            found = finding(repair, self.lexicon)
            if meaning.parts_a_unit(repair, found.kind):
                continue
            if meaning.may_join_items(repair, self._line_starts(repair)):
                continue
            # A place outside the repair's words keeps its number.
            olds = (repair.offset + old for old in repair.order)
            places = {old: new for new, old in enumerate(olds, repair.offset)}
            starts = [places.get(edge, edge) for edge in edges[:-1]]
            order = sorted(range(len(starts)), key=starts.__getitem__)
            inner_cuts = sorted(_cuts(repair))[1:-1]
            is_doubtful = meaning.changes_scope(repair, found.kind)
            is_doubtful |= meaning.may_part_a_term(repair, found.kind)
            yield self.thresholds.proposal(
                order,
                found,
                reason(repair, found.kind),
                safe=not is_doubtful,
                ask_backend=found.kind not in CLOSED_KINDS,
                breaks=[self.span(cut - 1, cut + 1) for cut in inner_cuts],
            )

    def _line_starts(self, repair: Repair) -> set[int]:
        """Those of a repair's words that open a line."""
        tokens = self.tokens[repair.offset : repair.offset + repair.end]
        return {
            at
            for at, (before, token) in enumerate(pairwise(tokens), 1)
            if self.text[before.end() : token.start()].strip(" \u00a0")
        }

    def _group(
        self, edges: Sequence[int], proposals: Sequence[Proposal], tags: str
    ) -> Group[Frame] | None:
        """Its units lie between the edges, and its head stands at the last."""
        if not 2 <= len(edges) - 1 <= MAX_UNITS:
            return None
        start, head = edges[0], edges[-1]
        if not self._is_plain(start, head):
            return None
        words = list(self.words[start : head + 1])
        has_capital = opens(self.words, start, head, self.lexicon)
        starts_name = tags[start] == "P" and words[1][0].isupper()
        if has_capital and not starts_name:
            words[0] = in_running_case(words[0], self.lexicon)
        elif is_titled(words):
            words = self._untitled(words)
        units = [words[a - start : b - start] for a, b in pairwise(edges)]
        modifiers = tuple(bare(" ".join(unit)).replace(" %", "%") for unit in units)
        describes = [
            tags[end - 1] in "JC" and meaning.only_describes(unit)
            for unit, end in zip(units, edges[1:], strict=True)
        ]
        pairs = combinations(range(len(units)), 2)
        return Group(
            request=Request(modifiers, bare(words[-1])),
            spans=tuple(self.span(*unit) for unit in pairwise(edges)),
            keep=[(a, b) for a, b in pairs if not all(describes[a : b + 1])],
            caution=CAUTION,
            proposals=proposals,
            defers=True,
            notes=Frame(self.tokens[head].start(), has_capital),
        )

    def _untitled(self, words: Sequence[str]) -> list[str]:
        if all(word == word.upper() for word in words):
            words = [word.capitalize() for word in words]
        return [in_running_case(word, self.lexicon) for word in words]

    def _is_plain(self, start: int, head: int) -> bool:
        first, last = self.tokens[start].start(), self.tokens[head].start()
        preceding = self.text[first - 1 : first] or " "
        stands_free = preceding.isspace() or preceding in _MAY_PRECEDE
        if start and _JOINED_ARTICLE.search(self.words[start - 1]):
            return False
        if _PATH_OR_FILE.search(self.words[head]):
            return False
        return stands_free and bool(_PLAIN.fullmatch(self.text, first, last))


def _joins_two_phrases(repair: Repair, written: Analysis) -> bool:
    """Whether it takes "a small box and new tools" for one phrase."""
    start = repair.offset + len(repair.analysis.roles[: repair.start].rstrip("iu"))
    return bool(
        re.search("[iu]h-+[iu]", written.roles[start : repair.offset + repair.head])
    )


def _cuts(repair: Repair) -> set[int]:
    """The places in the sentence before which a repair cuts it."""
    starts = (repair.order[run.start] for run in runs(repair))
    return {repair.offset + place for place in (*starts, repair.end)}


def _unit_ends(
    words: Sequence[str], analysis: Analysis, start: int, head: int
) -> list[int]:
    """Where each unit of a run of premodifiers ends."""
    ends = []
    for at in range(start + 1, head):
        goes_on = analysis.roles[at - 1] == "i" and not words[at - 1].endswith(",")
        linked = analysis.tags[at - 1] in "R&" or analysis.tags[at] == "&"
        if not (goes_on or linked or meaning.is_shade(words[at - 1], words[at])):
            ends.append(at)
    return [*ends, head]
