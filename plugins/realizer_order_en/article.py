"""The indefinite article, by the sound that follows it."""

import re
import unicodedata
from functools import cache

from realizer_order_en.words import word_list

_OPENING = re.compile(r"\d[\d,]*|[^\W\d_]+")
_VOWEL_NAMED = "AEFHILMNORSX"
# Capitals that cannot be said as a word: no vowel, two letters, or consonants that
# start no English syllable.
_UNSAYABLE = re.compile(
    r"[^AEIOUY]+$|..$|U..$|(?!F[LR]|S[CHKLMNPQTW]|RH)[FHLMNRSX][^AEIOUY]"
)


def indefinite(written: str, following: str) -> str:
    """ "a" or "an" for what follows, in the case of the article as written."""
    article = "an" if _starts_with_vowel(following) else "a"
    if written.lower() == article:
        return written
    shouted = written == "AN" or (
        written == "A" and following.isupper() and " " in following
    )
    return (
        article.upper()
        if shouted
        else article.capitalize()
        if written[0] == "A"
        else article
    )


def _starts_with_vowel(text: str) -> bool:
    plain = "".join(
        char
        for char in unicodedata.normalize("NFKD", text[:60])
        if not unicodedata.combining(char)
    )
    match = _OPENING.search(plain)
    if match is None:
        return False
    word = match[0]
    if word[0].isdigit():
        # Eleven and eighteen lead a group of thousands, or a year.
        lead = word.partition(",")[0]
        return word[0] == "8" or (
            lead[:2] in ("11", "18") and (len(lead) % 3 == 2 or len(lead) == 4)
        )
    if (name := unicodedata.name(word[0], "")).startswith("GREEK"):
        return name.split()[-1][0] in "AEIO"
    sounds = _sounds()
    if word.isupper() and word in sounds:
        return sounds[word]
    # "mRNA" is spelt out from its first letter.
    if (
        len(word) == 1
        or _UNSAYABLE.match(word if word.isupper() else "")
        or (word[0].islower() and word[1].isupper())
    ):
        return word[0].upper() in _VOWEL_NAMED
    ended = f"{word.lower()}."
    return next(
        (
            sounds[ended[:end]]
            for end in range(len(ended), 0, -1)
            if ended[:end] in sounds
        ),
        False,
    )


@cache
def _sounds() -> dict[str, bool]:
    entries = (*word_list("sounds"), *word_list("sound_exceptions"))
    return {entry.partition(":")[2]: entry.startswith("an:") for entry in entries}
