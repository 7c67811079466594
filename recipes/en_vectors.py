"""Static vectors for the ranker's words: a spaCy pipeline's, and the corpora's tags."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
import spacy
from spacy.vocab import Vocab

from realizer_order.kit import Floats
from realizer_order.plugin import Example
from realizer_order_en.ranker.fitting import texts_of
from realizer_order_en.ranker.vocabulary import Vocabulary

#: So many of the vectors' commonest rows join the vocabulary even if the corpus lacks
#: their words.
COMMONEST_ROWS = 110_000
DIMENSIONS = 246
#: The labels of `phrases`; the lower-case ones count with their capitals.
LABELS = "JCVNSP"
#: In fewer phrases, a word's labels would give away its place in each of them.
MIN_PHRASES = 5
_COMPONENTS = ["tok2vec", "tagger", "parser", "senter", "ner", "lemmatizer"]


def static_vectors(
    pipeline: str, examples: Mapping[Example, int], also: Iterable[str]
) -> dict[str, Floats]:
    """A vector for each word of the examples and of `also`, and for common words.

    The ranker cannot see a modifier's capitals, so the vector says whether the word
    usually has them.
    """
    vocab = spacy.load(pipeline, exclude=_COMPONENTS).vocab
    spellings = _spellings(vocab, texts_of(examples) + Counter(also))
    rows = [vocab.vectors.find(key=spelling) for spelling in spellings.values()]
    usage = _usage(examples)
    words = [*spellings, *sorted(usage.keys() - spellings.keys())]
    meaning = np.zeros((len(words), DIMENSIONS), np.float32)
    if rows:
        reduced = main_components(vocab.vectors.data[rows], DIMENSIONS)
        meaning[: len(rows), : reduced.shape[1]] = reduced
    unused = np.zeros(len(LABELS) + 2, np.float32)
    written = [spellings.get(word, "") for word in words]
    table = np.hstack(
        [
            meaning,
            2 * np.array([usage.get(word, unused) for word in words]),
            np.array([(text[:1].isupper(), text.isupper()) for text in written]),
        ],
        dtype=np.float32,
    )
    return dict(zip(words, table, strict=True))


def _spellings(vocab: Vocab, texts: Counter[str]) -> dict[str, str]:
    """Each folded word, and its commonest spelling that has a vector."""
    seen: Counter[str] = Counter()
    for text, count in texts.items():
        seen.update(
            dict.fromkeys(sorted({*text.split(), *Vocabulary.parts(text)}), count)
        )
    spellings: dict[str, str] = {}
    for spelling, _ in seen.most_common():
        if vocab.vectors.find(key=spelling) >= 0:
            spellings.setdefault(Vocabulary.fold(spelling), spelling)
    # Several keys may share a row, and the first of them is the row's own word.
    owners: dict[int, int] = {}
    for key, row in vocab.vectors.key2row.items():
        if row < COMMONEST_ROWS:
            owners.setdefault(row, key)
    for _, key in sorted(owners.items()):
        spelling = vocab.strings[key]
        if spelling.isalpha() and spelling.isascii():
            spellings.setdefault(spelling.lower(), spelling)
    return spellings


def entry_of(modifier: str) -> str:
    """The vocabulary's entry for a whole modifier, of one word or more."""
    return Vocabulary.fold(modifier).replace(" ", "-")


def main_components(table: Floats, dimensions: int) -> Floats:
    """The rows in so many dimensions, with a spread of a half."""
    table = table / np.linalg.norm(table, axis=1, keepdims=True).clip(1e-6)
    table -= table.mean(axis=0)
    _, axes = np.linalg.eigh(table.T @ table)
    table = table @ axes[:, -dimensions:]
    return table / table.std() / 2


def _usage(examples: Iterable[Example]) -> dict[str, Floats]:
    """The share of a word's phrases with each label, a capital, and an inner use."""
    labelled: Counter[tuple[str, str]] = Counter()
    for example in examples:
        labelled.update(zip(example.modifiers, example.labels, strict=False))
    tallies: dict[str, Floats] = defaultdict(
        lambda: np.zeros(len(LABELS) + 2, np.float32)
    )
    for (modifier, label), count in labelled.items():
        if " " not in modifier:
            tally = tallies[Vocabulary.fold(modifier)]
            tally[LABELS.index(label.upper())] += count
            tally[-2] += count * modifier[0].isupper()
            tally[-1] += count * label.islower()
    totals = {word: tally[: len(LABELS)].sum() for word, tally in tallies.items()}
    return {
        word: tallies[word] / total
        for word, total in totals.items()
        if total >= MIN_PHRASES
    }
