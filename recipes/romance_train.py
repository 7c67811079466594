"""Train the shipped model of French, Spanish or Portuguese.

usage: python -m recipes.romance_train LANG CORPORA TREES WORK OUTPUT

It learns from the trees that romance_parse wrote to TREES, from the gold treebanks in
CORPORA, and from the made-up names of romance_lessons.

What often follows a noun directly stands next to it in a longer phrase too. So the
order after the head is learnt with the count of each such pair as a feature, and the
count's share of the log-odds is then stored as the pair's own weight.

Rare words are helped by word classes. A multilingual encoder gives each stem a vector,
which WORK keeps for the next run, and k-means sorts the stems into broad classes and
narrow groups. Only those two numbers reach the model.
"""

import argparse
import lzma
import math
import pickle
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from scipy.cluster.vq import kmeans2

from realizer_order.io.files import replacing
from realizer_order.kit import Attested, HashedTable, SideModel, Traits
from realizer_order.kit.hashing import hash_texts
from realizer_order.kit.treebank import phrases_of
from realizer_order.plugin import Example, Model, pack_words
from realizer_order_romance.grammar import grammar_of
from realizer_order_universal.features import TraitFinder, stem, words_of
from realizer_order_universal.scorer import NAME, VERSION
from recipes.romance_lessons import lessons, senses

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
CLASSES, GROUPS, DIMENSIONS = 32, 256, 64
#: Old novels put adjectives first more often than anyone does today, and so do orators.
#: A gold treebank has none of a parser's mistakes.
WEIGHTS = {"eltec": 0.25, "assemblee": 0.7, "parlamint": 0.5, "bosque": 3.0}
LESSONS, LESSON_WEIGHT = 12_000, 0.5
#: Each pair of an adjective and a head in `senses` weighs so much.
SENSE_WEIGHT = 2000
PENALTY = 2.0
#: In the model's units, of which 128 are one of log-odds.
LEAST_WEIGHT = 8
#: "Gran" mostly means great, and a host that gives "grande" mostly means big.
FULL_FORM_WEIGHTS = {"grande": 0.2}


@dataclass
class Corpus:
    """The phrases with their `weights` and `counts`, the nouns and adjectives, and how
    often each modifier directly follows each noun."""

    weights: Counter[Example] = field(default_factory=Counter)
    counts: Counter[Example] = field(default_factory=Counter)
    words: Counter[str] = field(default_factory=Counter)
    followers: Counter[tuple[str, str]] = field(default_factory=Counter)


def sentences(path: Path) -> Iterator[list[dict]]:
    """Faster than the kit's reader, since these files need no checking."""
    data = path.read_bytes()
    text = (lzma.decompress(data) if path.suffix == ".xz" else data).decode()
    for block in text.split("\n\n"):
        lines = (line.split("\t") for line in block.split("\n"))
        yield [
            {
                "id": int(fields[0]),
                "form": fields[1],
                "upos": fields[3],
                "head": int(fields[6]),
                "deprel": fields[7],
                "misc": {"SpaceAfter": "No"} if "After=No" in fields[9] else None,
            }
            for fields in lines
            if fields[0].isdigit()
        ]


def followers(sentence: list[dict]) -> Iterator[tuple[str, str]]:
    """Each adjective, or preposition and noun, that directly follows a noun."""
    for at, noun in enumerate(sentence):
        if noun["upos"] == "NOUN":
            for tags in ["ADJ"], ["ADP", "NOUN"]:
                words = sentence[at + 1 : at + 1 + len(tags)]
                if [word["upos"] for word in words] == tags:
                    yield " ".join(word["form"] for word in words), noun["form"]


def read(paths: list[Path]) -> Corpus:
    """A phrase that a source repeats weighs only a little more."""
    corpus, sources = Corpus(), defaultdict(Counter)
    for path in paths:
        counts = sources[path.name.partition(".")[0].partition("-")[0]]
        for sentence in sentences(path):
            counts.update(phrases_of(sentence))
            corpus.followers.update(followers(sentence))
            forms = (x["form"] for x in sentence if x["upos"] in ("NOUN", "ADJ"))
            corpus.words.update(filter(str.islower, forms))
    for name, counts in sources.items():
        corpus.counts += counts
        for example, count in counts.items():
            corpus.weights[example] += WEIGHTS.get(name, 1) * (1 + math.log(count) / 2)
    return corpus


def with_full_forms(weights: Counter[Example], lang: str) -> Counter[Example]:
    """A host gives "bueno" where the text has "buen", so that too must lead."""
    full = {
        each.special: each.usual
        for alternations in grammar_of(lang).alternations.values()
        for each in alternations
        if each.when == "before the noun"
    }
    added = Counter()
    for example, weight in weights.items():
        for at, text in enumerate(example.modifiers[: example.before]):
            *opening, last = text.split()
            if last in full:
                texts = list(example.modifiers)
                texts[at] = " ".join([*opening, full[last]])
                share = FULL_FORM_WEIGHTS.get(full[last], 1.0)
                added[example._replace(modifiers=tuple(texts))] += share * weight
    return weights + added


