"""Links from other files to a heading, which an edit of the heading would break.

An edit in a heading is rare, so the other files are read only when there is one.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import chain, islice
from pathlib import Path

from realizer_order.markup.anchors import anchor, anchor_of, linked_anchors
from realizer_order.results import Edit
from realizer_order.review.folders import Folders, repository_of
from realizer_order.review.patterns import absolute
from realizer_order.review.sources import Source

#: The formats whose headings are edited. Titles in reStructuredText never are.
WITH_HEADINGS = ("markdown", "mdx", "html")
#: In a larger project no file is searched, and any heading may be linked.
MAX_FILES = 50_000
_MAX_BYTES = 20_000_000
_HEADING_MARK = re.compile(r"#|[=-]\s*$", re.MULTILINE)
_BLANK_LINE = re.compile(r"\n\r?\n")
#: Hosts and scripts make the anchor of an HTML heading from its words, unless it has an
#: id.
_HTML_HEADING = re.compile(
    r"<h[1-6](?![^<>]*\sid\s*=)[^<>]*>(.{1,999}?)</h", re.I | re.S
)


class Links:
    """The links in the files of a run, and in the project around each heading."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self._sources = sources
        self._linked = cache(self._search)

    def guard(self, source: Source, text: str, edits: list[Edit]) -> list[Edit]:
        """The edits. One in a linked heading is only suggested, if that is wanted."""
        if not edits or source.format not in WITH_HEADINGS:
            return edits
        guarded = []
        for edit, name in zip(edits, _anchors(source, text, edits), strict=True):
            linked = self._linked(_project_root(source.name)) if name else {}
            if linked is not None and name not in linked:
                guarded.append(edit)
            elif source.settings.suggest:
                place = (
                    f"{linked[name]} links" if linked and name else "A file may link"
                )
                reason = f"{edit.reason} {place} to this heading."
                guarded.append(replace(edit, safe=False, reason=reason))
        return guarded

    def _search(self, root: Path) -> dict[str, str] | None:
        """For each anchor that is linked to, a file that does so."""
        # A file that the settings exclude has links like any other.
        files = list(islice(Folders(isolated=True).walk(root), MAX_FILES + 1))
        if len(files) > MAX_FILES:
            return None
        of_run = ((Path(each.path), each.settings.encoding) for each in self._sources)
        linked: dict[str, str] = {}
        for path, encoding in chain(((file, "utf-8") for file in files), of_run):
            with suppress(OSError):
                if path.is_file() and path.stat().st_size <= _MAX_BYTES:
                    text = path.read_text(encoding, "replace")
                    if "\0" not in text:
                        linked |= dict.fromkeys(linked_anchors(text), _shown(path))
        return linked


def _anchors(source: Source, text: str, edits: list[Edit]) -> Iterator[str | None]:
    """For each edit, the anchor of the heading that it lies in, if there is one."""
    # markdown-it would slow the start of every command.
    from realizer_order.markup.markdown import MarkdownReader

    is_html, is_mdx = source.format == "html", source.format == "mdx"
    # Parsing takes a third as long as editing, and most edits are far from any heading.
    is_near = any(_HEADING_MARK.search(_block(text, edit)) for edit in edits)
    layout = None if is_html or not is_near else MarkdownReader(text, mdx=is_mdx).layout
    in_html = list(_HTML_HEADING.finditer(text))
    for edit in edits:
        around = (h[1] for h in in_html if h.start(1) <= edit.start < h.end(1))
        title = re.sub(r"<[^>]*>|&\w+;", "", next(around, ""))
        yield anchor(title) or (anchor_of(edit, layout) if layout else None)


def _block(text: str, edit: Edit) -> str:
    """From the start of the edit's line to the next blank one."""
    end = _BLANK_LINE.search(text, edit.end)
    return text[text.rfind("\n", 0, edit.start) + 1 : end and end.start()]


def _project_root(name: str) -> Path:
    """The repository, else the outermost folder that is the working one or has a
    `pyproject.toml`, else the file's own."""
    upwards = absolute(name).parents
    marked = (
        up
        for up in reversed(upwards)
        if up == Path.cwd() or os.path.lexists(up / "pyproject.toml")
    )
    return repository_of(upwards[0]) or next(marked, upwards[0])


def _shown(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if Path.cwd() in path.parents else path)
