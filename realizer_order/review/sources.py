"""A file to read, and what its name and its content say of how to read it."""

import re
import warnings
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from realizer_order.errors import InputError
from realizer_order.language import Language
from realizer_order.records.po import language_of
from realizer_order.request import Request
from realizer_order.review.settings import Settings
from realizer_order.text.formats import FIELD_FORMATS, format_of

#: Code whose name has no suffix: Makefile, Dockerfile, .bashrc and their like.
_CODE_NAME = re.compile(r"[A-Z][A-Za-z]*file|makefile|\..+")
#: Where gettext looks for a language's catalogues.
_LOCALE = re.compile(r"(?:^|/)([a-z]{2,3})(?:[-_@.][^/]*)?/LC_MESSAGES/")
# Code, markup and keys are in ASCII whatever the language of the prose. So a few
# foreign letters beyond ASCII tell much, and foreign ASCII tells little.
_MAX_FOREIGN_SHARE_BEYOND_ASCII = 0.25
_MIN_NATIVE_SHARE = 0.1


class Source(NamedTuple):
    """A file, or standard input. Findings and messages call it `name`."""

    path: str
    name: str
    settings: Settings
    #: Whether the user chose this very file, and not a folder or a hook's whole list.
    is_chosen: bool = False
    #: Whether a PO file's header may say what language it is in.
    heeds_header: bool = True

    @property
    def format(self) -> str:
        """What the settings say, else the file's name, else plain text."""
        return self.settings.format or format_of(self.name) or "text"

    @property
    def options(self) -> dict[str, Any]:
        """The keywords of `Orderer.edits` and `Orderer.stream`."""
        settings = self.settings
        return {
            "format": self.format,
            "fields": settings.fields if self.format in FIELD_FORMATS else None,
            "min_confidence": settings.min_confidence,
            "quotes": settings.quotes,
            "suggest": settings.suggest,
        }

    def in_own_language(self, data: bytes) -> "Source":
        """A PO file in the language that its header names, or else its folder."""
        if self.format != "po" or not self.heeds_header:
            return self
        # A file that will be skipped may well be in another encoding.
        lang = language_of(data.decode(self.settings.encoding, "replace"))
        folder = _LOCALE.search(Path(self.name).absolute().as_posix())
        if not (lang := lang or (folder[1] if folder else None)):
            return self
        return self._replace(settings=self.settings.updated({"lang": lang}))

    def warn_of_misreading(self, text: str, language: Language) -> None:
        """Code read as prose gets edits. A text in another language gets none, which
        would look like a clean result."""
        name, path = self.name, Path(self.name)
        is_code = path.suffix or _CODE_NAME.fullmatch(path.name) or text[:2] == "#!"
        if is_code and not (self.settings.format or format_of(name)):
            warnings.warn(
                f"{name} is of no known format, and is read as plain text, code and "
                "all: give --format to choose one",
                stacklevel=2,
            )
        if _looks_foreign(text, language):
            message = f"{name} does not look like {language.name!r}: see --lang"
            warnings.warn(message, stacklevel=2)


def _looks_foreign(text: str, language: Language) -> bool:
    """Whether too many of the text's letters are ones that the language refuses."""
    total = native = foreign_beyond_ascii = 0
    for letter, count in Counter(text.lower()).items():
        if letter.isalpha():
            # A kanji says about as much as three Latin letters, and has three bytes.
            total += (weight := count * len(letter.encode()))
            try:
                language.check(Request((letter, letter)))
                native += weight
            except InputError:
                foreign_beyond_ascii += weight * (not letter.isascii())
    return (
        foreign_beyond_ascii > _MAX_FOREIGN_SHARE_BEYOND_ASCII * total
        or native < _MIN_NATIVE_SHARE * total
    )
