"""Words that a generator may pass among its modifiers, and that are no attributes."""

import tomllib
from pathlib import Path

_PATH = Path(__file__).with_name("words") / "function_words.toml"
_WORDS = tomllib.loads(_PATH.read_text(encoding="utf-8"))
CONJUNCTIONS = frozenset(_WORDS["conjunctions"])
INTENSIFIERS = frozenset(_WORDS["intensifiers"])
_NUMERALS = frozenset(_WORDS["numerals"])
FIXED = _NUMERALS.union(_WORDS["fixed"])
_FIXED_ENDINGS = ("'s", "’s", "s'", "s’", ",", ";", ":")


def is_numeral(text: str) -> bool:
    """Whether a text is a whole number and nothing else: "1,200", "twenty-two"."""
    words = text.lower().replace("-", " ").split()
    return text.replace(",", "").isdecimal() or _NUMERALS.issuperset(words or [""])


def is_fixed(text: str) -> bool:
    """Whether a text ends in a determiner, a number, a genitive or punctuation."""
    last = text.split()[-1].lower()
    return (
        FIXED.issuperset(last.split("-"))
        or last.endswith(_FIXED_ENDINGS)
        or not any(map(str.isalpha, text))
    )
