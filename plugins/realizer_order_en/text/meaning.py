"""The few rules that keep a likely repair from changing what a phrase says."""

from collections.abc import Iterator, Sequence

from realizer_order_en.guards import makes_unit
from realizer_order_en.text.findings import CLOSED_KINDS, TITLE, runs, turned
from realizer_order_en.text.repairs import Repair
from realizer_order_en.text.words import bare
from realizer_order_en.words import word_list

_DEGREES = ("more", "most", "less", "least")


def is_shade(first: str, second: str) -> bool:
    """Whether two neighbours are one modifier, as in "light blue"."""
    colour = bare(second).lower()
    tints = first.lower() in word_list("shades") and colour in word_list("colours")
    return tints or makes_unit(first, colour)


def parts_a_unit(repair: Repair, kind: str) -> bool:
    """Whether it parts a colour from its shade, or the words of a name."""
    for at in _partings(repair):
        first, second = repair.before[at - 1 : at + 1]
        if is_shade(first, second):
            return True
        in_name = _is_name(repair, at - 1) and _is_name(repair, at)
        if in_name and kind != TITLE and not first.endswith(","):
            return True
    return False


def changes_scope(repair: Repair, kind: str) -> bool:
    """A fake French painting is no French fake painting."""
    if kind in CLOSED_KINDS:
        return False
    # In "the most French modern city", "most" would grade another word.
    if bare(_word_before(repair)) in _DEGREES:
        return True
    return any(_has_scope(repair.after[run.start : run.stop]) for run in runs(repair))


def may_part_a_term(repair: Repair, kind: str) -> bool:
    """Terms as in "a few last minute changes" and "the Hebrew Old Testament"."""
    tags, before = repair.analysis.tags, _word_before(repair)
    if kind != "ordinal":
        return kind == TITLE and before == "the"
    has_determiner = tags[: repair.start].endswith(("D", "G"))
    is_definite = has_determiner and before not in ("a", "an")
    opens_compound = repair.end < repair.head and tags[repair.end] in "NS"
    return opens_compound or not is_definite


def only_describes(adjective: Sequence[str]) -> bool:
    """Whether the words of an adjective may stand anywhere among other such ones."""
    return not (_has_scope(adjective) or adjective[-1] in word_list("quantifiers"))


def may_join_items(repair: Repair, line_starts: set[int]) -> bool:
    """Whether a noun that ends a line moves: it may end an item of a list."""
    tags = repair.analysis.tags
    return any(
        tags[second[-1]] in "NSP" and repair.order[second[-1]] + 1 in line_starts
        for _, second in turned(repair)
    )


def _word_before(repair: Repair) -> str:
    """The one before the words that move, in lower case. It is empty at the start."""
    return repair.before[repair.start - 1].lower() if repair.start else ""


def _partings(repair: Repair) -> Iterator[int]:
    """The old places of the words that lose the word before them."""
    starts = (repair.order[run.start] for run in runs(repair))
    yield from (start for start in starts if start > 0)
    yield repair.end


def _is_name(repair: Repair, at: int) -> bool:
    """Whether a word has a capital that is not the sentence's."""
    place = repair.order.index(at)
    has_capital = repair.before[at][0].isupper() and repair.after[place][0].isupper()
    return has_capital and repair.analysis.tags[place] not in "DGO"


def _has_scope(run: Sequence[str]) -> bool:
    """ "most" has none in "most serious", where it grades the word after it."""
    words = [bare(word).lower() for word in run]
    if words[0] in _DEGREES and len(words) > 1:
        del words[0]
    return any(word in word_list("scope") or word.startswith("ex-") for word in words)
