"""The count with which `fix` and `check` end."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from realizer_order.cli.status import complain
from realizer_order.errors import InputError
from realizer_order.results import Edit


@dataclass
class Summary:
    """What has been done so far, and what could not be."""

    files: int = 0
    files_with_edits: int = 0
    edits: int = 0
    suggestions: int = 0
    errors: int = 0

    def add(self, edits: Sequence[Edit]) -> None:
        """Count a file that is done."""
        self.files += 1
        self.files_with_edits += bool(edits)
        self.edits += len(edits)
        self.suggestions += sum(not edit.safe for edit in edits)

    def fail(self, error: InputError) -> None:
        """Tell of a file that cannot be done."""
        complain(error)
        self.errors += 1

    @contextmanager
    def one_file(self) -> Iterator[None]:
        """An `InputError` in the block is told, and does not stop the other files."""
        try:
            yield
        except InputError as error:
            self.fail(error)

    def sentence(self, noun: str, state: str = "") -> str:
        """Such as "3 edits made in 2 of 14 files; 1 error."."""
        edits = f"{_count(self.edits, noun)} {state}".rstrip()
        share = f"{self.files_with_edits:,} of " if self.edits else ""
        parts = [f"{edits} in {share}{_count(self.files, 'file')}"]
        if self.suggestions:
            parts.append(f"{self.suggestions:,} only suggested")
        if self.errors:
            parts.append(_count(self.errors, "error"))
        return "; ".join(parts) + "."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
