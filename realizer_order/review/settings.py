"""How a file is read and mended: the table `[tool.realizer-order]` that is nearest."""

import tomllib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from realizer_order.errors import InputError
from realizer_order.io.files import reading
from realizer_order.model import language_for
from realizer_order.review.patterns import Patterns
from realizer_order.text.formats import FORMATS

TOOL = "realizer-order"


@dataclass(frozen=True)
class Settings:
    """Each field is a key of `pyproject.toml` and a flag."""

    lang: str = "en"
    backend: str | None = None
    model: str | None = None
    rules: str | None = None
    judge: bool = False
    judge_model: str | None = None
    #: None leaves it to the file's name.
    format: str | None = None
    fields: tuple[str, ...] = ()
    encoding: str = "utf-8"
    min_confidence: float | None = None
    quotes: bool = False
    suggest: bool = False

    def updated(self, layer: Mapping[str, Any]) -> "Settings":
        """With a layer of settings on top.

        A backend, a model and a judge belong to one language, so a new one drops them.
        """
        if layer.get("lang", self.lang) != self.lang:
            dropped = dict.fromkeys(["backend", "model", "judge_model"])
            layer = {**dropped, "judge": False, **layer}
        return replace(self, **layer)


class Project(NamedTuple):
    """What one `pyproject.toml` says. With no arguments, what holds without one."""

    settings: Settings = Settings()
    #: Layers of settings, each for some paths.
    overrides: tuple[tuple[Patterns, Mapping[str, Any]], ...] = ()
    exclude: Patterns = Patterns(Path())
    respect_gitignore: bool = True

    def settings_for(self, file: Path) -> Settings:
        """Every override that matches applies, and a later one wins."""
        settings = self.settings
        for paths, layer in self.overrides:
            if paths.holds(file):
                settings = settings.updated(layer)
        return settings


def _is_name(value: object) -> bool:
    return isinstance(value, str) and value != "" and "\0" not in value


def _is_encoding(value: Any) -> bool:
    with suppress(LookupError, TypeError, ValueError):
        "".encode(value)
        return True
    return False


def _list_of(is_item: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, list | tuple) and all(map(is_item, value))


#: For each key, what its value "must be", and the test of that.
_Keys = Mapping[str, tuple[str, Callable[[Any], bool]]]
_NAMES = "a list of strings", _list_of(_is_name)
_SWITCH = "true or false", lambda value: isinstance(value, bool)
_KEYS: _Keys = {
    **dict.fromkeys(
        ["lang", "backend", "model", "rules", "judge-model"],
        ("a string that is not empty", _is_name),
    ),
    "format": (f"one of {', '.join(FORMATS)}", lambda value: value in FORMATS),
    "fields": _NAMES,
    "encoding": ("a text encoding, such as utf-8 or cp932", _is_encoding),
    "min-confidence": (
        "a number from 0 to 1",
        lambda value: type(value) in (int, float) and 0 <= value <= 1,
    ),
    **dict.fromkeys(["quotes", "suggest", "judge"], _SWITCH),
}
_PROJECT_KEYS: _Keys = {
    **_KEYS,
    "exclude": _NAMES,
    "respect-gitignore": _SWITCH,
    "overrides": (
        f"tables that are headed [[tool.{TOOL}.overrides]]",
        _list_of(lambda item: isinstance(item, dict)),
    ),
}


def read_layer(
    table: Mapping[str, Any], root: Path | None = None, keys: _Keys = _KEYS
) -> dict[str, Any]:
    """A table of settings, checked, under Python's names. Files count from `root`."""
    layer: dict[str, Any] = {}
    for key, value in table.items():
        if key not in keys:
            similar = get_close_matches(key, keys, n=1)
            hint = f" (did you mean {similar[0]!r}?)" if similar else ""
            known = ", ".join(keys)
            raise InputError(f"unknown key {key!r}{hint}: the keys are {known}")
        expected, accepts = keys[key]
        if not accepts(value):
            flag = key if root else f"--{key}"
            raise InputError(f"{flag} must be {expected}, not {value!r}")
        # A language model may be given by its name, which is no path.
        if root and (key == "rules" or ("model" in key and (root / value).exists())):
            value = str(root / value)
        layer[key.replace("-", "_")] = tuple(value) if type(value) is list else value
    if "judge_model" in layer:
        layer.setdefault("judge", True)
    if lang := language_for(layer.get("lang"), layer.get("model"), default=""):
        layer["lang"] = lang
    return layer


def project_in(folder: Path) -> Project | None:
    """A file that never names us is another tool's affair, even if it is broken."""
    file, content = folder / "pyproject.toml", b""
    with suppress(OSError):
        content = file.read_bytes()
    # Without its NULs, UTF-16 shows the name too, and so gets an error.
    names_us = TOOL.encode() in content.replace(b"\0", b"").replace(b"_", b"-")
    return read_project(file) if names_us else None


def read_project(file: Path) -> Project | None:
    """None if the file has no table of ours."""
    with reading(file):
        content = file.read_bytes()
    try:
        tools = tomllib.loads(content.decode("utf-8-sig")).get("tool")
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} is not TOML in UTF-8: {error}") from error
    if isinstance(tools, dict) and "realizer_order" in tools:
        raise InputError(f"{file}: the table is spelled [tool.{TOOL}], with a hyphen")
    if not isinstance(tools, dict) or TOOL not in tools:
        return None
    root, where = file.parent, f"{file}: [tool.{TOOL}]"
    if not isinstance(tools[TOOL], dict):
        raise InputError(f"{where}: it must be a table")
    try:
        layer = read_layer(tools[TOOL], root, _PROJECT_KEYS)
        exclude = Patterns.given(root, layer.pop("exclude", ()))
        overrides = []
        for number, table in enumerate(layer.pop("overrides", ()), start=1):
            where = f"{file}: [tool.{TOOL}]: override {number}"
            changes = read_layer(table, root, {**_KEYS, "paths": _NAMES})
            if not changes.get("paths"):
                raise InputError('it needs paths, such as paths = ["docs/ja/"]')
            overrides.append((Patterns.given(root, changes.pop("paths")), changes))
    except InputError as error:
        raise InputError(f"{where}: {error}") from error
    respect_gitignore = layer.pop("respect_gitignore", True)
    return Project(Settings(**layer), tuple(overrides), exclude, respect_gitignore)
