"""Finds the edits of plain prose: the best one for each group, verified by passage."""

from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from realizer_order.backend import Judge, Rewording
from realizer_order.errors import InputError
from realizer_order.kit import sigmoid
from realizer_order.language import Group, Language, Passage, Piece, Proposal
from realizer_order.markup.spans import Protection
from realizer_order.ordering.engine import Engine, ScoredRequest
from realizer_order.request import make_request
from realizer_order.results import Edit
from realizer_order.text import decision, splicing
from realizer_order.text.decision import Verdict, decide

if TYPE_CHECKING:
    from spacy.tokens import Doc

MAX_TERMS = 50_000
MAX_TERM_LENGTH = 80
_BATCH = 256

#: Whether a stretch of a passage is protected.
_IsProtected = Callable[[int, int], bool]


class EditOptions(NamedTuple):
    """The keywords that `edits`, `reorder` and `stream` share."""

    min_confidence: float
    quotes: bool = False
    verify: bool = True
    suggest: bool = False


class Memory:
    """The latest wordings that a document has left as written: its author's terms.

    Only earlier text counts, and the size is bounded, so a stream gives the same edits
    as the whole text.
    """

    def __init__(self) -> None:
        self._doubted: OrderedDict[str, bool] = OrderedDict()

    def add(self, wording: str, *, doubted: bool) -> None:
        """`doubted` says that an edit was considered for it, and not made."""
        key = " ".join(wording.lower().split())
        if len(key) <= MAX_TERM_LENGTH:
            self._doubted[key] = self._doubted.pop(key, True) and doubted
            if len(self._doubted) > MAX_TERMS:
                self._doubted.popitem(last=False)

    def allows(self, wording: str) -> Verdict:
        """The most that may become of a proposal that breaks this wording."""
        doubted = self._doubted.get(" ".join(wording.lower().split()))
        if doubted is None:
            return Verdict.MADE
        return Verdict.SUGGESTED if doubted else Verdict.DROPPED


@dataclass
class _Job:
    """A passage to edit, and the scores of those of its groups that may change."""

    passage: Passage
    memory: Memory
    is_fixed: _IsProtected
    is_quoted: _IsProtected
    groups: list[tuple[Group, ScoredRequest]] = field(default_factory=list)

    def is_protected(self, start: int, end: int) -> bool:
        return self.is_fixed(start, end) or self.is_quoted(start, end)

    def allows(self, edit: Edit, pieces: Sequence[Piece], proposal: Proposal) -> bool:
        """Whether it spares all that is protected, or only moves whole quotations."""
        if not proposal.moves_quotations:
            return not self.is_protected(edit.start, edit.end)
        edges = (at for piece in pieces for at in (piece.start, piece.end))
        splits = any(self.is_protected(at, at) for at in edges)
        return not (splits or self.is_fixed(edit.start, edit.end))


