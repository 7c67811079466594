"""The numbers that speak for or against a change, beside the backend's opinion."""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from realizer_order_ja.text.reading import FLOOR, Opinion
from realizer_order_ja.text.rearrangement import Rearrangement
from realizer_order_ja.text.roles import WIDE, Function

#: Beyond this, the reader's log-odds say no more about how often it is right.
_CEILING = 10.0
_LEAST_PROBABILITY = 1e-3
#: The least that a safe edit needs of some cues, however strong the others are.
_CLEAR = {
    "share": math.log(0.7),
    "siblings before": math.log(0.5),
    "siblings after": math.log(0.5),
}
#: The same for a suggestion.
_PLAUSIBLE = {"siblings before": math.log(0.3), "siblings after": math.log(0.5)}


def cues(change: Rearrangement, mended: Opinion) -> dict[str, float]:
    """`mended` is the reader's opinion of the sentence after the change."""
    start = change.modifiers[0].first
    sizes = [len(modifier.chunks) for modifier in change.modifiers]
    old_edges = list(accumulate(sizes, initial=start))
    new_edges = list(accumulate((sizes[at] for at in change.order), initial=start))
    # The strongest wish to change the same stretch again, as by moving it back.
    regret = max(
        (
            log_odds
            for move, log_odds in mended.moves.items()
            if move.start < new_edges[-1] and start < move.end
        ),
        default=FLOOR,
    )
    first, new_first = change.modifiers[0], change.modifiers[change.order[0]]
    arcs = change.reading.opinion.arcs
    return {
        "reader": min(change.log_odds, _CEILING),
        "share": _log_share(change, old_edges),
        "regret": regret,
        "siblings before": _log_siblings(arcs, old_edges, first.role in WIDE),
        "siblings after": _log_siblings(mended.arcs, new_edges, new_first.role in WIDE),
        "more modifiers": len(sizes) - 2,
    }


def is_clear(evidence: Mapping[str, float]) -> bool:
    """Whether the reader is in little doubt about which phrases are out of place."""
    return all(evidence[name] >= least for name, least in _CLEAR.items())


def is_plausible(change: Rearrangement, evidence: Mapping[str, float]) -> bool:
    """Whether the phrases are likely enough to share their head.

    A noun's modifier that comes too early is misread, as in 赤い母が編んだセーター.
    That is its very fault, so only the mended sentence speaks for it.
    """
    is_adnominal = change.modifiers[0].role == Function.ADNOMINAL
    names = ["siblings after"] if is_adnominal else _PLAUSIBLE
    return all(evidence[name] >= _PLAUSIBLE[name] for name in names)


def _log_share(change: Rearrangement, edges: Sequence[int]) -> float:
    """If something in this stretch is to move, the log-probability that it is what the
    change moves. Each step towards the new order counts for it."""
    new_places = {old: new for new, old in enumerate(change.bunsetsu_order())}
    own = total = 0.0
    for move, log_odds in change.reading.opinion.moves.items():
        if move.start < edges[-1] and edges[0] < move.end:
            odds = math.exp(min(log_odds, 50))
            total += odds
            if set(move) <= set(edges):
                earlier = map(new_places.__getitem__, range(move.start, move.middle))
                later = map(new_places.__getitem__, range(move.middle, move.end))
                own += odds * (max(later) < min(earlier))
    return math.log(max(own / total, _LEAST_PROBABILITY))


def _log_siblings(
    arcs: NDArray[np.float64], edges: Sequence[int], opens_wide: bool
) -> float:
    """The log-probability that the stretches between these edges are whole subtrees of
    one head, taking the arcs as independent."""
    start, end = edges[0], edges[-1]
    roots = [edge - 1 for edge in edges[1:]]
    to_heads = arcs[roots, end:]
    # A topic that comes first belongs to the same clause even if it covers later ones.
    if opens_wide:
        to_heads[0] = to_heads[0, ::-1].cumsum()[::-1]
    probability = to_heads.prod(axis=0).sum()
    for first, root in zip(edges, roots, strict=False):
        probability *= arcs[first:root, : root + 1].sum(axis=1).prod()
    probability *= (1 - arcs[:start, start:end].sum(axis=1)).prod()
    return math.log(max(probability, _LEAST_PROBABILITY))
