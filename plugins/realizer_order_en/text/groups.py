"""Turns a sentence's noun phrases into groups, and their repairs into proposals."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

from realizer_order.plugin import Group, Proposal, Request
from realizer_order_en.postmodifiers import PREPOSITIONS
from realizer_order_en.text import rules, surface
from realizer_order_en.text.findings import is_quantity, propose
from realizer_order_en.text.model import Analysis, WordUsage
from realizer_order_en.text.passages import SentenceText
from realizer_order_en.text.repairs import Repair
from realizer_order_en.text.surface import Frame, Span, bare, in_running_case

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

    The words that start at an offset in `named` belong to a name.
    """

    sentence: SentenceText
    tokens: Sequence[re.Match[str]]
    words: Sequence[str]
    analysis: Analysis
    named: Container[int]
    usage: WordUsage

    def groups(self, repairs: Sequence[Repair]) -> list[Group[Frame]]:
        """From left to right. A phrase with no repair is there for the house rules."""
        by_head: dict[int, list[Repair]] = {}
        fronted = []
        for repair in filter(self._may_move, repairs):
            if repair.head < repair.end:
                fronted.append(self._fronted(repair))
            else:
                by_head.setdefault(repair.offset + repair.head, []).append(repair)
        candidates = [self._repaired(head, found) for head, found in by_head.items()]
        for phrase in _SEVERAL_MODIFIERS.finditer(self.analysis.roles):
            start, head = phrase.start(), phrase.end() - 1
            ends = self._unit_ends(self.words, self.analysis, start, head)
            candidates.append(self._group(self._between_words([start, *ends])))

        groups: list[Group[Frame]] = []
        taken: set[int] = set()
        for group in filter(None, candidates):
            stretch = range(group.spans[0][0], group.notes.head + 1)
            if taken.isdisjoint(stretch):
                groups.append(group)
                taken.update(stretch)
        groups += filter(None, fronted)
        return sorted(groups, key=lambda group: group.spans[0])

    def span(self, start: int, end: int) -> Span:
        """Where some words stand, without the last one's comma."""
        last = self.tokens[end - 1]
        return self.tokens[start].start(), last.start() + len(bare(last[0]))

    def _repaired(self, head: int, repairs: Sequence[Repair]) -> Group[Frame] | None:
        """The best repair's phrase gives the units, which any repair may cut."""
        best = repairs[0]
        start = best.phrase_start
        # A bullet may be read as a modifier.
        start += not best.after[start][0].isalnum()
        ends = self._unit_ends(best.after, best.analysis, start, best.head)
        cuts = {best.offset + best.order[end - 1] + 1 for end in ends}
        cuts |= {best.offset + start, head}
        cuts.update(each.offset + cut for each in repairs for cut in each.cuts())
        edges = self._between_words(sorted(cuts))
        return self._group(edges, [self._proposal(each, edges) for each in repairs])

    def _fronted(self, repair: Repair) -> Group[Frame] | None:
        """An adjective that stands after its noun is a group's only modifier, so that
        no rule or backend takes the noun for another."""
        edges = [repair.offset + cut for cut in repair.cuts()]
        both = self._group(edges, head=edges[1] - 1)
        if not both or not (pieces := surface.mend(self.sentence.text, both, (1, 0))):
            return None
        proposal = self._proposal(repair, edges)
        return Group(
            request=Request(both.request.modifiers[1:], both.request.head),
            spans=both.spans[1:],
            proposals=[replace(proposal, order=(0,), pieces=pieces, fronts=(0,))],
            notes=both.notes,
        )

    def _may_move(self, repair: Repair) -> bool:
        cuts = [repair.offset + cut for cut in repair.cuts()]
        # The first word of such a line may belong with the line above.
        if self.sentence.doubtful and cuts[0] == 0:
            return False
        # A noun that ends a line may end an item of a list.
        for cut in cuts[1:-1]:
            gap = slice(self.tokens[cut - 1].end(), self.tokens[cut].start())
            ends_line = self.sentence.text[gap].strip(" \u00a0")
            if ends_line and self.analysis.tags[cut - 1] in "NSP":
                return False
        is_forbidden = any(rule(repair) for rule in rules.FORBIDDING.values())
        return not (is_forbidden or any(map(self._is_joined, cuts)))

    def _between_words(self, edges: Sequence[int]) -> list[int]:
        return [edge for edge in edges if not self._is_joined(edge)]

    def _is_joined(self, edge: int) -> bool:
        """Whether a word goes on with a name, or with a number, as "%" does."""
        tokens = self.tokens[edge : edge + 1]
        return any(each.start() in self.named or each[0][0] == "%" for each in tokens)

    def _proposal(self, repair: Repair, edges: Sequence[int]) -> Proposal:
        # A place outside the repair's words keeps its number.
        olds = (repair.offset + old for old in repair.order)
        places = {old: new for new, old in enumerate(olds, repair.offset)}
        starts = [places.get(edge, edge) for edge in edges[:-1]]
        order = sorted(range(len(starts)), key=starts.__getitem__)
        inner_cuts = (repair.offset + cut for cut in repair.cuts()[1:-1])
        breaks = [self.span(cut - 1, cut + 1) for cut in inner_cuts]
        is_doubtful = any(rule(repair) for rule in rules.DOUBTING.values())
        return propose(repair, order, breaks, safe=not is_doubtful)

    def _group(
        self, edges: Sequence[int], proposals: Sequence[Proposal] = (), head: int = -1
    ) -> Group[Frame] | None:
        """Its units lie between the edges. By default the head stands at the last."""
        if not 2 <= len(edges) - 1 <= MAX_UNITS:
            return None
        start, tags = edges[0], self.analysis.tags
        head, last = (edges[-1], edges[-1]) if head < 0 else (head, edges[-1] - 1)
        # In "In winter red berries feed the birds" the noun ends an opening phrase.
        follows_opening = start == 1 and self.words[0].lower() in PREPOSITIONS
        if (follows_opening and tags[1] == "N") or not self._is_plain(start, last):
            return None
        words = list(self.words[start : last + 1])
        has_capital = surface.opens(self.words, start, last, self.usage)
        starts_name = tags[start] == "P" and words[1][0].isupper()
        if has_capital and not starts_name:
            words[0] = in_running_case(words[0], self.usage)
        elif surface.is_titled(words):
            if all(word == word.upper() for word in words):
                words = [word.capitalize() for word in words]
            words = [in_running_case(word, self.usage) for word in words]
        units = [words[a - start : b - start] for a, b in pairwise(edges)]
        modifiers = tuple(bare(" ".join(unit)).replace(" %", "%") for unit in units)
        describes = [
            tags[end - 1] in "JC"
            and not (rules.has_scope(unit) or is_quantity(unit[-1]))
            for unit, end in zip(units, edges[1:], strict=True)
        ]
        pairs = combinations(range(len(units)), 2)
        return Group(
            request=Request(modifiers, bare(words[head - start])),
            spans=tuple(self.span(*unit) for unit in pairwise(edges)),
            keep=[(a, b) for a, b in pairs if not all(describes[a : b + 1])],
            caution=CAUTION,
            proposals=proposals,
            defers=True,
            notes=Frame(self.tokens[head].start(), has_capital),
        )

    def _is_plain(self, start: int, head: int) -> bool:
        text = self.sentence.text
        first, last = self.tokens[start].start(), self.tokens[head].start()
        preceding = text[first - 1 : first] or " "
        stands_free = preceding.isspace() or preceding in _MAY_PRECEDE
        if start and _JOINED_ARTICLE.search(self.words[start - 1]):
            return False
        if _PATH_OR_FILE.search(self.words[head]):
            return False
        return stands_free and bool(_PLAIN.fullmatch(text, first, last))

    def _unit_ends(
        self, words: Sequence[str], analysis: Analysis, start: int, head: int
    ) -> list[int]:
        """Where each unit of a run of premodifiers ends."""
        ends = []
        for at in range(start + 1, head):
            goes_on = analysis.roles[at - 1] == "i" and not words[at - 1].endswith(",")
            linked = analysis.tags[at - 1] in "R&" or analysis.tags[at] == "&"
            if not (goes_on or linked or rules.is_shade(words[at - 1], words[at])):
                ends.append(at)
        return [*ends, head]