@dataclass(frozen=True)
class Editor:
    """Edits text in one language, with one backend and set of rules.

    `is_custom` says that the backend or its model is the user's own: see `Group`.
    """

    language: Language
    engine: Engine
    is_custom: bool = False
    judge: Judge | None = None

    def find(
        self,
        text: str,
        options: EditOptions,
        fixed: Protection,
        quoted: Protection,
        memory_at: Callable[[int], Memory],
        doc: "Doc | None" = None,
    ) -> Iterator[Edit]:
        """The edits from left to right. They never overlap, nor touch what is `fixed`.

        `memory_at` gives the memory of the document that an offset lies in.
        """
        passages = iter(self.language.read(text, doc))
        while batch := list(islice(passages, _BATCH)):
            jobs = [
                _Job(
                    p, memory_at(p.start), _from(p.start, fixed), _from(p.start, quoted)
                )
                for p in batch
            ]
            for job in self._scored(jobs):
                candidates = self._candidates(job, options)
                made = self._verified(job, candidates, options)
                _remember(job, candidates, made)
                yield from (edit.shifted(job.passage.start) for edit in made)

    def _scored(self, jobs: list[_Job]) -> list[_Job]:
        """Ask the plugins and the backend about all open groups in one batch."""
        asked = [
            (job, group)
            for job in jobs
            for group in job.passage.groups
            if self._is_open(group, job)
        ]
        answers = self.engine.score([group.request for _, group in asked])
        for (job, group), answer in zip(asked, answers, strict=True):
            job.groups.append((group, answer))
        return jobs

    def _is_open(self, group: Group, job: _Job) -> bool:
        """Whether anything could change the group."""
        if not group.proposals:
            defers = group.proposals is None or (self.is_custom and group.defers)
            if not (defers or self.engine.has_overrides):
                return False
            # A proposal may spare a protected modifier. The search knows of none.
            if job.is_protected(group.spans[0][0], group.spans[-1][1]):
                return False
        try:
            request = group.request
            _, checked = make_request(
                request.modifiers, request.head, request.context, None
            )
            self.language.check(checked)
        except InputError:
            return False
        return True

    def _candidates(self, job: _Job, options: EditOptions) -> list[Edit]:
        """For each group, its best edit: a safe one if there is any."""
        found = []
        for group, scored in job.groups:
            edits = list(self._edits_of(group, scored, job, options))
            if edits:
                edit, order = max(edits, key=lambda e: (e[0].safe, e[0].confidence))
                why = edit.reason or decision.backend_reason(order, scored, self.engine)
                found.append(replace(edit, reason=why))
        return found

    def _edits_of(
        self, group: Group, scored: ScoredRequest, job: _Job, options: EditOptions
    ) -> Iterator[tuple[Edit, tuple[int, ...]]]:
        """An edit and its order for each proposal that the options ask for."""
        text, min_confidence = job.passage.text, options.min_confidence
        least = Verdict.SUGGESTED if options.suggest else Verdict.MADE
        weighed = decision.weigh(group, scored, min_confidence, self.is_custom)
        for proposal, source in weighed:
            # A judge is slow, so it hears only of what it could bring over the bar.
            judge = self.judge if proposal.judge_weight else None
            at_best = proposal
            if judge:
                at_best = decision.with_judge(proposal, decision.MAX_OPINION)
            terms = [job.memory.allows(text[a:b]) for a, b in proposal.breaks]
            if min([decide(at_best, min_confidence), *terms]) < least:
                continue
            order = proposal.order
            pieces = proposal.pieces or self.language.mend(job.passage, group, order)
            if not pieces:
                continue
            edit = splicing.from_pieces(text, pieces, source)
            if edit.after == edit.before or not job.allows(edit, pieces, proposal):
                continue
            if judge:
                rewording = Rewording(text, edit.start, edit.end, edit.after)
                proposal = decision.with_judge(proposal, judge.log_odds(rewording))
            if verdict := min([decide(proposal, min_confidence), *terms]):
                confidence, safe = sigmoid(proposal.log_odds), verdict is Verdict.MADE
                reason = proposal.reason
                yield (
                    replace(edit, confidence=confidence, safe=safe, reason=reason),
                    order,
                )

    def _verified(
        self, job: _Job, candidates: Sequence[Edit], options: EditOptions
    ) -> list[Edit]:
        """The safe edits, which hold or fall together, and then each suggestion that
        holds beside them."""

        def holds(edits: Sequence[Edit]) -> bool:
            return not options.verify or self._holds(job, edits, options)

        safe = splicing.compatible(edit for edit in candidates if edit.safe)
        if safe and not holds(safe):
            safe = []
        suggestions = (
            edit
            for edit in candidates
            if options.suggest
            and not edit.safe
            and not any(splicing.overlap(edit, other) for other in safe)
            and holds([*safe, edit])
        )
        return splicing.merged(safe + splicing.compatible(suggestions))

    def _holds(self, job: _Job, edits: Sequence[Edit], options: EditOptions) -> bool:
        """Whether the mended passage says the same, and needs no safe edit itself."""
        passage, edits = job.passage, splicing.merged(edits)
        again = list(self.language.read(splicing.apply_edits(passage.text, edits)))
        origins = splicing.origins_after(len(passage.text), edits)
        if not self.language.agrees(passage, again, origins):
            return False
        fixed, quoted = (
            _moved(test, origins) for test in (job.is_fixed, job.is_quoted)
        )
        jobs = [
            _Job(part, job.memory, _from(part.start, fixed), _from(part.start, quoted))
            for part in again
        ]
        only_safe = options._replace(suggest=False)
        further = (self._candidates(job, only_safe) for job in self._scored(jobs))
        return not any(edit.safe for edits in further for edit in edits)


def _from(offset: int, protection: Protection) -> _IsProtected:
    """The test of a passage that starts at this offset."""
    return lambda start, end: protection.touches(offset + start, offset + end)


def _moved(is_protected: _IsProtected, origins: Sequence[int]) -> Protection:
    """The protected characters, where they stand after an edit."""
    return Protection(
        (at, at + 1)
        for at, origin in enumerate(origins)
        if origin >= 0 and is_protected(origin, origin + 1)
    )


def _remember(job: _Job, candidates: Sequence[Edit], made: Sequence[Edit]) -> None:
    """Note the terms that `reorder` leaves. A quotation's are not the author's."""
    for start, end in job.passage.terms:
        changed = any(e.safe and e.start < end and start < e.end for e in made)
        if not (changed or job.is_protected(start, end)):
            doubted = any(e.start < end and start < e.end for e in candidates)
            job.memory.add(job.passage.text[start:end], doubted=doubted)
