"""Learning a ranker from scratch: its vocabulary, its pairs, and the descent."""

import math
from array import array
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import combinations
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from realizer_order.kit import Arrays, Floats, Schedule, inverse_temperature, optimise
from realizer_order.plugin import Example, Model, Training, pack_words, unpack_words
from realizer_order_en.phrases import units
from realizer_order_en.ranker import VERSION, counts
from realizer_order_en.ranker.counts import BEFORE, FAR_FROM, NEXT_TO, Counts, Keys
from realizer_order_en.ranker.network import Network
from realizer_order_en.ranker.scorer import stack_of
from realizer_order_en.ranker.vocabulary import (
    FIRST_ENTRY,
    GENITIVE,
    HEAD,
    NONE,
    SLOTS,
    A,
    B,
    Vocabulary,
    owner_of,
    prefix,
    stand_in,
    suffix,
)

EPOCHS, BATCH, MIN_STEPS, RATE, DECAY = 5, 2048, 200, 0.006, 0.4
#: A word gets a row if it is in this many phrases, and an affix if in this many words.
#: In a text with few distinct words, every word is kept.
MIN_PHRASES, MIN_AFFIX, FEW_WORDS = 3, 10, 5000
#: A word in this many phrases is at hand as soon as the model is open.
COMMON = 12
#: The weights of a pair whose units were split into words, of a stressed one, and of
#: one that is no sighting.
SPLIT, STRESS, UNCOUNTED = 0.3, 1.5, 0.6
#: A phrase weighs as the root of its count, up to this count.
MAX_COUNT = 100
#: The share of pairs that are shown without their head, since callers may give none.
HEADLESS = 0.05
#: The chance that a sighting is kept in a word's usage while learning.
KEPT = 0.7
#: A word needs this many pairs to get a vector of its own besides its static one.
OWN_VECTOR = 20
#: One real pair in so many is held back, to set how sure the model may be.
ONE_HELD_IN = 100
#: With too few of those pairs, the model gets a modest inverse temperature.
MIN_HELD, MAX_HELD, MODEST = 100, 50_000, 0.3
#: A word's usage is how often it came before another modifier, after one, next to its
#: head, further from it, and as a head: a relation, and the word's side in it.
USAGE = ((BEFORE, 0), (BEFORE, 1), (NEXT_TO, 0), (FAR_FROM, 0), (NEXT_TO, 1))


class Priors(NamedTuple):
    """What the text does not give."""

    #: Static word vectors.
    vectors: Mapping[str, Floats]
    #: Phrases that teach, but are never counted as sightings.
    phrases: Mapping[Example, int]
    #: The text's phrases that should weigh more.
    stressed: Container[Example] = ()


