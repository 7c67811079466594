"""The word lists from which the reader's lessons make up stacks."""

import tomllib
from pathlib import Path


def read_classes() -> dict[str, list[str]]:
    """The modifiers of each class."""
    lists = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {
        label: [entry.replace("_", " ") for entry in text.split()]
        for label, text in lists.items()
    }
