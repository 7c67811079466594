"""Whether a text is in the script of the language that it is read as.

A text in another language passes with no edit, which would look like a clean result.
"""

from collections import Counter

from realizer_order.cli.status import warn
from realizer_order.errors import InputError
from realizer_order.language import Language
from realizer_order.request import Request

# Code, markup and keys are in ASCII whatever the language of the prose. So a few
# foreign letters beyond ASCII tell much, and foreign ASCII tells little.
_MAX_FOREIGN_SHARE_BEYOND_ASCII = 0.25
_MIN_NATIVE_SHARE = 0.1


def looks_foreign(text: str, language: Language) -> bool:
    """Whether too many of the text's letters are ones that the language refuses."""
    total = native = foreign_beyond_ascii = 0
    for letter, count in Counter(text.lower()).items():
        if not letter.isalpha():
            continue
        # A kanji says about as much as three Latin letters, and has three bytes.
        weight = count * len(letter.encode())
        total += weight
        if _is_native(letter, language):
            native += weight
        elif not letter.isascii():
            foreign_beyond_ascii += weight
    return (
        foreign_beyond_ascii > _MAX_FOREIGN_SHARE_BEYOND_ASCII * total
        or native < _MIN_NATIVE_SHARE * total
    )


def warn_if_foreign(text: str, name: str, language: Language) -> None:
    """Say so on standard error if the text `looks_foreign`."""
    if looks_foreign(text, language):
        warn(f"{name} does not look like {language.name!r}: see --lang")


def _is_native(letter: str, language: Language) -> bool:
    try:
        language.check(Request((letter, letter)))
    except InputError:
        return False
    return True