class PairDataset:
    """The pairs of the text, and after them the uncounted ones.

    A phrase to be ordered is usually new, so each pair is shown with its own phrase
    taken out of the counts.
    """

    def __init__(
        self, examples: Mapping[Example, int], priors: Priors, vocabulary: Vocabulary
    ) -> None:
        seen = counts.sightings(examples, vocabulary)
        self.table = counts.pack_counts(*counts.keyed(seen))
        self.usage = torch.from_numpy(_usage(seen, vocabulary.size))
        real = _pairs(examples, vocabulary, priors.stressed)
        pairs = np.concatenate([real, _pairs(priors.phrases, vocabulary, ())])
        self.real_size, self.rows = (
            len(real),
            torch.tensor(pairs[:, :SLOTS].astype(int)),
        )
        times, last, split, stressed, stacks = pairs[:, SLOTS:].T.astype(int)
        weights = np.minimum(times, MAX_COUNT) ** 0.5 * SPLIT**split * STRESS**stressed
        weights[len(real) :] *= UNCOUNTED
        times[len(real) :] = 0
        found = Counts(self.table).table.get(counts.keys_of(pairs))
        self.weights, self._own, self._last, self._seen = (
            torch.from_numpy(column).float() for column in (weights, times, last, found)
        )
        self._stacks = torch.from_numpy(stacks)

    def batch(self, chosen: Tensor, headless: float = 0.0) -> tuple[Tensor, ...]:
        """The network's inputs. A share `headless` of the pairs lose their head."""
        rows, own = self.rows[chosen], self._own[chosen]
        # A phrase in new text is sometimes a repeat of a known one, and sometimes not.
        own = torch.where(torch.rand(len(own)) < 0.5, own, own.clamp(max=1))[:, None]
        # What one sighting of the phrase added to each lookup, and to the usage.
        near = self._last[chosen]
        far, one, zero = 1 - near, torch.ones_like(near), torch.zeros_like(near)
        to_lookups = torch.stack([one, zero, zero, near, one, far, zero, zero], 1)
        to_a = torch.stack([one, zero, zero, one, zero], 1)
        to_b = torch.stack([zero, one, near, far, zero], 1)

        seen = self._seen[chosen] - own * to_lookups
        without_head = torch.rand(len(rows), 1) < headless
        rows[without_head[:, 0], HEAD:] = NONE
        seen[without_head & torch.tensor([HEAD in at for at in counts.LOOKUPS])] = 0
        usage = self.usage[rows[:, [A, B]]] - torch.stack([own * to_a, own * to_b], 1)
        # Exact figures would let the network tell what was taken out: the answer.
        usage = torch.binomial(usage.clamp(min=0), torch.tensor(KEPT)) / KEPT
        return rows, usage, seen.clamp(min=0).log1p(), self._stacks[chosen]


def fit(training: Training, priors: Priors | None = None) -> Model:
    """A new network, with the counts of the examples."""
    priors = priors or Priors({}, {})
    entries = _entries(training.examples, priors)
    vocabulary = Vocabulary(entries)
    dataset = PairDataset(training.examples, priors, vocabulary)
    # A row without a static vector gets zeros.
    width = len(next(iter(priors.vectors.values()), [0]))
    static = np.zeros((vocabulary.size, width), np.float16)
    for row, word in enumerate(unpack_words(entries["words"]), FIRST_ENTRY):
        static[row] = priors.vectors.get(word, 0)
    uses = torch.bincount(dataset.rows.flatten(), minlength=vocabulary.size)
    common = uses >= (OWN_VECTOR if priors.vectors else 2)
    with torch.random.fork_rng(devices=[]), torch.enable_grad():
        torch.manual_seed(0)
        real, size = torch.randperm(dataset.real_size), dataset.real_size // ONE_HELD_IN
        uncounted = torch.arange(dataset.real_size, len(dataset.rows))
        own = common.cumsum(0) * common
        network = Network(torch.from_numpy(static), dataset.usage, own)
        _descend(network, dataset, torch.cat([real[size:], uncounted]), training)
        layers = network.export(_calibrate(network, dataset, real[:size]))
    arrays = {**entries, **layers, **dataset.table}
    return Model(backend="ranker", lang=training.lang, version=VERSION, arrays=arrays)


def texts_of(examples: Iterable[Example]) -> Counter[str]:
    """Each modifier and head, and the number of phrases that it is in."""
    return Counter(
        text for each in examples for text in (*each.modifiers, each.head) if text
    )


def _words_of(examples: Iterable[Example]) -> Counter[str]:
    """The same for folded words, and for the parts of hyphenated ones and genitives."""
    seen: Counter[str] = Counter()
    for text, count in texts_of(examples).items():
        for word in Vocabulary.fold(text).split():
            entries = {word, *Vocabulary.parts(word)}
            if owner := owner_of(word):
                entries |= {owner, GENITIVE}
            seen.update(dict.fromkeys(entries, count))
    return seen


