"""The command `backends`."""

from typing import Annotated

from typer import Option

from realizer_order.ordering.registry import Registry


def backends(
    lang: Annotated[str | None, Option(help="Only this language's.")] = None,
) -> None:
    """List the installed backends of each language."""
    registry = Registry()
    rows = []
    for code in registry.languages if lang is None else [lang]:
        language = registry.language(code)
        for name, backend in registry.backends(language).items():
            mark = " (default)" if name == language.default_backend else ""
            rows.append((code, name + mark, backend.summary))
    width = max((len(name) for _, name, _ in rows), default=0)
    for code, name, summary in rows:
        print(f"{code}  {name:{width}}  {summary}".rstrip())
