"""Words, from SudachiPy."""

from functools import cache
from typing import Any, NamedTuple

from realizer_order.plugin import InputError, require
from realizer_order_ja.locks import fork_safe_lock

# A tokenizer raises if two threads are inside it at once.
_lock = fork_safe_lock()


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
    """`lemma` is the dictionary form, in Sudachi's normalised spelling."""

    surface: str
    lemma: str
    tag: Tag


def words(text: str) -> list[Word]:
    """The words of a text, in Sudachi's middle-sized units."""
    try:
        with _lock:
            morphemes = _tokenizer().tokenize(text)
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
        Word(each.surface(), each.normalized_form(), _tag(each.part_of_speech_id()))
        for each in morphemes
    ]


@cache
def dictionary() -> Any:
    """Sudachi's core dictionary, which is opened once."""
    with _lock:
        require("sudachidict_core", extra="ja")
        return require("sudachipy", extra="ja").Dictionary(dict="core")


@cache
def _tokenizer() -> Any:
    return dictionary().create(mode="B")


@cache
def _tag(number: int) -> Tag:
    levels = ["" if level == "*" else level for level in dictionary().pos_of(number)]
    return Tag(
        major=levels[0],
        minor=levels[1],
        full="-".join(filter(None, levels[:4])),
        conjugation=levels[4],
        form=levels[5].partition("-")[0],
    )
