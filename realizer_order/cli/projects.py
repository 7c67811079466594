"""The table `[tool.realizer-order]` of the `pyproject.toml` that is nearest a file."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from realizer_order.cli.patterns import Patterns, absolute
from realizer_order.cli.settings import KEYS, NAMES, SWITCH, Kind, Settings, checked
from realizer_order.errors import InputError

TOOL = "realizer-order"


def _is_tables(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


_OVERRIDE_KEYS = KEYS | {"paths": NAMES}
_PROJECT_KEYS = KEYS | {
    "exclude": NAMES,
    "respect-gitignore": SWITCH,
    "overrides": Kind(f"tables that are headed [[tool.{TOOL}.overrides]]", _is_tables),
}


class Override(NamedTuple):
    """Settings for some of a project's paths."""

    paths: Patterns
    changes: Mapping[str, Any]


@dataclass(frozen=True)
class Project:
    """What one `pyproject.toml` says. With no arguments, what holds without one."""

    settings: Settings = Settings()  # noqa: RUF009 (it is frozen)
    overrides: tuple[Override, ...] = ()
    exclude: Patterns | None = None
    respect_gitignore: bool = True

    def settings_for(self, path: Path) -> Settings:
        """Every override that matches applies, and a later one wins."""
        settings = self.settings
        for override in self.overrides:
            if override.paths.verdict(path):
                settings = settings.updated(override.changes)
        return settings


class Projects:
    """Finds each folder's project, and reads each `pyproject.toml` once.

    `config` names the one file for all folders, and `isolated` means none.
    """

    def __init__(self, config: str | None = None, isolated: bool = False) -> None:
        if config is not None and isolated:
            raise InputError("give --config or --isolated, not both")
        self._by_folder: dict[Path, Project] = {}
        self._fixed = Project() if isolated else None
        if config is not None:
            self._fixed = _read(absolute(config))
            if self._fixed is None:
                raise InputError(f"{config} has no table [tool.{TOOL}]")

    def of(self, folder: Path) -> Project:
        """The nearest project at or above an absolute folder."""
        if self._fixed is not None:
            return self._fixed
        passed = []
        project = None
        for candidate in (folder, *folder.parents):
            project = self._by_folder.get(candidate) or _read_if_there(candidate)
            passed.append(candidate)
            if project is not None:
                break
        project = project or Project()
        self._by_folder |= dict.fromkeys(passed, project)
        return project


def _read_if_there(folder: Path) -> Project | None:
    """A file that never names us is another tool's affair, even if it is broken."""
    file = folder / "pyproject.toml"
    try:
        content = file.read_bytes() if file.is_file() else b""
    except OSError:
        return None
    # Without its NULs, UTF-16 shows the name too, and so gets an error.
    names_us = TOOL.encode() in content.replace(b"\0", b"").replace(b"_", b"-")
    return _read(file) if names_us else None


def _read(file: Path) -> Project | None:
    try:
        tools = tomllib.loads(file.read_text("utf-8-sig")).get("tool")
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} is not TOML in UTF-8: {error}") from error
    if not isinstance(tools, dict):
        return None
    if "realizer_order" in tools:
        raise InputError(f"{file}: the table is spelled [tool.{TOOL}], with a hyphen")
    if TOOL not in tools:
        return None
    try:
        return _project(tools[TOOL], file.parent)
    except InputError as error:
        raise InputError(f"{file}: [tool.{TOOL}]: {error}") from error


def _project(table: object, root: Path) -> Project:
    if not isinstance(table, dict):
        raise InputError("it must be a table")
    values = _with_paths_from(root, checked(table, _PROJECT_KEYS))
    overrides = tuple(
        _override(override, number, root)
        for number, override in enumerate(values.pop("overrides", ()), start=1)
    )
    exclude = Patterns.given(root, values.pop("exclude", ()))
    respect_gitignore = values.pop("respect_gitignore", True)
    return Project(Settings(**values), overrides, exclude, respect_gitignore)


def _override(table: Mapping[str, Any], number: int, root: Path) -> Override:
    try:
        changes = _with_paths_from(root, checked(table, _OVERRIDE_KEYS))
        if not changes.get("paths"):
            raise InputError('it needs paths, such as paths = ["docs/ja/"]')
        return Override(Patterns.given(root, changes.pop("paths")), changes)
    except InputError as error:
        raise InputError(f"override {number}: {error}") from error


def _with_paths_from(root: Path, values: dict[str, Any]) -> dict[str, Any]:
    """Files are named from the project's folder, wherever the command runs."""
    if "rules" in values:
        values["rules"] = str(root / values["rules"])
    # A language model may be given by its name, which is no path.
    if "model" in values and (root / values["model"]).exists():
        values["model"] = str(root / values["model"])
    return values
