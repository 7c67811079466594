"""From the arguments of `fix` and `check` to files, each with its settings."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from realizer_order.cli import report
from realizer_order.cli.folders import Walker
from realizer_order.cli.patterns import absolute
from realizer_order.cli.projects import Projects
from realizer_order.cli.settings import Settings, from_flags
from realizer_order.cli.status import warn
from realizer_order.cli.summary import Summary
from realizer_order.errors import InputError
from realizer_order.io.files import STDIN
from realizer_order.text.formats import FIELD_FORMATS, format_of

#: Code whose name has no suffix: Makefile, Dockerfile, .bashrc and their like.
_CODE_NAME = re.compile(r"[A-Z][A-Za-z]*file|makefile|\..+")


@dataclass(frozen=True)
class Source:
    """A file to read, or standard input. Findings and messages call it `name`."""

    path: str
    name: str
    settings: Settings

    @property
    def format(self) -> str:
        """What the settings say, else the file's name, else plain text."""
        return self.settings.format or format_of(self.name) or "text"

    @property
    def options(self) -> dict[str, Any]:
        """The keywords of `Orderer.edits` and `Orderer.stream`."""
        settings = self.settings
        has_fields = self.format in FIELD_FORMATS and settings.fields
        return {
            "format": self.format,
            "fields": settings.fields if has_fields else None,
            "min_confidence": settings.min_confidence,
            "quotes": settings.quotes,
            "suggest": settings.suggest,
        }

    def has_unknown_structure(self, text: str) -> bool:
        """Whether it is read as plain text only for want of a better format."""
        if self.settings.format or format_of(self.name):
            return False
        path = Path(self.name)
        return bool(
            path.suffix or _CODE_NAME.fullmatch(path.name) or text.startswith("#!")
        )


@dataclass(frozen=True)
class Finder:
    """`flags` is the layer of settings that the command line gives."""

    walker: Walker
    flags: Mapping[str, Any]
    force_exclude: bool
    stdin_filename: str | None

    @classmethod
    def from_options(cls, options: Mapping[str, Any]) -> "Finder":
        """From the values of the options that `fix` and `check` share, by name."""
        projects = Projects(options["config"], options["isolated"])
        walker = Walker(
            projects, options["exclude"] or (), options["respect_gitignore"]
        )
        flags = from_flags(options)
        return cls(walker, flags, options["force_exclude"], options["stdin_filename"])

    def find(self, arguments: Sequence[str], summary: Summary) -> list[Source]:
        """The sources, in the order of the arguments.

        A folder that cannot be listed is an error in `summary`.
        """
        sources: list[Source] = []
        for argument in arguments:
            # Unlike Path's, this test never raises, and does not take "" for ".".
            is_folder = os.path.isdir(argument)  # noqa: PTH112
            if argument == STDIN:
                sources.append(self._source(STDIN, self.stdin_filename or "<stdin>"))
            elif self._is_excluded(argument, is_folder):
                continue
            elif is_folder:
                found = list(self._in_folder(argument, summary))
                if not found:
                    warn(f"{argument} has no file of a known format to read")
                sources += found
            else:
                sources.append(self._source(argument, argument))
        self._check_fields(sources)
        return sources

    def _is_excluded(self, argument: str, is_folder: bool) -> bool:
        path = absolute(argument)
        return self.force_exclude and self.walker.excludes(path, is_folder)

    def _in_folder(self, folder: str, summary: Summary) -> Iterator[Source]:
        def fail(error: OSError) -> None:
            summary.fail(InputError(f"cannot read {error.filename}: {error.strerror}"))

        for path in self.walker.walk(folder, fail):
            configured = self._configured(str(path))
            format = configured.format or format_of(path.name)
            # A report quotes the faults that it lists.
            if format is None or (format == "html" and report.is_report(path)):
                continue
            name = f"./{STDIN}" if str(path) == STDIN else str(path)
            yield Source(name, name, configured.updated(self.flags))

    def _source(self, path: str, name: str) -> Source:
        return Source(path, name, self._configured(name).updated(self.flags))

    def _configured(self, name: str) -> Settings:
        path = absolute(name)
        return self.walker.projects.of(path.parent).settings_for(path)

    def _check_fields(self, sources: Sequence[Source]) -> None:
        """Or a table on standard input would have every column edited, as text."""
        formats = {source.format for source in sources}
        if "fields" in self.flags and formats and formats.isdisjoint(FIELD_FORMATS):
            raise InputError(
                f"--field is for {', '.join(FIELD_FORMATS)}, and no input is read as "
                "one of them: see --format"
            )


def distinct(sources: Sequence[Source]) -> list[Source]:
    """Each file once, though two arguments or a symbolic link lead to it."""
    by_target: dict[str, Source] = {}
    for source in sources:
        by_target.setdefault(os.path.realpath(source.path), source)
    return list(by_target.values())
