"""Words, from SudachiPy."""

import threading
from functools import cache
from typing import Any, NamedTuple

from realizer_order.plugin import InputError, require

_threads = threading.local()


class Tag(NamedTuple):
    """A UniDic part of speech.

    `full` joins its four levels; `conjugation` and `form` are empty if nothing
    inflects.
    """

    major: str
    minor: str
    full: str
    conjugation: str
    form: str


class Word(NamedTuple):
    surface: str
    lemma: str
    tag: Tag


def words(text: str) -> list[Word]:
    """The words of a text, with normalised spellings as lemmas."""
    # A tokenizer raises if two threads are inside it at once.
    if not hasattr(_threads, "tokenizer"):
        _threads.tokenizer = dictionary().create(mode="B")
    try:
        morphemes = _threads.tokenizer.tokenize(text)
    except (
        require("sudachipy.errors", extra="ja").SudachiError,
        UnicodeEncodeError,
    ) as error:
        # Sudachi also limits the size after normalisation, where one character can
        # become eighteen.
        raise InputError(
            f"Sudachi cannot analyse the phrase that starts {text[:20]!r}: {error}"
        ) from error
    return [
        Word(m.surface(), m.normalized_form(), _tag(m.part_of_speech_id()))
        for m in morphemes
    ]


@cache
def dictionary() -> Any:
    require("sudachidict_core", extra="ja")
    return require("sudachipy", extra="ja").Dictionary(dict="core")


@cache
def _tag(number: int) -> Tag:
    levels = ["" if level == "*" else level for level in dictionary().pos_of(number)]
    return Tag(
        levels[0],
        levels[1],
        "-".join(filter(None, levels[:4])),
        levels[4],
        levels[5].partition("-")[0],
    )
