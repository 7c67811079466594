"""Trains the two shipped models of Japanese order.

usage: python -m recipes.ja_train CORPORA/ja TREES resources/realizer_order_data

TREES is what ja_parse.py made. With --cache, each finished step is kept in that folder,
and a run that was stopped goes on from there.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy import sparse

from realizer_order.kit import Floats
from realizer_order_ja.maxent.model import (
    BESIDE_NETWORK,
    Featuriser,
    Weights,
    templates,
)
from realizer_order_ja.maxent.training import Observations, learn, maximise
from realizer_order_ja.neural.network import PairNetwork
from realizer_order_ja.neural.training import NetworkSettings, learn_network
from realizer_order_ja.pairs import PairTable, WordVectors, encode
from realizer_order_ja.scorer import PairModel
from recipes import ja_bonds, ja_lexicon
from recipes.ja_corpus import gold
from recipes.ja_sources import (
    Sort,
    Source,
    cached,
    gold_sources,
    joined,
    parsed_sources,
)

#: What a row that GiNZA parsed counts, beside a treebank's row. Of 0.15, 0.4 and 1,
#: this gave the lowest loss on the held-back tenth of the treebanks.
PARSED_WEIGHT = 0.4
SORT_WEIGHTS = {
    Sort.COORDINATION: 0.3,
    Sort.CHANGE: 5.0,
    Sort.PARTED_TOPIC: 0.2,
    Sort.REWRITTEN: 1.5,
}
FEATURES = {"maxent": 400_000, "neural": 250_000}
NETWORK = NetworkSettings(members=2, epochs=4)


def weighted(
    treebanks: Sequence[Source], parsed: Sequence[Source] = ()
) -> tuple[PairTable, Floats]:
    """All pairs, and the weight of each."""
    sources = [(source, 1.0) for source in treebanks]
    sources += [(source, PARSED_WEIGHT) for source in parsed]
    return joined(sources, SORT_WEIGHTS)


def log_linear(
    names: Sequence[str], pairs: PairTable, counts: Floats, lexicon: WordVectors
) -> Weights:
    """The weights of the features that the named templates give."""
    seen = Observations(pairs.attributes(lexicon), pairs.places, counts)
    return learn(Featuriser(names), seen)


def pruned(weights: Weights, size: int) -> Weights:
    """The `size` features that matter most to the likelihood."""
    featuriser, keys, values, curvature = weights
    importance = values[1:] ** 2 * curvature[1:]
    kept = np.sort(np.argsort(-importance, kind="stable")[:size])
    rows = np.append(0, kept + 1)
    return Weights(featuriser, keys[kept], values[rows], curvature[rows])


def calibrated(
    lexicon: WordVectors, weights: Weights, network: PairNetwork | None, held: PairTable
) -> PairModel:
    """Each part is scaled so that the held-back pairs are as likely as can be."""
    linear = PairModel(lexicon, weights)
    odds = linear.log_odds(held)
    if network is None:
        without_vectors = lexicon._replace(vectors=lexicon.vectors[:, :0])
        return PairModel(without_vectors, weights.scaled(*_shares([odds])))
    network_odds = replace(linear, network=network).log_odds(held) - odds
    first, second = _shares([odds, network_odds])
    return PairModel(lexicon, weights.scaled(first), network.scaled(second))


def _shares(parts: Sequence[Floats]) -> list[float]:
    matrix = sparse.csr_array(np.stack(parts, axis=1))
    no_prior = np.zeros(len(parts), np.float32)
    shares: list[float] = maximise([matrix], np.ones_like(parts[0]), no_prior)[
        0
    ].tolist()
    print("shares", np.round(shares, 3), flush=True)
    return shares


def order_models(corpora: Path, trees: Path, cache: Path | None) -> list[PairModel]:
    """`neural` and `maxent`."""
    pairs, counts = weighted(
        list(cached(cache, "gold", lambda: gold_sources(corpora)).values()),
        list(parsed_sources(corpora, trees, cache)),
    )
    print(f"{pairs.groups[-1] + 1:,} rows, {len(pairs.groups):,} pairs", flush=True)
    held_rows = cached(cache, "gold_rows", lambda: gold(corpora))[1]
    held = encode(row for rows in held_rows.values() for row in rows)
    words = set(np.unique(pairs.codes[:, 0]).tolist())
    lexicon = cached(cache, "lexicon", lambda: ja_lexicon.build(words))

    def model(
        backend: str, names: Sequence[str], network: PairNetwork | None
    ) -> PairModel:
        size = FEATURES[backend]
        weights = cached(
            cache,
            f"{backend}_weights",
            lambda: pruned(log_linear(names, pairs, counts, lexicon), size),
        )
        return calibrated(lexicon, weights, network, held)

    network = cached(
        cache, "network", lambda: learn_network(pairs, counts, lexicon, NETWORK)
    )
    return [
        model("neural", BESIDE_NETWORK, network),
        model("maxent", templates(), None),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    for name in ("corpora", "trees", "out"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--cache", type=Path)
    args = parser.parse_args()
    trees = ja_bonds.training_trees(args.corpora, args.trees)
    bonds = ja_bonds.learn(trees)
    for model in order_models(args.corpora, args.trees, args.cache):
        replace(model, bonds=bonds).to_model().save(
            args.out / f"ja-{model.backend}.model"
        )


if __name__ == "__main__":
    main()
