"""What the corpora say about each word, and about neighbours in a noun phrase."""

from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import Arrays, HashedTable, hash_text, stored
from realizer_order_en.plurals import singular
from realizer_order_en.text.features import Vocabulary, key

#: The numbers of a profile, which lie between 0 and 1, are stored in so many steps.
PROFILE_STEPS = 31
#: The natural logarithm of a pair's count is stored in steps of this size.
COUNT_STEP = 0.5


class Profile(NamedTuple):
    """The shares of a word's uses that are of each sort.

    `common` rises with the logarithm of its count. `technical` is one half for a word
    that is as frequent in software manuals as elsewhere.
    """

    verb: float
    noun: float
    capital: float
    common: float
    technical: float


def pair_hash(first: str, second: str, known: Container[str]) -> int:
    """One key for "hot dog" and "Hot dogs"."""
    return hash_text(f"{key(first)} {singular(key(second), known)}")


class Lexicon:
    """It is stored in the reader's model, and has a profile for each of its words."""

    def __init__(self, vocabulary: Vocabulary, arrays: Arrays) -> None:
        self._vocabulary = vocabulary
        self._profiles = stored(arrays, "profiles", np.uint8)
        self._pairs = HashedTable.from_gaps(arrays["pair_gaps"], arrays["pair_counts"])

    def profile(self, word: str) -> Profile:
        """An unlisted word has the profile of a rare one."""
        shares = self._profiles[self._vocabulary.row(word)] / PROFILE_STEPS
        return Profile(*shares.tolist())

    def keeps_capital(self, word: str) -> bool:
        """Whether a modifier has a capital inside a sentence. An unlisted one may."""
        first_part = word.partition("-")[0]
        return (
            not self._vocabulary.row(first_part)
            or self.profile(first_part).capital > 0.5
        )

    def log_counts(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """The logarithm of how often each pair stood side by side in a noun phrase.

        It is 0 for a pair that was seen once or never.
        """
        hashes = [pair_hash(first, second, self._vocabulary) for first, second in pairs]
        steps: NDArray[np.uint8] = self._pairs.get(np.array(hashes, np.uint32))
        return [COUNT_STEP * step for step in steps.tolist()]
