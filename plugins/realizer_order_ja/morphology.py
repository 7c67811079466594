"""Words: from SudachiPy, from the lists of grammar.toml, and those that stand in for
placeholders."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from realizer_order.plugin import InputError, require
from realizer_order_ja.locks import fork_safe_lock

LISTS: dict[str, tuple[str, ...]] = {
    name: tuple(entries)
    for name, entries in tomllib.loads(
        Path(__file__).with_name("grammar.toml").read_text("utf-8")
    ).items()
}
# A tokenizer raises if two threads are inside it at once.
_lock = fork_safe_lock()
NAME = "X"
_NUMBER = "3"
_PLACEHOLDER = (
    r"[$%#]?\{+[^{}]{0,60}\}+"  # {name}, {{ name }}, ${name}
    r"|%(?:\(\w{1,60}\)|\d\$)?[sd@]"  # %s, %(name)s, %1$d
    r"|`[^`]{1,60}`"
)
# Latin letters that go on with a digit, or over a hyphen or an underscore.
_IDENTIFIER = r"(?<![A-Za-z0-9])[$@]?[A-Za-z]+(?:[0-9]|[-_][A-Za-z0-9])[-_A-Za-z0-9]*"
_OPAQUE = re.compile(f"(?P<placeholder>{_PLACEHOLDER})|{_IDENTIFIER}")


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


def with_stand_ins(text: str) -> str:
    """{name}が becomes Xが, and {count}個 becomes 3個.

    Sudachi cuts Fox-7 into a noun and a number, and reads {name} as a quoted word. To
    the order of a sentence each is just a name.
    """
    return _OPAQUE.sub(_stand_in, text)


def _stand_in(match: re.Match[str]) -> str:
    if not match["placeholder"]:
        return NAME
    following = match.string[match.end() : match.end() + 4]
    number, *rest = words(_NUMBER + following)
    is_counter = number.surface == _NUMBER and rest and "助数詞" in rest[0].tag.full
    return _NUMBER if is_counter else NAME
