"""The rules that keep a likely repair from changing what a phrase says."""

import re
from collections.abc import Sequence

from realizer_order_en.guards import makes_unit
from realizer_order_en.lexicon import listed_classes
from realizer_order_en.postmodifiers import PREPOSITIONS
from realizer_order_en.text import findings
from realizer_order_en.text.findings import RANKS, class_of, fault, kind
from realizer_order_en.text.repairs import Repair
from realizer_order_en.text.surface import bare, is_titled
from realizer_order_en.words import word_list

_DEGREES = ("more", "most", "less", "least")
_RANKING = ("second", "third", "fourth", "fifth")
_COMPLEMENTS = ("with", "of", "in", "to", "as", "than", "enough")
#: A compound is known from this logarithm of its count.
_KNOWN = 1.5
#: A thing has one of each of these, so two in a phrase are alternatives.
_EXCLUSIVE = ("size", "shape", "age", "colour", "pattern", "origin", "material")


def is_shade(first: str, second: str) -> bool:
    """Whether two neighbours are one modifier: "light blue", "silver grey"."""
    classes, colour = listed_classes(first), bare(second)
    is_plain = "shade" not in listed_classes(colour)
    tints = "shade" in classes or ("colour" in classes and is_plain)
    return (tints and class_of(colour) == "colour") or makes_unit(first, colour)


def _parts_a_term(repair: Repair) -> bool:
    """As in "an American young adult author", "steel blue" and "mother of pearl"."""
    units = [" ".join(words) for n in (1, 2, 3) for words in _parted(repair, n)]
    pairs, is_term = _parted(repair, 1), repair.usage.is_term
    return any(map(class_of, units)) or any(is_term(*p) or is_shade(*p) for p in pairs)


def _parts_a_name(repair: Repair) -> bool:
    """Outside Title Case, two neighbours with capitals of their own are one name."""
    names = {
        repair.before[old]
        for new, old in enumerate(repair.order)
        if repair.before[old][0].isupper() and repair.after[new][0].isupper()
        if repair.analysis.tags[new] not in "DGO"
        if old or repair.usage.keeps_capital(repair.before[0])
    }
    pairs = (pair for pair in _parted(repair, 1) if not pair[0].endswith(","))
    return any(map(names.issuperset, pairs)) and not _is_titled(repair)


def _joins_two_phrases(repair: Repair) -> bool:
    """Whether it takes "the dog small bones" for one phrase, though the reader saw two.

    A house rule would then move a word from one into the other.
    """
    written = repair.written.roles[_phrase(repair)]
    return repair.head >= repair.end and "h" in written[:-1]


def _reorders_choices(repair: Repair) -> bool:
    """Alternatives are no stack: "black, white, large, small mugs", "a cream or ivory
    large collar"."""
    tags, start, phrase = repair.analysis.tags, repair.start, _phrase(repair)
    words = repair.after[phrase][:-1]
    if start > 1 and tags[start - 1] == "&":
        other, own = (listed_classes(repair.before[at]) for at in (start - 2, start))
        if RANKS.keys() & other & set(own):
            return True
    links = sum(word[-1] == "," for word in words) + ("&" in tags[phrase])
    classes = [name for name in map(class_of, words) if name in _EXCLUSIVE]
    return links > 1 and (len(set(classes)) < len(classes) or tags[repair.head] == "S")


def _changes_scope(repair: Repair) -> bool:
    """A fake French painting is no French fake painting."""
    if kind(repair) == "grammar":
        return False
    # In "the most French modern city", "most" would grade another word.
    runs = (repair.after[run.start : run.stop] for run in repair.runs())
    return bare(_word_before(repair)) in _DEGREES or any(map(has_scope, runs))


def _may_break_a_title(repair: Repair) -> bool:
    """In Title Case any words may open a name ("Black New Era Cap"), and a word of size
    before the head often names the type ("Iron Small Axe")."""
    if not _is_titled(repair):
        return False
    if repair.end != repair.head or _word_before(repair) == "the":
        return True
    is_size = class_of(repair.before[repair.end - 1]) == "size"
    return is_size or not findings.is_plain_fault(repair)


def _moves_a_kind_of_ordinal(repair: Repair) -> bool:
    """ "Two first prizes" and "the two first prize winners" are not the first two."""
    if fault(repair) != "ordinal":
        return False
    in_compound = repair.end < repair.head and repair.analysis.tags[repair.end] in "NS"
    is_rank = repair.after[repair.start] in _RANKING
    return in_compound or is_rank or not _is_definite(repair)


def _may_reach_into_the_subject(repair: Repair) -> bool:
    """Without a comma, nothing shows where an opening phrase ends: "To the French good
    bread is a right"."""
    words = [word.lower() for word in repair.before[: repair.start]]
    if repair.offset or not words or words[0] not in PREPOSITIONS:
        return False
    tagged = zip(words, repair.analysis.tags, strict=False)
    is_inside = all(tag != "O" or word in PREPOSITIONS for word, tag in tagged)
    return is_inside and not any(word.endswith(",") for word in repair.before)


