"""Each folder's project, and the files in a folder that nothing rules out."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

from realizer_order.errors import InputError
from realizer_order.review.patterns import Patterns, absolute
from realizer_order.review.settings import TOOL, Project, project_in, read_project


class Folders:
    """The arguments are those of `Reviewer`."""

    def __init__(
        self,
        config: str | None = None,
        isolated: bool = False,
        exclude: Sequence[str] = (),
        respect_gitignore: bool | None = None,
    ) -> None:
        if config is not None and isolated:
            raise InputError("give --config or --isolated, not both")
        self._fixed = Project() if isolated else None
        if config is not None:
            self._fixed = read_project(absolute(config))
            if self._fixed is None:
                raise InputError(f"{config} has no table [tool.{TOOL}]")
        self._exclude, self._respect_gitignore = exclude, respect_gitignore
        self._project_in = cache(project_in)

    def project(self, folder: Path) -> Project:
        """The nearest project at or above an absolute folder."""
        found = filter(None, map(self._project_in, (folder, *folder.parents)))
        return self._fixed or next(found, Project())

    def walk(
        self, named: str | Path, on_error: Callable[[OSError], None] | None = None
    ) -> Iterator[Path]:
        """The regular files in and below a folder, in order of their names.

        The folder itself was asked for, so nothing excludes it. Symbolic links are not
        followed: they may loop, or lead out of the project.
        """
        top = absolute(named)
        root = repository_of(top) or Path.cwd()
        above = [up for up in top.parents if up.is_relative_to(root)]
        # For each folder, the .gitignore files above it, the nearest first.
        inherited = {top: [git.sparing(top) for up in above for git in _ignores(up)]}
        for parent, subfolders, names in os.walk(named, onerror=on_error):
            folder = absolute(parent)
            ignores = [*_ignores(folder), *inherited.pop(folder)]
            groups = [[each.sparing(top) for each in self._excludes(folder, top)]]
            if self._heeds_git(folder):
                groups.append(ignores)
            subfolders[:] = _kept(folder, subfolders, groups, are_folders=True)
            inherited |= {folder / name: ignores for name in subfolders}
            for name in _kept(folder, names, groups, are_folders=False):
                if (folder / name).is_file():
                    yield Path(parent, name)

    def excludes(self, path: Path, is_folder: bool) -> bool:
        """Whether the settings or flags exclude a path, or a folder that it lies in."""
        # The working folder and those above it are where the user chose to be.
        folders = [up for up in path.parents if not Path.cwd().is_relative_to(up)]
        return any(
            _rules_out(self._excludes(step.parent, path.parent), step, is_a_folder)
            for step, is_a_folder in [
                (path, is_folder),
                *((up, True) for up in folders),
            ]
        )

    def _excludes(self, folder: Path, top: Path) -> list[Patterns]:
        """What excludes a folder's entries, the strongest first."""
        base = Path.cwd() if top.is_relative_to(Path.cwd()) else top
        flagged = Patterns.given(base, self._exclude)
        return [
            flagged,
            self.project(folder).exclude,
            _defaults()._replace(base=folder),
        ]

    def _heeds_git(self, folder: Path) -> bool:
        if self._respect_gitignore is None:
            return self.project(folder).respect_gitignore
        return self._respect_gitignore


def repository_of(folder: Path) -> Path | None:
    """The root of the git repository that an absolute folder lies in."""
    upwards = (folder, *folder.parents)
    return next((up for up in upwards if os.path.lexists(up / ".git")), None)


def _kept(
    folder: Path, names: list[str], groups: list[list[Patterns]], *, are_folders: bool
) -> list[str]:
    """The sorted names that are no links, and that no group of patterns rules out."""
    return [
        name
        for name in sorted(names)
        if not any(_rules_out(group, folder / name, are_folders) for group in groups)
        and not (folder / name).is_symlink()
    ]


def _rules_out(group: Sequence[Patterns], path: Path, is_folder: bool) -> bool:
    """The first of the group that speaks of the path decides."""
    verdicts = (patterns.verdict(path, is_folder) for patterns in group)
    return next((verdict for verdict in verdicts if verdict is not None), False)


@cache
def _defaults() -> Patterns:
    text = files(__package__).joinpath("excludes.txt").read_text("utf-8")
    return Patterns.given(Path(), filter(None, text.splitlines()))


def _ignores(folder: Path) -> list[Patterns]:
    names = ".gitignore", ".git/info/exclude"
    return [Patterns.read(folder, folder / name) for name in names]
