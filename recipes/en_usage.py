"""How the corpora use each word, and the frozen vectors that tell the reader so.

A word's vector is a pipeline's static vector, made smaller, beside the shares of its
uses (as a verb, an adjective, a noun and so on) and its classes in the lexicon. For a
rare word, the shares lean on what words with similar vectors do.
"""

import json
import re
from collections import Counter
from functools import partial
from itertools import pairwise, product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import spacy
from numpy.typing import NDArray

from realizer_order.io.files import replacing
from realizer_order.kit import BoundPairs, Floats, HashedTable, find_bound_pairs
from realizer_order_en.function_words import is_numeral
from realizer_order_en.lexicon import CLASSES, entries, listed_classes
from realizer_order_en.tagger.tokens import TOKEN
from realizer_order_en.text.features import key
from realizer_order_en.text.model import COUNT_STEP, TECHNICAL_STEPS, pair_hash
from recipes.en_tag import read_tagged

CORPUS_WORDS, ALL_WORDS, STATIC_SIZE = 60_000, 76_000, 56
#: The tags whose shares are given. O is nearly always a verb, for a content word.
SHARED_TAGS = "OJCVNSPR"
#: The uses that are counted besides. A word is "early" or "late" of two adjectives.
USES = (*SHARED_TAGS, "modifier", "capital", "infinitive")
#: A word's predicted shares count as so many sightings.
SMOOTHING = 3
#: A word is fixed if it is seen this often, and so seldom before a noun.
FIXED_COUNT, FIXED_SHARE = 300, 0.004
#: The words of a term stand side by side in this share of the phrases that have both.
TERM_SHARE = 0.9
MIN_HYPHENATED = 3
#: An entry of the dictionary is no term if it is parted more often than this.
PARTED_SHARE = 0.03

_HYPHENATED = re.compile("([a-z]+)-([a-z]+) all")
_PRIOR_SIGHTINGS = 20
_BEFORE_INFINITIVE = frozenset({"to", "will", "can", "must", "should", "could", "may"})
_NOUN_PHRASE = re.compile("[iu]+h")


class Usage(NamedTuple):
    """`uses` counts "word use", where the use "all" is any. `pairs` counts neighbours
    within a noun phrase, and `apart` the same two with other words between them."""

    uses: Counter[str]
    pairs: Counter[str]
    apart: Counter[str]

    def share(self, word: str, use: str) -> float:
        """The share of a word's sightings that are of this use."""
        return self.uses[f"{word} {use}"] / max(self.uses[f"{word} all"], 1)


def count_usage(work: Path) -> Usage:
    """Count the tagged training text, or read the counts that an earlier run left."""
    saved = work / "usage.json"
    if not saved.exists():
        usage = Usage(Counter(), Counter(), Counter())
        for path in sorted((work / "tagged" / "train").glob("*.tsv")):
            _count_file(path, usage)
        repeated = {pair: count for pair, count in usage.pairs.items() if count > 1}
        apart = {pair: usage.apart[pair] for pair in repeated if pair in usage.apart}
        with replacing(saved) as file:
            file.write(json.dumps([usage.uses, repeated, apart]).encode())
    return Usage(*map(Counter, json.loads(saved.read_text())))


def _count_file(path: Path, usage: Usage) -> None:
    seen: Counter[tuple[str, str, str]] = Counter()
    notes: Counter[tuple[str, str]] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    apart: Counter[tuple[str, str]] = Counter()
    for line in read_tagged(path):
        sentence, tags, roles = line.rsplit("\t", 2)
        words = TOKEN.findall(sentence)
        # A sentence's first capital says nothing about its word.
        seen.update(zip([words[0].lower(), *words[1:]], tags, roles, strict=True))
        for word, following in pairwise(words):
            if word in _BEFORE_INFINITIVE:
                notes[following, "infinitive"] += 1
        for phrase in _NOUN_PHRASE.finditer(roles):
            start, end = phrase.span()
            inside = [word for word in words[start:end] if word != ","]
            pairs.update(pairwise(inside))
            for gap in range(2, len(inside)):
                apart.update(zip(inside, inside[gap:], strict=False))
            for at in range(max(start, 1), end - 1):
                if words[at + 1].islower() and words[at - 1].isalpha():
                    notes[words[at], "outside name"] += 1
                    notes[words[at], "own capital"] += words[at][0].isupper()
            if tags[start : start + 2] == "JJ" and roles[start] == "u":
                notes.update([(words[start], "early"), (words[start + 1], "late")])

    for (word, tag, role), count in seen.items():
        uses = ["all", tag]
        uses += ["modifier"] * (role in "iu") + ["capital"] * word[0].isupper()
        uses += ["manuals"] * path.stem.startswith("manuals")
        listed = key(word)
        usage.uses.update({f"{listed} {use}": count for use in uses})
    for (word, use), count in notes.items():
        usage.uses[f"{key(word)} {use}"] += count
    for written, total in (pairs, usage.pairs), (apart, usage.apart):
        for (first, second), count in written.items():
            total[f"{key(first)} {key(second)}"] += count


