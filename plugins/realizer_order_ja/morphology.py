"""Words: from SudachiPy, from the lists of grammar.toml, and those that stand in for
placeholders."""

# Handlers run before a fork in the reverse order of their registration. That of
# `logging` must run after ours, since a thread that holds our lock may have to log.
import logging  # noqa: F401
import os
import re
import threading
import tomllib
from contextlib import AbstractContextManager
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from realizer_order.plugin import InputError, require

GRAMMAR = tomllib.loads(Path(__file__).with_name("grammar.toml").read_text("utf-8"))
LISTS: dict[str, tuple[str, ...]] = {name: tuple(GRAMMAR[name]) for name in GRAMMAR}
NAME = "X"
_NUMBER = "3"
PLACEHOLDER = re.compile(
    r"[$%#]?\{+[^{}]{0,60}\}+"  # {name}, {{ name }}, ${name}
    r"|%(?:\(\w{1,60}\)|\d\$)?[sd@]"  # %s, %(name)s, %1$d
    r"|`[^`]{1,60}`"
)
# Latin letters that go on with a digit, or over a hyphen or an underscore.
_IDENTIFIER = r"(?<![A-Za-z0-9])[$@]?[A-Za-z]+(?:[0-9]|[-_][A-Za-z0-9])[-_A-Za-z0-9]*"
_OPAQUE = re.compile(f"(?P<placeholder>{PLACEHOLDER.pattern})|{_IDENTIFIER}")


def fork_safe_lock() -> AbstractContextManager[bool]:
    """A lock for which a fork waits.

    A child has only the thread that forked. It would wait for ever on a lock that
    another thread held, and find that thread's work half done.
    """
    lock = threading.RLock()
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(
            before=lock.acquire,
            after_in_parent=lock.release,
            after_in_child=lock.release,
        )
    return lock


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


# The order model and the bonds ask about a phrase one after the other.
@lru_cache(maxsize=128)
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
