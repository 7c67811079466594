"""Decides which groups of a text to edit."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from realizer_order.contracts.backend import PairScores
from realizer_order.contracts.language import Group, Language, Passage
from realizer_order.contracts.request import Request, check_confidence, make_request
from realizer_order.contracts.results import Edit
from realizer_order.errors import InputError, RulesError
from realizer_order.ordering import engine
from realizer_order.ordering.search import Constraints
from realizer_order.text.protection import Protection, quotations
from realizer_order.text.splicing import GroupEdit, outermost, splice

if TYPE_CHECKING:
    from spacy.tokens import Doc

_BATCH = 256

#: Whether a stretch of a passage is protected.
_Guard = Callable[[int, int], bool]


class EditOptions(NamedTuple):
    """The keywords that `edits` and `reorder` share."""

    min_confidence: float | None = None
    quotes: bool = False
    verify: bool = True
    suggest: bool = False


class AlignedEdit(NamedTuple):
    """An edit, and for each character of `edit.after` its offset in the old text, or -1
    if it is new."""

    edit: Edit
    origins: list[int]


class Editor:
    def __init__(self, language: Language, scoring: engine.Engine) -> None:
        self.language, self._engine = language, scoring

    def find(
        self,
        text: str,
        options: EditOptions,
        *,
        doc: "Doc | None" = None,
        protected: Iterable[tuple[int, int]] = (),
    ) -> list[AlignedEdit]:
        """The edits of plain text, from left to right."""
        min_confidence, quotes, verify, _ = options
        threshold = (
            self.language.min_confidence
            if min_confidence is None
            else check_confidence(min_confidence)
        )
        quoted = () if quotes else quotations(text, self.language.quotation_marks)
        protection = Protection([*protected, *quoted])
        found: list[AlignedEdit] = []
        passages = iter(self.language.read(text, doc))
        while batch := list(islice(passages, _BATCH)):
            guards = [_guard(protection, passage.start) for passage in batch]
            for passage, guard, mends in zip(
                batch, guards, self._mends(batch, guards, threshold), strict=True
            ):
                if mends and (
                    not verify or self._holds(passage, guard, mends, threshold)
                ):
                    found += _rewrites(passage, mends)
        return found

    def _mends(
        self, passages: Sequence[Passage], guards: Sequence[_Guard], threshold: float
    ) -> list[list[GroupEdit]]:
        groups = [
            (position, group)
            for position, passage in enumerate(passages)
            for group in passage.groups
            if not guards[position](group.spans[0][0], group.spans[-1][1])
            and self._orderable(group.request)
        ]
        mends: list[list[GroupEdit]] = [[] for _ in passages]
        for (position, group), scored in zip(
            groups, self._engine.score([g.request for _, g in groups]), strict=True
        ):
            change = _change(scored, group, threshold)
            if change and (
                pieces := self.language.mend(passages[position], group, change.order)
            ):
                mend = GroupEdit.of(pieces, change)
                if not guards[position](mend.start, mend.end):
                    mends[position].append(mend)
        return mends

    def _orderable(self, request: Request) -> bool:
        try:
            self.language.check(
                make_request(request.modifiers, request.head, request.context, None)[1]
            )
        except InputError:
            return False
        return True

    def _holds(
        self,
        passage: Passage,
        guard: _Guard,
        mends: Sequence[GroupEdit],
        threshold: float,
    ) -> bool:
        """Whether the mended passage says the same, and would itself be left alone."""
        text, origins, _ = splice(passage.text, mends, 0, len(passage.text))
        again = list(self.language.read(text))
        protection = Protection(
            (at, at + 1)
            for at, origin in enumerate(origins)
            if guard(origin, origin + 1)
        )
        guards = [_guard(protection, part.start) for part in again]
        return self.language.agrees(passage, again, origins) and not any(
            self._mends(again, guards, threshold)
        )


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    parts: list[str] = []
    done = 0
    for edit in edits:
        parts += text[done : edit.start], edit.after
        done = edit.end
    return "".join([*parts, text[done:]])


def _guard(protection: Protection, offset: int) -> _Guard:
    return lambda start, end: (
        start >= 0 and protection.touches(offset + start, offset + end)
    )


def _change(
    scored: engine.ScoredRequest, group: Group, threshold: float
) -> engine.Change | None:
    if isinstance(scored.scores, PairScores) and scored.scores.tentative:
        sure = [
            0.5 if at in scored.scores.tentative else p
            for at, p in enumerate(scored.scores.probabilities)
        ]
        scored = scored._replace(scores=PairScores(sure))
    # The user's word counts for more than the language's caution about the modifiers
    # that it names.
    named = {
        index
        for before, after in scored.ruled
        if before > after
        for index in (before, after)
    }
    keep = (
        ()
        if scored.dictated
        else (pair for pair in group.keep if named.isdisjoint(pair))
    )
    try:
        change = engine.propose(
            scored, Constraints(pairs={*scored.ruled, *keep}), threshold, group.caution
        )
    except RulesError:
        return None
    return None if change.order == tuple(range(len(change.order))) else change


def _rewrites(passage: Passage, mends: Sequence[GroupEdit]) -> Iterator[AlignedEdit]:
    """One for each outermost group; it is as sure as the least sure change inside it."""
    for mend in outermost(mends, 0, len(passage.text)):
        after, origins, changes = splice(passage.text, mends, mend.start, mend.end)
        before = passage.text[mend.start : mend.end]
        if after != before:
            start, confidence = (
                passage.start + mend.start,
                min(change.confidence for change in changes),
            )
            edit = Edit(
                start,
                start + len(before),
                before,
                after,
                confidence,
                mend.change.source,
            )
            yield AlignedEdit(
                edit,
                [
                    origin if origin < 0 else origin + passage.start
                    for origin in origins
                ],
            )
