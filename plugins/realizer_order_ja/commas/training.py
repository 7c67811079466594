"""Learns commas from the examples whose labels give them."""

from collections.abc import Mapping

import numpy as np

from realizer_order.plugin import Example
from realizer_order_ja.commas.gaps import Clause, encode_gaps
from realizer_order_ja.labels import commas_of, is_nested
from realizer_order_ja.maxent.training import Observations


def observed_commas(examples: Mapping[Example, int]) -> Observations:
    """The gaps of those examples that say where their commas are, with their counts."""
    clauses, counts, truths = [], [], []
    for example, count in examples.items():
        if commas := commas_of(example):
            clauses.append(Clause(example.modifiers, example.head, is_nested(example)))
            counts += [count] * len(commas)
            truths += commas
    codes, places = encode_gaps(clauses)
    return Observations(
        codes, places, np.array(counts, np.float32), np.array(truths, np.float32)
    )
