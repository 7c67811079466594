"""The kind of a repair, and the cues that speak for or against it.

Their weights and each kind's thresholds are fitted by `recipes/en_thresholds.py`.
"""

from collections.abc import Sequence
from itertools import combinations, pairwise
from statistics import fmean

import numpy as np

from realizer_order.kit import Floats
from realizer_order.kit.reader import Finding
from realizer_order_en.tagger.network import ROLES, TAGS
from realizer_order_en.text.lexicon import Lexicon
from realizer_order_en.text.repairs import SETTLED, Repair
from realizer_order_en.text.words import bare, is_titled
from realizer_order_en.words import word_list

#: The closed grammar, on which an order backend has no opinion.
CLOSED_KINDS = ("determiner", "quantifier", "numeral", "ordinal")
#: A noun that moves left or right, unless it is a material, nearly always belongs to
#: another phrase, as in "gave the dog small bones".
NOUN_KINDS = ("noun first", "noun")
#: A repair has the first of these kinds that one of its turned pairs has.
KINDS = (*NOUN_KINDS, "material", "participle", "adjective", *CLOSED_KINDS)
#: The kind of any other move in Title Case, where it may break a name.
TITLE = "title"

# A verb that is no participle has the tag of any other word.
_NOUNS, _VERBS, _SPECIFIERS = "NSP", "VO", "DGM"
_MOST_LOG_ODDS, _MOST_DOUBT = 12.0, 4.0


def finding(repair: Repair, lexicon: Lexicon) -> Finding:
    """The backend's cue is left to the editor."""
    kinds = {_kind(repair, *pair) for pair in turned(repair)}
    kind = next(kind for kind in KINDS if kind in kinds)
    phrase = repair.before[repair.start : repair.head + 1]
    if kind not in (*CLOSED_KINDS, *NOUN_KINDS) and is_titled(phrase):
        kind = TITLE
    further = repair.next_move()
    cues = {
        "reader": min(repair.log_odds, _MOST_LOG_ODDS),
        "further move": further[1] if further else SETTLED,
        "no modifier": _doubt(repair),
        "comma": float(any(word.endswith(",") for word in phrase[:-1])),
    }
    cues |= _word_cues(repair, lexicon, kind)
    if kind in CLOSED_KINDS:
        # With no second opinion, these two get a weight of their own.
        cues["closed: reader"] = cues["reader"]
        cues["closed: technical sentence"] = cues["technical sentence"]
    else:
        cues |= _pair_cues(repair, lexicon)
    return Finding(kind, cues)


def runs(repair: Repair) -> list[range]:
    """The places in `repair.after` of each run of words that moved together."""
    order = repair.order
    inner = range(repair.start + 1, repair.end)
    cuts = [place for place in inner if order[place] != order[place - 1] + 1]
    return [range(*edges) for edges in pairwise([repair.start, *cuts, repair.end])]


def turned(repair: Repair) -> list[tuple[range, range]]:
    """The pairs of runs that stood the other way round."""
    return [
        (first, second)
        for first, second in combinations(runs(repair), 2)
        if repair.order[first.start] > repair.order[second.start]
    ]


def _kind(repair: Repair, first: range, second: range) -> str:
    """Nearly all false alarms move a noun or a verb to the right."""
    tags, words = repair.analysis.tags, repair.after
    first_tags, last_tag = tags[first.start : first.stop], tags[second[-1]]
    if first_tags[-1] in "DG":
        return "determiner"
    if _is_quantifier(words[second[-1]]) or last_tag == "M":
        return "ordinal"
    if first_tags[0] == "M" and (first_tags[-1] == "M" or words[first[-1]] == "%"):
        return "numeral"
    if _is_quantifier(words[first[-1]]):
        return "quantifier"
    if first_tags[-1] in _NOUNS and "M" not in first_tags:
        return "noun first"
    # The mended phrase makes an adjective of any word, so its old tag counts too.
    old_tags = "".join(repair.old_tags[repair.order[at]] for at in second)
    nouns = [
        bare(words[at]).lower()
        for at, old_tag in zip(second, old_tags, strict=True)
        if tags[at] in _NOUNS or old_tag in _NOUNS
    ]
    if nouns:
        return "material" if nouns[-1] in word_list("materials") else "noun"
    is_verb = (
        tags[second.start] in _VERBS or old_tags[0] in _VERBS or old_tags[-1] == "O"
    )
    return "participle" if is_verb else "adjective"


def _is_quantifier(word: str) -> bool:
    return bare(word).lower() in word_list("quantifiers")


def _doubt(repair: Repair) -> float:
    """-log P that the least sure word before the head is a modifier or a specifier."""
    scores = repair.analysis.scores[repair.start : repair.head]
    specifies = _share(scores[:, : len(TAGS)], TAGS, _SPECIFIERS)
    modifies = _share(scores[:, len(TAGS) :], ROLES, "iu")
    least = float(np.maximum(specifies, modifies).min())
    return round(min(-float(np.log(least + 1e-9)), _MOST_DOUBT), 2)


def _share(scores: Floats, letters: str, wanted: str) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    columns = [letters.index(letter) for letter in wanted]
    share: Floats = odds[:, columns].sum(axis=1) / odds.sum(axis=1)
    return share


def _word_cues(repair: Repair, lexicon: Lexicon, kind: str) -> dict[str, float]:
    """How the corpora use the words that move, and those around them."""
    profiles = [lexicon.profile(bare(word)) for word in repair.before]
    moving = profiles[repair.start : repair.end]
    around = [
        profile.technical
        for word, profile in zip(repair.before, profiles, strict=True)
        if word[0].isalpha() or word[0] == "`"
    ]
    tag_before = repair.analysis.tags[: repair.start][-1:]
    first_tag = repair.old_tags[repair.start]
    # No verb can stand after a determiner.
    is_framed = tag_before in ("D", "G")
    cues = {
        "after determiner": float(is_framed),
        "verb": 0.0 if is_framed else moving[0].verb,
        "bare participle": float(not is_framed and first_tag in _VERBS),
        "opens with participle": float(not tag_before and first_tag in _VERBS),
        "words": min(len(moving) - 2, 3),
        "common": min(profile.common for profile in moving),
        "technical head": profiles[repair.head].technical,
        "technical sentence": fmean(around or [0.5]),
    }
    if kind not in CLOSED_KINDS:
        cues["technical"] = fmean(profile.technical for profile in moving)
        cues["noun moves right"] = moving[0].noun
        # A plural seldom modifies a noun, but often ends the phrase before one.
        cues["plural moves right"] = float(first_tag == "S")
        cues["noun moves left"] = moving[-1].noun
    return cues


def _pair_cues(repair: Repair, lexicon: Lexicon) -> dict[str, float]:
    """How often the corpora show the neighbours that are parted, and the new ones."""
    old, new = (_neighbours(words, repair) for words in (repair.before, repair.after))
    cues = {}
    for name, pairs, others in ("old", old, new), ("new", new, old):
        inner = [pair for pair in pairs[1:-1] if pair not in others]
        counts = lexicon.log_counts([pairs[0], pairs[-1], *inner])
        cues[f"{name} left pair"], cues[f"{name} right pair"] = counts[:2]
        cues[f"{name} pair"] = max(counts[2:], default=0.0)
    return cues


def _neighbours(words: Sequence[str], repair: Repair) -> list[tuple[str, str]]:
    """From the word before the change to the word after it."""
    near = ["", *words][repair.start : repair.end + 2]
    return list(pairwise(bare(word).lower() for word in near))
