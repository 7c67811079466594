"""Decides which groups of a text to edit, and which edits only to suggest."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from realizer_order.errors import InputError
from realizer_order.language import Group, Language, Passage
from realizer_order.markup.spans import Protection, quotations
from realizer_order.ordering.engine import Engine, ScoredRequest
from realizer_order.request import Request, check_confidence, make_request
from realizer_order.results import Edit
from realizer_order.text.memory import Memory
from realizer_order.text.reasons import reason
from realizer_order.text.splicing import GroupEdit, compatible, outermost, splice
from realizer_order.text.verdicts import Verdict, verdicts

if TYPE_CHECKING:
    from spacy.tokens import Doc

_BATCH = 256

#: Whether a stretch of a passage is protected.
_IsProtected = Callable[[int, int], bool]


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


class _Scored(NamedTuple):
    """A passage, with the scores of the groups that may change.

    What `is_fixed` is protected, and not merely quoted.
    """

    passage: Passage
    is_protected: _IsProtected
    is_fixed: _IsProtected
    groups: list[tuple[Group, ScoredRequest]]


class Editor:
    """Edits text in one language, with one backend and set of rules.

    `is_custom` says that the backend or its model is the user's own: see `Group`.
    """

    def __init__(
        self, language: Language, scoring: Engine, is_custom: bool = False
    ) -> None:
        self.language, self._engine, self._is_custom = language, scoring, is_custom

    def find(
        self,
        text: str,
        options: EditOptions,
        *,
        doc: "Doc | None" = None,
        protected: Iterable[tuple[int, int]] = (),
        quoted: Iterable[tuple[int, int]] = (),
        memory: Memory | None = None,
        fresh: Sequence[int] = (),
    ) -> list[AlignedEdit]:
        """The edits of plain text, from left to right. They never overlap.

        `quoted` has quotations beside those that the text's own marks show.
        If a document comes in parts, give each part once, in order, with one `memory`.
        If the text is many documents, `fresh` has their offsets, in ascending order.
        """
        threshold = self.language.min_confidence
        if options.min_confidence is not None:
            threshold = check_confidence(options.min_confidence)
        marks = () if options.quotes else self.language.quotation_marks
        protected = list(protected)
        protection = Protection([*protected, *quoted, *quotations(text, marks)])
        fixed = Protection(protected)
        memory, document = memory or Memory(), 0

        found: list[AlignedEdit] = []
        passages = iter(self.language.read(text, doc))
        while batch := list(islice(passages, _BATCH)):
            for scored in self._score(batch, protection, fixed):
                if (current := bisect_right(fresh, scored.passage.start)) != document:
                    memory, document = Memory(), current
                candidates = self._candidates(scored, threshold, memory)
                made = self._choose(scored, candidates, options, threshold, memory)
                _remember(scored, candidates, made, memory)
                found += self._aligned(scored.passage, made)
        return found

    def _score(
        self, passages: Sequence[Passage], protection: Protection, fixed: Protection
    ) -> list[_Scored]:
        """Ask the plugins and the backend about all open groups in one batch."""
        results, asked = [], []
        for passage in passages:
            is_protected = _shifted(protection, passage.start)
            result = _Scored(passage, is_protected, _shifted(fixed, passage.start), [])
            results.append(result)
            for group in passage.groups:
                if self._is_open(group, result.is_protected):
                    asked.append((result, group))
        answers = self._engine.score([group.request for _, group in asked])
        for (result, group), answer in zip(asked, answers, strict=True):
            result.groups.append((group, answer))
        return results

    def _is_open(self, group: Group, is_protected: _IsProtected) -> bool:
        """Whether anything could change the group."""
        settled = group.proposals is not None and not group.proposals
        deferred = self._is_custom and group.defers
        if settled and not (deferred or self._engine.has_overrides):
            return False
        # Beside proposals, a protected modifier need only stay where it is.
        if not group.proposals and is_protected(group.spans[0][0], group.spans[-1][1]):
            return False
        return self._is_orderable(group.request)

    def _is_orderable(self, request: Request) -> bool:
        try:
            _, checked = make_request(
                request.modifiers, request.head, request.context, None
            )
            self.language.check(checked)
        except InputError:
            return False
        return True

    def _candidates(
        self, scored: _Scored, threshold: float, memory: Memory
    ) -> list[GroupEdit]:
        """For each group, the best edit that can be made."""
        passage, found = scored.passage, []
        for group, answer in scored.groups:
            ranked = verdicts(answer, group, threshold, self._is_custom)
            for verdict in _sparing_terms(ranked, passage, memory):
                pieces = verdict.proposal and verdict.proposal.pieces
                pieces = pieces or self.language.mend(passage, group, verdict.order)
                if not pieces:
                    continue
                edit = GroupEdit.of(pieces, verdict, answer)
                if _is_allowed(edit, scored):
                    found.append(edit)
                    break
        return found

    def _choose(
        self,
        scored: _Scored,
        candidates: Sequence[GroupEdit],
        options: EditOptions,
        threshold: float,
        memory: Memory,
    ) -> list[GroupEdit]:
        """The safe edits, which hold or fall together, and then each suggestion that
        holds beside them."""

        def holds(edits: Sequence[GroupEdit]) -> bool:
            return not options.verify or self._holds(scored, edits, threshold, memory)

        safe = compatible(edit for edit in candidates if edit.verdict.safe)
        if safe and not holds(safe):
            safe = []
        if not options.suggest:
            return safe
        suggestions = (
            edit
            for edit in candidates
            if not edit.verdict.safe
            and not any(map(edit.overlaps, safe))
            and holds([*safe, edit])
        )
        return safe + compatible(suggestions)

    def _holds(
        self,
        scored: _Scored,
        edits: Sequence[GroupEdit],
        threshold: float,
        memory: Memory,
    ) -> bool:
        """Whether the mended passage says the same, and needs no safe edit itself."""
        passage = scored.passage
        text, origins, _ = splice(passage.text, edits, 0, len(passage.text))
        again = list(self.language.read(text))
        if not self.language.agrees(passage, again, origins):
            return False
        protection = _followed(scored.is_protected, origins)
        fixed = _followed(scored.is_fixed, origins)
        return not any(
            edit.verdict.safe
            for part in self._score(again, protection, fixed)
            for edit in self._candidates(part, threshold, memory)
        )

    def _aligned(
        self, passage: Passage, edits: Sequence[GroupEdit]
    ) -> Iterator[AlignedEdit]:
        """One for each outermost edit. It is as sure as the least sure inside it."""
        for edit in outermost(edits, 0, len(passage.text)):
            after, origins, made = splice(passage.text, edits, edit.start, edit.end)
            before = passage.text[edit.start : edit.end]
            if after == before:
                continue
            reasons = (reason(part.verdict, part.scored, self._engine) for part in made)
            result = Edit(
                start=passage.start + edit.start,
                end=passage.start + edit.end,
                before=before,
                after=after,
                confidence=min(part.verdict.confidence for part in made),
                source=edit.verdict.source,
                safe=edit.verdict.safe,
                reason=" ".join(dict.fromkeys(reasons)),
            )
            shifted = [at if at < 0 else passage.start + at for at in origins]
            yield AlignedEdit(result, shifted)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The text after edits that go from left to right."""
    parts: list[str] = []
    done = 0
    for edit in edits:
        parts += text[done : edit.start], edit.after
        done = edit.end
    return "".join([*parts, text[done:]])


