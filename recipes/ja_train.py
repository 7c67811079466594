"""Trains the two shipped Japanese models.

usage: python -m recipes.ja_train CORPORA/ja PARSED resources/realizer_order_data

PARSED holds what ja_parse.py made of raw/wikipedia and raw/tanaka. The run takes about
15 minutes and 5 GB.
"""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from realizer_order_ja.lexicon import Lexicon
from realizer_order_ja.maxent.fitting import maximise
from realizer_order_ja.maxent.training import learn
from realizer_order_ja.maxent.weights import Weights
from realizer_order_ja.neural.network import Network
from realizer_order_ja.neural.training import Settings, learn_network
from realizer_order_ja.pairs import Pairs, encode
from realizer_order_ja.scorer import PairModel
from recipes import ja_lexicon
from recipes.ja_corpus import COORDINATION, encode_gold, encode_parsed, gold, joined

PARSED_WEIGHTS = (0.15, 0.4, 1.0)
# These rows repeat most pairs of other rows.
COORDINATION_WEIGHT = 0.3
GOLD_REPEATS = 3
FEATURES = 400_000
NETWORK = Settings(members=3)


def gold_sources(treebanks: Mapping[str, Pairs]) -> list[tuple[Pairs, float]]:
    return [
        (pairs, COORDINATION_WEIGHT if name == COORDINATION else 1)
        for name, pairs in treebanks.items()
    ]


def log_linear(
    treebanks: Mapping[str, Pairs],
    parsed: Sequence[Pairs],
    weight: float,
    lexicon: Lexicon,
) -> Weights:
    pairs, counts = joined(
        [*gold_sources(treebanks), *((pairs, weight) for pairs in parsed)]
    )
    return pruned(learn(pairs.attributes(lexicon), pairs.places, counts), FEATURES)


def pruned(weights: Weights, size: int) -> Weights:
    """The `size` features that matter most to the likelihood."""
    importance = weights.values[1:] ** 2 * weights.curvature[1:]
    kept = np.sort(np.argsort(-importance, kind="stable")[:size])
    rows = np.append(0, kept + 1)
    return Weights(
        weights.featuriser,
        weights.keys[kept],
        weights.values[rows],
        weights.curvature[rows],
    )


def network(
    treebanks: Mapping[str, Pairs],
    parsed: Sequence[Pairs],
    lexicon: Lexicon,
    settings: Settings,
) -> Network:
    sources = [
        (pairs, GOLD_REPEATS)
        for name, pairs in treebanks.items()
        if name != COORDINATION
    ]
    return learn_network(
        *joined([*sources, *((pairs, 1) for pairs in parsed)]), lexicon, settings
    )


def calibrated(
    lexicon: Lexicon, weights: Weights, learnt: Network | None, held: Pairs
) -> PairModel:
    """Each part is scaled so that the held-back pairs are as likely as can be."""
    parts = [PairModel(lexicon, weights).log_odds(held)]
    if learnt is None:
        return PairModel(
            lexicon._replace(vectors=lexicon.vectors[:, :0]),
            weights.scaled(*_shares(parts)),
        )
    first, second = _shares(
        [*parts, learnt.log_odds(held.attributes(lexicon), held.places, lexicon)]
    )
    return PairModel(lexicon, weights.scaled(first), learnt.scaled(second))


def _shares(parts: Sequence[NDArray[np.float32]]) -> list[float]:
    matrix = sparse.csr_array(np.stack(parts, axis=1))
    shares: list[float] = maximise(
        matrix, np.ones_like(parts[0]), np.zeros(len(parts), np.float32)
    )[0].tolist()
    print("shares", np.round(shares, 3))
    return shares


def choose_log_linear(
    treebanks: Mapping[str, Pairs],
    parsed: Sequence[Pairs],
    held: Pairs,
    lexicon: Lexicon,
) -> Weights:
    """With the weight of the machine-parsed rows that gives the lowest loss on
    held-back rows."""
    candidates = {}
    for weight in PARSED_WEIGHTS:
        weights = log_linear(treebanks, parsed, weight, lexicon)
        loss = float(
            np.logaddexp(0, -PairModel(lexicon, weights).log_odds(held)).mean()
        )
        print(f"weight of parsed rows {weight}: held-back loss {loss:.4f}", flush=True)
        candidates[loss] = weights
    return candidates[min(candidates)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    for name in ("corpora", "parsed", "out"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    training, held_rows = gold(args.corpora)
    treebanks, parsed = (
        encode_gold(training),
        encode_parsed(args.corpora / "parsed", args.parsed),
    )
    held = encode(row for rows in held_rows.values() for row in rows)
    lexicon = ja_lexicon.build(
        {
            word
            for pairs in [*treebanks.values(), *parsed]
            for word in pairs.codes[:, 0].tolist()
        }
    )
    weights = choose_log_linear(treebanks, parsed, held, lexicon)
    for learnt in (None, network(treebanks, parsed, lexicon, NETWORK)):
        model = calibrated(lexicon, weights, learnt, held)
        model.to_model().save(args.out / f"ja-{model.backend}.model")


if __name__ == "__main__":
    main()
