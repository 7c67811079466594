"""`Backend.train` for both backends."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from realizer_order.plugin import Example, InputError, Model, Training
from realizer_order_data import FOLDER
from realizer_order_ja import commas as comma_model
from realizer_order_ja.bunsetsu import commas_of, is_nested
from realizer_order_ja.commas import Clause, GapTable, encode_gaps
from realizer_order_ja.maxent.model import (
    BESIDE_NETWORK,
    GROUPS,
    PAPER,
    Featuriser,
    templates,
)
from realizer_order_ja.maxent.training import Observations, adapt, learn
from realizer_order_ja.neural.training import NetworkSettings, learn_network
from realizer_order_ja.pairs import EMPTY, encode
from realizer_order_ja.scorer import PairModel, commas_for, load

# A network that saw little text is too sure of itself, so it gets a small share.
_LINEAR_SHARE = 0.7
_NETWORK_SHARE = 0.2
# Fewer gaps say nothing of a writer's commas, and might share no feature.
_MIN_GAPS = 32


def train(backend: str, training: Training) -> Model:
    """Learn orders, and commas from the examples that give them."""
    base = None if training.base is None else load(backend, training.base)
    # Sorted, so that shards merged in any order give the same model.
    examples = dict(sorted((+training.examples).items(), key=repr))
    model = _orders(backend, base, examples, training)
    return replace(model, commas=_commas(base, examples, training)).to_model()


def _orders(
    backend: str,
    base: PairModel | None,
    examples: Mapping[Example, int],
    training: Training,
) -> PairModel:
    """Adapting changes only log-linear weights, also under a network.

    They can learn a habit without spreading it.
    """
    groups = [example for example in examples if len(example.modifiers) > 1]
    if not groups:
        raise InputError("nothing to learn from: no head has two modifiers")
    pairs = (base.encode if base else encode)(_reported(groups, training))
    counts = np.array([examples[group] for group in groups], np.float32)[pairs.groups]
    lexicon = base.lexicon if base else EMPTY
    if training.features:
        # The paper has a thesaurus, for which the shipped classes of words stand.
        lexicon = load(backend, FOLDER / f"ja-{backend}.model").lexicon
    seen = Observations(pairs.attributes(lexicon), pairs.places, counts)
    fitting = partial(training.progress, "fitting weights")
    if base:
        offsets = base.bound(base.log_odds(pairs), groups)
        return replace(base, weights=adapt(base.weights, offsets, seen, fitting))
    if backend == "maxent":
        names = templates(PAPER if training.features else GROUPS)
        return PairModel(lexicon, learn(Featuriser(names), seen, progress=fitting))
    weights = learn(Featuriser(BESIDE_NETWORK), seen, progress=fitting)
    progress = partial(training.progress, "training the network")
    network = learn_network(pairs, counts, EMPTY, NetworkSettings(), progress)
    return PairModel(
        EMPTY, weights.scaled(_LINEAR_SHARE), network.scaled(_NETWORK_SHARE)
    )


def _commas(
    base: PairModel | None, examples: Mapping[Example, int], training: Training
) -> comma_model.CommaModel | None:
    seen = observed_commas(examples)
    if seen.counts.sum() < _MIN_GAPS:
        return base.commas if base else None
    fitting = partial(training.progress, "fitting commas")
    if base is None:
        weights = learn(comma_model.featuriser(), seen, progress=fitting)
        return comma_model.CommaModel(weights)
    commas = commas_for(base)
    offsets = commas.log_odds(GapTable(seen.attributes, seen.places))
    return commas._replace(weights=adapt(commas.weights, offsets, seen, fitting))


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


def _reported(examples: list[Example], training: Training) -> Iterator[Example]:
    for done, example in enumerate(examples, 1):
        yield example
        if done % 1000 == 0 or done == len(examples):
            training.progress("analysing phrases", done, len(examples))