def vectors(forms: dict[str, str], encoder: str, cache: Path) -> np.ndarray:
    """For each stem, the encoder's mean state over the tokens of its form."""
    known = pickle.loads(cache.read_bytes()) if cache.exists() else {}
    if missing := sorted(forms.keys() - known, key=lambda x: (len(forms[x]), x)):
        import torch
        from transformers import AutoModel, AutoTokenizer

        tokenizer = AutoTokenizer.from_pretrained(encoder)
        network = AutoModel.from_pretrained(encoder).eval()
        lengths = tokenizer([forms[x] for x in missing], return_length=True)["length"]
        # Batches of one length need no padding.
        for length in set(lengths):
            alike = [
                x for x, size in zip(missing, lengths, strict=True) if size == length
            ]
            for start in range(0, len(alike), 256):
                batch = alike[start : start + 256]
                tokens = tokenizer([forms[x] for x in batch], return_tensors="pt")
                with torch.inference_mode():
                    states = network(tokens["input_ids"]).last_hidden_state
                known.update(zip(batch, states.mean(dim=1).numpy(), strict=True))
        with replacing(cache) as file:
            pickle.dump(known, file)
    return np.stack([known[root] for root in forms])


def word_classes(words: Counter[str], encoder: str, cache: Path) -> dict:
    """Each stem's class and group. A stem seen once is often a typo."""
    forms, counts = {}, Counter()
    for word, count in words.most_common():
        if word.replace("-", "").isalpha():
            forms.setdefault(stem(word), word)
            counts[stem(word)] += count
    forms = {root: forms[root] for root in sorted(forms) if counts[root] > 1}
    points = vectors(forms, encoder, cache)
    points -= points.mean(axis=0)
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    points = points @ np.linalg.eigh(points.T @ points)[1][:, -DIMENSIONS:]
    labels = [
        kmeans2(points, min(k, len(points)), minit="points", rng=0)[1]
        for k in (CLASSES, GROUPS)
    ]
    return dict(zip(forms, np.stack(labels, axis=1).tolist(), strict=True))


def closeness(count: int) -> list[float]:
    """The features of a modifier that has directly followed its head so often."""
    return [math.log1p(count), float(count > 0)]


def learn(corpus: Corpus, finder: TraitFinder) -> SideModel:
    """The sides and the order before the head from one model, and the order after it
    from another, which also sees the counts."""
    examples = sorted(corpus.weights, key=repr)
    rows = (Attested(finder.traits(x), x.before, corpus.weights[x]) for x in examples)
    whole = SideModel().learn(rows, penalty=PENALTY).table
    counts = Counter()
    for pair, count in corpus.followers.items():
        counts[finder.pairing(*pair)] += count

    def with_counts(example: Example) -> Attested:
        found = finder.traits(example)
        for at, text in enumerate(example.modifiers):
            count = counts[finder.pairing(text, example.head)]
            # The phrase itself must not be counted, or it would give its order away.
            count -= corpus.counts[example] if at == example.before else 0
            found[at] = found[at]._replace(numbers=closeness(max(count, 0)))
        return Attested(found[example.before :], 0, corpus.weights[example])

    stacks = (x for x in examples if len(x.modifiers) - x.before > 1)
    after = SideModel().learn(map(with_counts, stacks), penalty=PENALTY).table
    factors = after.get(np.array(hash_texts(["#0", "#1"]), np.uint32))[:, 2]
    hashes = np.array(hash_texts(list(counts)), np.uint32)
    keys = np.unique(np.concatenate([whole.keys, after.keys, hashes]))
    weights = np.column_stack([whole.get(keys)[:, :2], after.get(keys)[:, 2]])
    shares = np.reshape([*map(closeness, counts.values())], (-1, 2)) @ factors
    weights[keys.searchsorted(hashes), 2] += shares.round().astype(np.int16)
    # Most features hardly weigh, and would only make the model slower.
    kept = np.abs(weights).max(axis=1) >= LEAST_WEIGHT
    values = np.vstack([np.zeros(3, np.int16), weights[kept]])
    return SideModel(HashedTable(keys[kept], values))


def with_senses(sides: SideModel, lang: str, finder: TraitFinder) -> SideModel:
    """Corpora seldom show how a head decides an adjective's meaning. Only the feature
    of each pair moves, so that the labelled pairs bias no others."""
    pairs = ((finder.pairing(*x.modifiers, x.head), x.before) for x in senses(lang))
    return sides.learn(
        Attested([Traits([pair], [])], before, SENSE_WEIGHT) for pair, before in pairs
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("lang")
    for name in ("corpora", "trees", "work", "output"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--encoder", default=ENCODER)
    parser.add_argument("--lessons", type=int, default=LESSONS)
    args = parser.parse_args()
    paths = [*args.trees.glob(f"{args.lang}/*.conllu")]
    paths += args.corpora.glob(f"{args.lang}/*.conllu.xz")
    corpus = read(sorted(paths))
    print(f"{len(corpus.weights):,} distinct phrases")
    corpus.weights = with_full_forms(corpus.weights, args.lang)
    for example in lessons(args.lang, args.lessons):
        corpus.weights[example] += LESSON_WEIGHT
        texts = filter(str.islower, (example.head, *example.modifiers))
        corpus.words.update(word for text in texts for word in words_of(text))
    args.work.mkdir(parents=True, exist_ok=True)
    cache = args.work / f"{args.lang}.vectors"
    classes = word_classes(corpus.words, args.encoder, cache)
    finder = TraitFinder(classes)
    arrays = with_senses(learn(corpus, finder), args.lang, finder).to_arrays()
    arrays["stems"] = pack_words(list(classes))
    arrays["classes"] = np.array(list(classes.values()), np.uint8)
    model = Model(backend=NAME, lang=args.lang, version=VERSION, arrays=arrays)
    model.save(args.output)


if __name__ == "__main__":
    main()