def _shifted(protection: Protection, offset: int) -> _IsProtected:
    return lambda start, end: protection.touches(offset + start, offset + end)


def _followed(is_protected: _IsProtected, origins: Sequence[int]) -> Protection:
    """The protected characters, where they stand after an edit."""
    return Protection(
        (at, at + 1)
        for at, origin in enumerate(origins)
        if origin >= 0 and is_protected(origin, origin + 1)
    )


def _is_allowed(edit: GroupEdit, scored: _Scored) -> bool:
    """Whether it spares all that is protected, or else only moves whole quotations."""
    proposal = edit.verdict.proposal
    if not (proposal and proposal.moves_quotations):
        return not scored.is_protected(edit.start, edit.end)
    edges = (at for piece in edit.pieces for at in (piece.start, piece.end))
    splits = any(scored.is_protected(at, at) for at in edges)
    return not (splits or scored.is_fixed(edit.start, edit.end))


def _sparing_terms(
    ranked: Iterable[Verdict], passage: Passage, memory: Memory
) -> Iterator[Verdict]:
    """A wording that the document used before is never broken by a safe edit, and by a
    suggestion only if it was in doubt every time."""
    for verdict in ranked:
        spans = verdict.proposal.breaks if verdict.proposal else ()
        wordings = [passage.text[start:end] for start, end in spans]
        if not any(map(memory.has, wordings)):
            yield verdict
        elif not any(map(memory.accepts, wordings)):
            yield verdict._replace(safe=False)


def _remember(
    scored: _Scored,
    candidates: Sequence[GroupEdit],
    made: Sequence[GroupEdit],
    memory: Memory,
) -> None:
    """Note the terms that `reorder` leaves. A quotation's are not the author's."""
    for start, end in scored.passage.terms:
        changed = any(
            edit.verdict.safe and edit.start < end and start < edit.end for edit in made
        )
        if not (changed or scored.is_protected(start, end)):
            doubted = any(edit.start < end and start < edit.end for edit in candidates)
            memory.add(scored.passage.text[start:end], doubted=doubted)
