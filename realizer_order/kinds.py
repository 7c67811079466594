"""The names of kinds and columns: when two are one name, and which are usual."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

_WORD_BREAK = re.compile(r"[_-]|(?<=[a-z])(?=[A-Z])")
_HUMP = re.compile(r"(?<=[a-z]{2})[A-Z](?=[a-z])")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_NAMES_KEPT = 4096


def fold(text: str) -> str:
    """Without the differences of case, spacing and Unicode width."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


@lru_cache(_NAMES_KEPT)
def kind_key(name: str) -> str:
    """The same for `Screen Size`, `screen_size` and `screenSize`."""
    return fold(_WORD_BREAK.sub(" ", name))


@lru_cache(_NAMES_KEPT)
def usual_kind(name: str) -> str | None:
    """The key in kinds.toml that a name stands for, or None if it is not known.

    `Color`, `colour_name`, `Frame Colour` and `couleur` all give "colour".
    """
    names, data = _usual_names(), _data()
    key = kind_key(_BRACKETED.sub(" ", name))
    words = [word for word in key.split() if not word.isdigit()]
    bare = [word for word in words if word not in data["fillers"]]
    of_whole = [word for word in bare if word not in data["parts"]]
    forms = (" ".join(form) for form in (words, bare, of_whole))
    return next((names[form] for form in forms if form in names), None)


def flag_text(name: str) -> str:
    """What a kind says when its value is True: `is_gluten_free` says "gluten free"."""
    spaced = _HUMP.sub(lambda letter: f" {letter[0].lower()}", name).replace("_", " ")
    first, _, rest = spaced.strip().partition(" ")
    return rest if rest and first.lower() == "is" else spaced.strip()


def usual_kinds() -> list[str]:
    """All that `usual_kind` gives, from the most useful in a title to the least."""
    return list(_data()["kinds"])


@cache
def _usual_names() -> dict[str, str]:
    return {
        kind_key(name): kind
        for kind, names in _data()["kinds"].items()
        for name in (kind, *names.split(","))
    }


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