def word_vectors(usage: Usage, pipeline: str) -> tuple[list[str], Floats]:
    """The vocabulary, and a vector for each of its words."""
    vocab = spacy.load(pipeline, enable=["tok2vec"]).vocab
    totals = {
        entry.removesuffix(" all"): count
        for entry, count in usage.uses.items()
        if entry.endswith(" all")
    }
    words = ["", *sorted(totals, key=lambda word: (-totals[word], word))[:CORPUS_WORDS]]
    # The pipeline lists its vectors by frequency, on a web that our corpora lack.
    by_row = sorted(vocab.vectors.key2row, key=vocab.vectors.key2row.get)
    others = (vocab.strings[name].lower() for name in by_row[: 4 * ALL_WORDS])
    plain = (key(word) for word in others if word.isalpha() and len(word) > 3)
    listed = (key(word) for word in entries() if word.isalpha())
    words = list(dict.fromkeys([*words, *listed, *plain]))[:ALL_WORDS]

    static = np.zeros((len(words), max(vocab.vectors_length, STATIC_SIZE)), np.float32)
    for row, word in enumerate(words[1:], 1):
        for form in word, word.capitalize(), word.upper():
            if vocab.has_vector(form):
                static[row] = vocab.get_vector(form)
                break
    static /= np.linalg.norm(static, axis=1, keepdims=True) + 1e-6

    counts = partial(_counts, usage, words)
    total, used, places = counts("all"), counts(*USES), counts("early", "late")
    expected = _predicted(static, used, total).clip(0, 1)
    shares = (used + SMOOTHING * expected) / (total + SMOOTHING)
    # A word's own places are left out: they would give the training answers away.
    earliness = _predicted(static, places[:, :1], places.sum(axis=1, keepdims=True))
    columns = _reduced(static), 2 * np.sqrt(shares), 2 * earliness, np.log1p(total) / 6
    vectors = np.concatenate([*columns, _classes(words)], axis=1).astype(np.float32)
    vectors[0] = 0
    return words, vectors


def fixed_words(usage: Usage, words: list[str]) -> list[bool]:
    """Whether each word is one that never stands in a run of premodifiers."""
    uses = "modifier", "D", "G", "M", "&", "J", "C"
    return [
        usage.uses[f"{word} all"] >= FIXED_COUNT
        and sum(usage.share(word, use) for use in uses) < FIXED_SHARE
        for word in words
    ]


def usage_arrays(
    usage: Usage, words: list[str], wordnet: Path
) -> dict[str, NDArray[Any]]:
    """What `WordUsage` reads."""
    total, manuals = _counts(usage, words, "all"), _counts(usage, words, "manuals")
    # "Golden" has a capital in many names, but only "French" has one before "wine".
    own, chances = (
        _counts(usage, words, use) for use in ("own capital", "outside name")
    )
    anywhere = _counts(usage, words, "capital") / total.clip(1)
    # Sightings are added to both sides, so that a rare word is near the middle.
    in_manuals = manuals * total.sum() / max(manuals.sum(), 1) + _PRIOR_SIGHTINGS
    technical = in_manuals / (in_manuals + total + _PRIOR_SIGHTINGS)

    known = set(words)
    pairs: Counter[int] = Counter()
    for pair, count in usage.pairs.items():
        first, second = pair.split(" ")
        pairs[pair_hash(first, second, known)] += count
    keys = np.array(sorted(pairs), np.uint32)
    steps = np.log([1, *(pairs[pair] for pair in keys.tolist())]) / COUNT_STEP
    table = HashedTable(keys, steps.round().astype(np.uint8))
    return {
        "capitals": (own + anywhere > (chances + 1) / 2).ravel(),
        "technical": (technical * TECHNICAL_STEPS).round().astype(np.uint8).ravel(),
        "pair_gaps": table.gaps(),
        "pair_counts": table.values,
        **BoundPairs(terms(usage, wordnet)).to_arrays("terms"),
    }


