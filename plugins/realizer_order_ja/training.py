"""`Backend.train` for both backends."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from realizer_order.kit import Floats
from realizer_order.plugin import Example, InputError, Model, Training
from realizer_order_ja.lexicon import EMPTY
from realizer_order_ja.maxent.training import adapt, learn
from realizer_order_ja.neural.training import Settings, learn_network
from realizer_order_ja.pairs import Pairs, encode
from realizer_order_ja.scorer import PairModel, load

# The shares of the log-linear part and the network. A network that saw little text is
# too sure of itself.
_SHARES = (0.7, 0.2)


def train(backend: str, training: Training) -> Model:
    """Adapting changes only log-linear weights, also under a network: they can learn a
    habit without spreading it."""
    base = None if training.base is None else load(backend, training.base)
    pairs, counts = _pairs(training)
    fitting = partial(training.progress, "fitting weights")
    if base:
        attributes = pairs.attributes(base.lexicon)
        weights = adapt(
            base.weights,
            base.log_odds(pairs),
            attributes,
            pairs.places,
            counts,
            fitting,
        )
        return replace(base, weights=weights).to_model()
    weights = learn(pairs.attributes(EMPTY), pairs.places, counts, progress=fitting)
    if backend == "maxent":
        return PairModel(EMPTY, weights).to_model()
    network = learn_network(
        pairs,
        counts,
        EMPTY,
        Settings(),
        partial(training.progress, "training the network"),
    )
    return PairModel(
        EMPTY, weights.scaled(_SHARES[0]), network.scaled(_SHARES[1])
    ).to_model()


def _pairs(training: Training) -> tuple[Pairs, Floats]:
    # Sorted, so that shards merged in any order give the same model.
    examples = sorted(
        (example for example in +training.examples if len(example.modifiers) > 1),
        key=repr,
    )
    if not examples:
        raise InputError("nothing to learn from: no head has two modifiers")

    def reported() -> Iterator[Example]:
        for done, example in enumerate(examples, 1):
            yield example
            if done % 1000 == 0 or done == len(examples):
                training.progress("analysing phrases", done, len(examples))

    pairs = encode(reported())
    return pairs, np.array(
        [training.examples[example] for example in examples], np.float32
    )[pairs.groups]
