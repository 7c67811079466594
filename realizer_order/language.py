"""What a language plugin provides."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from realizer_order.backend import Scorer
from realizer_order.errors import InputError
from realizer_order.request import Example, Request

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from typing_extensions import TypeVar

    #: What a language hands from `read` to its own `mend`, as in `Group[MyNotes]`.
    Notes = TypeVar("Notes", default=Any)
else:
    from typing import TypeVar

    Notes = TypeVar("Notes")


class Piece(NamedTuple):
    """Part of a mended group: the passage's `text[start:end]`, or `text` in its place.

    A piece with no length inserts its text.
    """

    start: int
    end: int
    text: str | None = None


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """A new `order` for a group, and the language's own `log_odds` for it.

    The editor adds the backend's log-odds for that order, times `backend_weight`. The
    sum gives the edit's confidence.
    """

    order: tuple[int, ...]
    log_odds: float
    #: At 0 the backend is not heard at all.
    backend_weight: float = 1.0
    #: There is no edit if the backend's log-odds are below this.
    veto: float = 0.0
    #: With a judge, its log-odds count so many times, and `judge_offset` is added. At 0
    #: the judge is not heard.
    judge_weight: float = 0.5
    judge_offset: float = 0.0
    #: Whether the edit is safe once it reaches `min_confidence`.
    safe: bool = True
    #: So many log-odds below `min_confidence`, it is still suggested.
    leeway: float = 0.0
    #: A sentence for the writer. Without one, the backend's reason is given.
    reason: str = ""
    #: Spans of wordings that the change undoes. If one of them stood earlier in the
    #: document and was left alone, it is the author's term, and there is no safe edit.
    breaks: Collection[tuple[int, int]] = ()
    #: Used instead of `Language.mend`, as for a comma that leaves the order as it is.
    pieces: Sequence[Piece] | None = None
    #: Modifiers that `pieces` bring from after the head to before it. A rule that puts
    #: one of them after the head forbids the change.
    fronts: Collection[int] = ()
    #: Whether a quotation may move, if it lies whole inside one piece.
    moves_quotations: bool = False


@dataclass(frozen=True, kw_only=True)
class Group(Generic[Notes]):
    """Modifiers of one head in a passage; `spans` are their offsets in the passage's
    text, from left to right.

    `keep` holds (earlier, later) pairs that only a user's rule or plugin may turn
    round. `caution` is log-odds that a change needs on top of `min_confidence`, for a
    group that may have been misread. `notes` is for `mend`.

    A language that judges the order itself gives its `proposals`, of which the editor
    takes the best. If they are empty, only a rule or a plugin changes the group. If
    they are None, the backend decides alone. In a group that `defers`, a user's own
    model or backend may do so too, beside the proposals.
    """

    request: Request
    spans: tuple[tuple[int, int], ...]
    keep: Collection[tuple[int, int]] = ()
    caution: float = 0.0
    proposals: Sequence[Proposal] | None = None
    defers: bool = False
    notes: Notes = None  # type: ignore[assignment]


@dataclass(frozen=True, kw_only=True)
class Passage(Generic[Notes]):
    """A stretch of text that is read on its own, usually a sentence, and its offset in
    the whole text.

    `terms` are the spans of wordings that may be terms. Those that no edit changes are
    remembered as the author's: see `Proposal.breaks`.
    """

    start: int
    text: str
    groups: Sequence[Group]
    terms: Collection[tuple[int, int]] = ()
    notes: Notes = None  # type: ignore[assignment]


_PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*+\n(?=[^\S\n]*+\S)")


class Wording(NamedTuple):
    """A phrase whose modifiers are in order, and how the caller wants it worded.

    `kinds` is as in `Request`; the values of one kind stand side by side. A `nested`
    phrase is itself a modifier in a larger one. The last `after` modifiers follow the
    head, in a title with the house's `title_separator` if it has one. The values of the
    `formatted` kinds are worded as the house wants, and need no word added.
    """

    modifiers: tuple[str, ...]
    head: str | None = None
    kinds: tuple[str, ...] = ()
    determiner: str | None = None
    separator: str | None = None
    style: str | None = None
    nested: bool = False
    after: int = 0
    title_separator: str | None = None
    formatted: Collection[str] = ()

    @property
    def before(self) -> int:
        """How many modifiers precede the head."""
        return len(self.modifiers) - self.after


TreebankReader = Callable[[str], Iterable[Example]]


class Bond(str):
    """The reason of a guard for two neighbours, as given, that may be read as one.

    If the backend puts them in the guard's order, nothing comes between them.
    Otherwise they are surely the other way round.
    """


class Language:
    """Subclass this. A name and a default backend are enough for `order` and `realize`.

    `read` and `mend` add the text path, and `extract` adds training on text. An
    instance is shared between threads, and making one must be cheap.
    """

    name: str
    default_backend: str
    #: Its shipped models for backends that take any language, by the backend's name.
    models: Mapping[str, Path] = MappingProxyType({})
    #: The default of `reorder`.
    min_confidence: float = 0.95
    #: Opening and closing marks of quotations.
    quotation_marks: tuple[tuple[str, str], ...] = (('"', '"'), ("“", "”"))
    #: The words that `mend` may write for each other, in lower case: {"an": "a"}. An
    #: edit that changes any other word is dropped.
    word_forms: Mapping[str, str] = MappingProxyType({})
    #: By file suffix, ".conllu" or ".knp". A reader gets the text of whole sentences,
    #: and raises `RecordError` for a malformed one.
    treebank_readers: Mapping[str, TreebankReader] = MappingProxyType({})

    #: The styles that `compose` knows, besides None.
    styles: tuple[str, ...] = ()
    #: Whether a determiner is ordered like any modifier. If it does not come first, it
    #: then reaches `compose` as one.
    orders_determiner: bool = False

    @property
    def has_reader(self) -> bool:
        """Whether it can mend text."""
        return type(self).read is not Language.read

    def guards(self, request: Request) -> Mapping[tuple[int, int], str]:
        """(before, after) pairs that grammar or meaning needs, each with its reason.

        They overrule the backend, and give way to pins, rules and plugins. In a text
        they can prevent an edit, but never cause one.
        """
        return {}

    def sides(self, request: Request) -> Mapping[int, tuple[bool, str]]:
        """The modifiers whose side grammar fixes: True for before the head, and why.

        They overrule the backend, and give way to pins, rules and plugins.
        """
        return {}

    def place_head(self, request: Request) -> int:
        """How many of these modifiers, which are in order, precede the head.

        It is asked where the backend does not say. By default all do, but as `sides`
        has it.
        """
        fixed = self.sides(request)
        size = len(request.modifiers)
        if not fixed:
            return size
        gains = [1 if at not in fixed or fixed[at][0] else -1 for at in range(size)]
        return max(range(size, -1, -1), key=lambda cut: sum(gains[:cut]))

    def remark(self, modifier: str) -> str:
        """What `explain` should add to the reason for this modifier's side."""
        return ""

    def compose(self, wording: Wording, scorer: Scorer) -> str:
        """The finished phrase. `scorer` is the backend's, which may know of commas."""
        before, after = (
            wording.modifiers[: wording.before],
            wording.modifiers[wording.before :],
        )
        phrase = self.join(
            list(before), wording.head, wording.determiner, wording.separator
        )
        return (
            self.join([phrase, *after], None, None, None).lstrip() if after else phrase
        )

    def check(self, request: Request) -> None:
        """Raise `InputError` for what cannot be this language, such as a foreign
        script."""

    def join(
        self,
        modifiers: Sequence[str],
        head: str | None,
        determiner: str | None,
        separator: str | None,
    ) -> str:
        """The phrase, from modifiers that are in order.

        With no separator, the language's usual one.
        """
        joined = (" " if separator is None else separator).join(modifiers)
        return " ".join(part for part in (determiner, joined, head) if part)

    def read(self, text: str, doc: "Doc | None" = None) -> Iterable[Passage]:
        """The passages that have groups, from left to right.

        No content of a text may make this raise.

        `doc` is a pipeline's analysis of the same text, if there is one. A passage read
        alone gives the same groups: that is how the core makes sure that a second run
        changes nothing. Groups are disjoint, or one lies inside a modifier of the
        other.
        """
        raise InputError(
            f"the language {self.name!r} has no reader: it orders lists of modifiers, "
            "but cannot read text"
        )

    def sentence_ends(self, text: str) -> Iterable[int]:
        """The offsets at which a stream may be cut, whatever follows `text`.

        Reading the parts gives the same passages as reading the whole. By default these
        are the starts of paragraphs.
        """
        return (match.end() for match in _PARAGRAPH_BREAK.finditer(text))

    def mend(
        self, passage: Passage, group: Group, indices: Sequence[int]
    ) -> Sequence[Piece] | None:
        """The group in a new order, or None to leave it.

        The pieces replace the whole stretch that they span.
        """
        pieces = []
        for slot, index in enumerate(indices):
            if slot:
                pieces.append(Piece(group.spans[slot - 1][1], group.spans[slot][0]))
            pieces.append(Piece(*group.spans[index]))
        return pieces

    def agrees(
        self, before: Passage, after: Sequence[Passage], origins: Sequence[int]
    ) -> bool:
        """Whether a mended passage, read again, still says the same.

        If not, its edits are dropped.

        Character k of the mended text came from `before.text[origins[k]]`, or was
        inserted if that is -1.
        """
        return True

    def remap(self, old: "Doc", new: "Doc", sources: Sequence[int]) -> None:
        """Repair what this language's pipelines keep by token position.

        `new[k]` was `old[sources[k]]`, or is new if that is -1.
        """

    def comma_labels(self, modifiers: Sequence[str], commas: Sequence[bool]) -> str:
        """`Example.labels` for an order row that says which modifiers take a comma."""
        return ""

    def extract(self, texts: Iterable[str]) -> Iterator[Example]:
        """The attested orders in paragraphs of plain text."""
        raise InputError(
            f"the language {self.name!r} learns from order rows, but not from text"
        )

    def extract_docs(self, docs: Iterable["Doc"]) -> Iterator[Example]:
        """The same from Docs, whose annotations may save parsing them again."""
        return self.extract(doc.text for doc in docs)