def listed_terms() -> list[tuple[str, str]]:
    """The pairs of `en_terms.txt`."""
    lines = Path(__file__).with_name("en_terms.txt").read_text("utf-8").splitlines()
    sides = (line.split(":") for line in lines if ":" in line and line[0] != "#")
    return [pair for a, b in sides for pair in product(a.split(), b.split())]


def dictionary_terms(usage: Usage, wordnet: Path) -> list[tuple[str, str]]:
    """WordNet's nouns of two words that may pass for an adjective and its head, but for
    those that writers part freely, such as "young man"."""
    found = []
    index = (wordnet / "index.noun").read_text("utf-8")
    for first, noun in re.findall("(?m)^([a-z]+)_([a-z]+) ", index):
        pair = f"{first} {noun}"
        is_parted = usage.apart[pair] > max(usage.pairs[pair] * PARTED_SHARE, 2)
        if usage.share(first, "N") < 0.7 and not is_parted:
            found.append((first, noun))
    return found


def terms(usage: Usage, wordnet: Path) -> set[tuple[str, str]]:
    """Our terms and WordNet's, with their plurals, and those that the corpora show.

    The corpora show a term by never parting a noun from the word before it, or by
    writing two words with a hyphen at least half as often as with a space.
    """
    found = set()
    for first, noun in listed_terms() + dictionary_terms(usage, wordnet):
        stem = re.sub("(?<![aeou])y$", "ie", re.sub("(s|x|ch|sh)$", r"\1e", noun))
        found |= {(first, noun), (first, f"{stem}s")}

    together, apart = {}, {}
    for pair, count in usage.pairs.items():
        first, second = pair.split(" ")
        is_noun = sum(usage.share(second, tag) for tag in "NSP") > 0.5
        if is_noun and first.isalpha() and second.isalpha():
            together[first, second], apart[first, second] = count, usage.apart[pair]
    found.update(find_bound_pairs(together, apart, TERM_SHARE))

    for entry, count in usage.uses.items():
        if compound := _HYPHENATED.fullmatch(entry):
            first, second = compound.groups()
            is_usual = count >= max(
                MIN_HYPHENATED, usage.pairs[f"{first} {second}"] / 2
            )
            if is_usual and not is_numeral(first):
                found.add((first, second))
    return found


def _classes(words: list[str]) -> Floats:
    """A column for each class. A word's likeliest class counts twice."""
    table = np.zeros((len(words), len(CLASSES)), np.float32)
    columns = {name: column for column, name in enumerate(CLASSES)}
    for row, word in enumerate(words):
        for rank, name in enumerate(listed_classes(word)):
            table[row, columns[name]] = 0.75 if rank else 1.5
    return table


def _counts(usage: Usage, words: list[str], *uses: str) -> Floats:
    rows = [[usage.uses[f"{word} {use}"] for use in uses] for word in words]
    return np.array(rows, np.float32)


def _predicted(static: Floats, counts: Floats, totals: Floats) -> Floats:
    """The shares that a ridge regression on the static vectors gives each word."""
    inputs = np.column_stack([static, np.ones(len(static), np.float32)])
    weighted = inputs * (totals / (totals + 10))
    gram = weighted.T @ inputs + np.eye(inputs.shape[1])
    return inputs @ np.linalg.solve(gram, weighted.T @ (counts / totals.clip(1)))


def _reduced(static: Floats) -> Floats:
    """The principal components among the commoner words, at a spread of about 0.6."""
    known = static.any(axis=1, keepdims=True)
    centred = (static - static[:20_000].mean(axis=0)) * known
    _, axes = np.linalg.eigh(centred[:20_000].T @ centred[:20_000])
    components = centred @ axes[:, -STATIC_SIZE:]
    return 0.6 * components / (components[:20_000].std(axis=0) + 1e-6)
