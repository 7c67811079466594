"""The indefinite article, by the sound that follows it."""

import re
import unicodedata
from functools import cache

from realizer_order_en.words import word_list

#: The first thing that is said: a sign that is read aloud, a number or a word.
_OPENING = re.compile(r"(?P<sign>[-+−±#.](?=\d))|\d[\d,]*|[^\W\d_]+")
#: The letters whose names start with a vowel.
_VOWEL_NAMED = "AEFHILMNORSX"
#: What cannot be said as a word, and so is spelt out, in either case.
_UNSAYABLE = re.compile(
    r"""
    [^AEIOUY]+$                 # no vowel: "npm"
    | U(?:[AEIOU]|[^AEIOUY]+$)  # "UEFI", "udp"
    | (?!F[JLR]|LL|M[CN]|RH|RW|S[CHKLMNPRTVWZ]|SQU)
      [FHLMNRSX][^AEIOUY]       # consonants that start no syllable: "Xbox", "rsync"
    """,
    re.VERBOSE,
)
#: Capitals are spelt out more readily: "SVG", "MCU", "RH", "UFO", "UCLA".
_UNSAYABLE_CAPITALS = re.compile(
    r"..$|U..$|U[^GLMNPRT]|(?!F[LR]|S[CHKLMNPQTW]|RH)[FHLMNRSX][^AEIOUY]"
)
#: The acronym in "LEDs" and "SQLite".
_LEADING_CAPITALS = re.compile(r"[A-Z]{3,}(?=[a-z])")


def indefinite(written: str, following: str) -> str:
    """The right one of "a" and "an", in the case of the article as written."""
    article = "an" if _starts_with_vowel(following) else "a"
    if written.lower() == article:
        return written
    if written == "AN" or (written == "A" and following.isupper() and " " in following):
        return article.upper()
    return article.capitalize() if written[0] == "A" else article


def _starts_with_vowel(text: str) -> bool:
    decomposed = unicodedata.normalize("NFKD", text[:60])
    plain = "".join(char for char in decomposed if not unicodedata.combining(char))
    match = _OPENING.search(plain)
    # "plus", "minus", "number" and "point" all start with a consonant.
    if match is None or match["sign"]:
        return False
    word = match[0]
    if word[0].isdigit():
        return _number_starts_with_vowel(word)
    if (name := unicodedata.name(word[0], "")).startswith("GREEK"):
        return name.split()[-1][0] in "AEIO"
    if acronym := _LEADING_CAPITALS.match(word):
        word = acronym[0]
    return _word_starts_with_vowel(word)


def _number_starts_with_vowel(number: str) -> bool:
    lead = number.partition(",")[0]
    # Eleven and eighteen are said if they lead a group of thousands, or a year.
    leads_with_two_digits = len(lead) % 3 == 2 or len(lead) == 4
    return lead[0] == "8" or (lead[:2] in ("11", "18") and leads_with_two_digits)


def _word_starts_with_vowel(word: str) -> bool:
    sounds, ended = _sounds(), f"{word.lower()}."
    if word.isupper() and word in sounds:
        return sounds[word]
    if not word.isupper() and ended in sounds:
        return sounds[ended]
    if _is_spelt_out(word):
        return word[0].upper() in _VOWEL_NAMED
    for end in range(len(ended), 0, -1):
        if ended[:end] in sounds:
            return sounds[ended[:end]]
    return False


def _is_spelt_out(word: str) -> bool:
    """Whether a word is said from the name of its first letter, as "mRNA" is too."""
    if len(word) == 1 or (word[0].islower() and word[1].isupper()):
        return True
    if word.isupper() and _UNSAYABLE_CAPITALS.match(word):
        return True
    return _UNSAYABLE.match(word.upper()) is not None


@cache
def _sounds() -> dict[str, bool]:
    """Whether each beginning takes "an"."""
    entries = (*word_list("sounds"), *word_list("sound_exceptions"))
    return {entry.partition(":")[2]: entry.startswith("an:") for entry in entries}