def _entries(examples: Iterable[Example], priors: Priors) -> Arrays:
    """The words and the affixes that get a row."""
    seen, taught = _words_of(examples), _words_of(priors.phrases)
    least = MIN_PHRASES if len(seen) > FEW_WORDS else 1
    words = {word for word, count in seen.items() if count >= least}
    words.update(priors.vectors, (w for w, n in taught.items() if n >= MIN_PHRASES))
    unknown = seen.keys() - words
    affixes = Counter(map(suffix, seen))
    affixes.update(map(stand_in, unknown))
    affixes.update(map(prefix, filter(str.isalpha, unknown)))
    rows = enumerate(sorted(words), FIRST_ENTRY)
    common = {word: row for row, word in rows if seen[word] >= COMMON}
    return {
        "words": pack_words(sorted(words)),
        "suffixes": pack_words(sorted(a for a, n in affixes.items() if n >= MIN_AFFIX)),
        "common_words": pack_words(list(common)),
        "common_rows": np.array([*common.values()], np.uint32),
    }


def _pairs(
    examples: Mapping[Example, int],
    vocabulary: Vocabulary,
    stressed: Container[Example],
) -> Keys:
    """A row for each attested pair, a before b.

    After its slots come: how often its phrase was seen, whether b stood next to the
    head, whether units were split into words, whether it is stressed, and its stack.
    """
    unit, head_of = cache(vocabulary.unit), cache(vocabulary.head)
    cells = array("I")
    for example, count in examples.items():
        if len(example.modifiers) < 2:
            continue
        head, is_stressed = head_of(example.head), example in stressed
        # Callers pass whole units and single words, and the tagger is often wrong about
        # which is which: both teach.
        readings = dict.fromkeys([tuple(units(example)), example.modifiers])
        for split, texts in enumerate(readings):
            for (_, a), (place, b) in combinations(enumerate(map(unit, texts), 1), 2):
                if a != b:
                    notes = min(count, 2**31), place == len(texts), split, is_stressed
                    cells.extend((*a, *b, *head, *notes, stack_of(len(texts))))
    return np.array(cells, np.uint32).reshape(-1, SLOTS + 5)


def _usage(seen: Keys, size: int) -> Floats:
    """The `USAGE` of each row of the vocabulary, from its sightings."""
    columns = [
        np.bincount(seen[:, 2 + side], seen[:, 4] * (seen[:, 0] == factor), size)
        for (factor, _), side in USAGE
    ]
    return np.stack(columns, axis=1).astype(np.float32)


def _descend(
    network: Network, dataset: PairDataset, taught: Tensor, training: Training
) -> None:
    per_epoch = math.ceil(len(taught) / BATCH)

    @lru_cache(maxsize=1)
    def batches(epoch: int) -> Sequence[Tensor]:
        generator = torch.Generator().manual_seed(epoch)
        return [*taught[torch.randperm(len(taught), generator=generator)].split(BATCH)]

    def loss(step: int) -> Tensor:
        epoch, place = divmod(step, per_epoch)
        chosen = batches(epoch)[place]
        log_odds = network(*dataset.batch(chosen, HEADLESS))
        weights = dataset.weights[chosen]
        return torch.nn.functional.softplus(-log_odds) @ weights / weights.sum()

    steps = max(EPOCHS * per_epoch, MIN_STEPS) if per_epoch else 0
    optimise(
        dict(network.named_parameters()),
        loss,
        Schedule(steps, RATE, weight_decay=DECAY),
        checkpoint=training.work and training.work / "ranker.pt",
        progress=partial(training.progress, "learning"),
    )


@torch.no_grad()
def _calibrate(network: Network, dataset: PairDataset, held: Tensor) -> float:
    """The inverse temperature that best fits the held-back pairs."""
    if len(held) < MIN_HELD:
        return MODEST
    torch.default_generator.manual_seed(0)
    return inverse_temperature(network.eval()(*dataset.batch(held[:MAX_HELD])).numpy())