def _moves_a_stray_noun(repair: Repair) -> bool:
    """A noun mostly ends the phrase before, unless it is a material or rejoins a known
    compound: "Apple new phones", but "snow heavy showers"."""
    if kind(repair) != "noun":
        return False
    noun = repair.before[repair.order[repair.end - 1]]
    is_known = noun.islower() and findings.compound(repair) >= _KNOWN
    return fault(repair) != "noun" or not (is_known or class_of(noun) == "material")


def _may_follow_a_verb(repair: Repair) -> bool:
    """An object may start inside the words: "indented four spaces", "gives the wood new
    life"."""
    first, tags = repair.before[repair.start], repair.written.tags
    if first == "her":
        return _word_before(repair) in word_list("giving")
    if not repair.is_framed:
        is_past = first.endswith("ed") and class_of(first) in ("participle", "")
        is_verb = is_past or first.endswith("ing") or first in word_list("imperatives")
        # Here these may be adverbs or verbs too: "First the bad news".
        may_lead = _word_before(repair) in ("", "to", "will", "can", "must", "not")
        picks_out = may_lead and class_of(first) in ("scope", "position")
        return (is_verb or picks_out) and kind(repair) == "grammar"
    verb = repair.before[: repair.start - 1][-1:]
    may_be_noun = tags[repair.start] in "NSP" or class_of(first) not in _EXCLUSIVE
    return may_be_noun and not word_list("giving").isdisjoint(verb)


def _may_be_a_command(repair: Repair) -> bool:
    """The first word may be a verb: "Light small candles", "Sand rough edges"."""
    opens = not (repair.offset or repair.start or _is_titled(repair))
    return opens and repair.before[0].lower() in word_list("imperatives")


def _may_follow_its_noun(repair: Repair) -> bool:
    """Many adjectives may: "the seats available", "a flag red and white", "a face red
    with anger". After a definite noun any may: "drove the neighbours crazy"."""
    if fault(repair) != "postposed":
        return False
    following = "".join(repair.before[repair.end : repair.end + 1]).lower()
    goes_on = re.match("&?R*J", repair.written.tags[repair.end :])
    is_plain = class_of(repair.before[repair.end - 1]) in RANKS
    has_more = bool(goes_on) or following in _COMPLEMENTS
    return has_more or _is_definite(repair) or not is_plain


def _is_in_another_language(repair: Repair) -> bool:
    """The reader finds faults in any text in Latin letters. In many languages "no"
    follows an adjective, as it does in "serial no"."""
    if repair.after[repair.start].lower() == "no":
        return True
    rows = [repair.usage.vocabulary.row(bare(w)) for w in repair.before if w.islower()]
    return rows.count(0) > max(len(rows) / 4, 1)


#: A repair that one of these holds of is dropped, or is a suggestion at most.
FORBIDDING = {
    "term": _parts_a_term,
    "name": _parts_a_name,
    "two phrases": _joins_two_phrases,
    "choices": _reorders_choices,
    "foreign": _is_in_another_language,
}
DOUBTING = {
    "scope": _changes_scope,
    "title": _may_break_a_title,
    "ordinal": _moves_a_kind_of_ordinal,
    "opening phrase": _may_reach_into_the_subject,
    "stray noun": _moves_a_stray_noun,
    "object": _may_follow_a_verb,
    "command": _may_be_a_command,
    "after the noun": _may_follow_its_noun,
}


def _phrase(repair: Repair) -> slice:
    """The mended phrase, from its first modifier to its head."""
    return slice(repair.phrase_start, repair.head + 1)


def _parted(repair: Repair, left: int) -> list[Sequence[str]]:
    """For each cut, so many words before it and the word after it."""
    cuts = (cut for cut in repair.cuts() if left <= cut < len(repair.before))
    found = (repair.before[cut - left : cut + 1] for cut in cuts)
    return [words for words in found if words[0][0].isalnum()]


def _is_definite(repair: Repair) -> bool:
    return repair.is_framed and _word_before(repair) not in ("a", "an")


def _is_titled(repair: Repair) -> bool:
    return is_titled(repair.before[repair.start : repair.head + 1])


def _word_before(repair: Repair) -> str:
    """The one before the words that move, in lower case. It is empty at the start."""
    return repair.before[repair.start - 1].lower() if repair.start else ""


def has_scope(run: Sequence[str]) -> bool:
    """ "most" has none in "most serious", where it grades the word after it."""
    words = [bare(word).lower() for word in run]
    if words[0] in _DEGREES and len(words) > 1:
        del words[0]
    return any("scope" in listed_classes(w) or w.startswith("ex-") for w in words)
