"""Odd characters to put into ordinary input, and what an edit may not change.

STRESS_ROUNDS=10 makes the random tests of this folder ten times as long.
"""

import os
import re
from collections import Counter

ROUNDS = int(os.environ.get("STRESS_ROUNDS", "1"))
ODD = [
    *"\0\t\n\r\v\x1c\x85\xa0\xad\u0301\u0345\u200b\u200d\u2028\u202e\u3000\u3099\ufe0f\ufeff\ufffc\uffff\ud800\U0010ffff",
    *"ßİıǅŉﬁΣςµ²½①٣〇ⅧªﷺＡｶﾞ㍿𠮷🔥_-‐'’\"“”「」()（）,、.。%&<>*/\\",
]


def noisy(text, rng, most=2):
    """The text with up to `most` odd or random characters put in."""
    for _ in range(rng.randint(0, most)):
        at = rng.randint(0, len(text))
        odd = rng.choice(ODD) if rng.random() < 0.8 else chr(rng.randrange(0x30000))
        text = text[:at] + odd + text[at:]
    return text


def letters(text):
    """How often each character occurs, whatever its case."""
    return Counter(text.upper().casefold())


def content(text):
    """All but capitals, commas and the n of the article "an"."""
    return letters(re.sub(r"(?i)(?<![a-z]a)(?<=a)n(?![a-z])|[,、]", "", text))
