"""The files that a folder gives: those of a known format that nothing excludes."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from realizer_order.cli.patterns import Patterns, absolute, first_verdict
from realizer_order.cli.projects import Projects


@dataclass(frozen=True)
class Walker:
    """`exclude` and `respect_gitignore` are the flags, and None is one not given."""

    projects: Projects
    exclude: Sequence[str] = ()
    respect_gitignore: bool | None = None

    def walk(self, named: str, on_error: Callable[[OSError], None]) -> Iterator[Path]:
        """The regular files in and below a folder, in order of their names.

        The folder itself was asked for, so nothing excludes it. Symbolic links are not
        followed: they may loop, or lead out of the project.
        """
        top = absolute(named)
        flagged = self._flagged(top)
        above = [patterns.sparing(top) for patterns in _gitignores_above(top)]
        # For each folder, the .gitignore files above it, the nearest first.
        inherited = {top: above}
        for parent, subfolders, names in os.walk(named, onerror=on_error):
            folder = absolute(parent)
            gitignores = [*_gitignores_in(folder), *inherited.pop(folder)]
            excludes = [
                patterns.sparing(top) for patterns in self._excludes(folder, flagged)
            ]
            groups = [excludes, gitignores] if self._heeds_git(folder) else [excludes]
            subfolders[:] = _kept(folder, subfolders, groups, are_folders=True)
            inherited |= {folder / name: gitignores for name in subfolders}
            for name in _kept(folder, names, groups, are_folders=False):
                if (folder / name).is_file():
                    yield Path(parent, name)

    def excludes(self, path: Path, is_folder: bool) -> bool:
        """Whether the settings or flags exclude a path, or a folder that it lies in."""
        flagged = self._flagged(path.parent)
        # The working folder and those above it are where the user chose to be.
        folders = [up for up in path.parents if not Path.cwd().is_relative_to(up)]
        steps = [(path, is_folder), *((folder, True) for folder in folders)]
        return any(
            first_verdict(self._excludes(step.parent, flagged), step, step_is_folder)
            for step, step_is_folder in steps
        )

    def _flagged(self, folder: Path) -> Patterns:
        base = Path.cwd() if folder.is_relative_to(Path.cwd()) else folder
        return Patterns.given(base, self.exclude)

    def _excludes(self, folder: Path, flagged: Patterns) -> list[Patterns]:
        """What excludes a folder's entries, the strongest first."""
        configured = self.projects.of(folder).exclude
        defaults = Patterns(folder, _default_excludes().spec)
        return [flagged, *([configured] if configured else []), defaults]

    def _heeds_git(self, folder: Path) -> bool:
        if self.respect_gitignore is None:
            return self.projects.of(folder).respect_gitignore
        return self.respect_gitignore


def _kept(
    folder: Path,
    names: Sequence[str],
    groups: Sequence[Sequence[Patterns]],
    are_folders: bool,
) -> list[str]:
    """The sorted names that are no links, and that no group of patterns rules out."""
    return [
        name
        for name in sorted(names)
        if not any(first_verdict(group, folder / name, are_folders) for group in groups)
        and not (folder / name).is_symlink()
    ]


@cache
def _default_excludes() -> Patterns:
    text = files(__package__).joinpath("excludes.txt").read_text("utf-8")
    return Patterns.given(Path(), text.splitlines())


def _gitignores_in(folder: Path) -> list[Patterns]:
    candidates = (folder / ".gitignore", folder / ".git/info/exclude")
    return [
        Patterns.read(folder, file)
        for file in candidates
        if os.access(file, os.R_OK) and file.is_file()
    ]


def _gitignores_above(folder: Path) -> list[Patterns]:
    """Those up to the repository's root; with no repository, to the working folder."""
    upwards = (folder, *folder.parents)
    root = next((up for up in upwards if os.path.lexists(up / ".git")), Path.cwd())
    return [
        patterns
        for parent in folder.parents
        if parent.is_relative_to(root)
        for patterns in _gitignores_in(parent)
    ]
