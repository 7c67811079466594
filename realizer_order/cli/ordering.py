"""The commands on modifiers: `order`, `explain` and `backends`."""

import json
import re
import sys
from typing import Annotated, Any

import typer

from realizer_order.cli import jsonl, options, phrases
from realizer_order.cli.explanation import explanation_lines
from realizer_order.errors import InputError
from realizer_order.orderer import Orderer
from realizer_order.ordering.registry import Registry
from realizer_order.slots import Phrase

_INDEX = re.compile(r"\s*[-+]?[0-9]{1,9}\s*")

Modifiers = Annotated[
    list[str] | None, typer.Argument(help='Quote a unit of several words: "dark blue".')
]
Head = Annotated[str | None, typer.Option("--head", help="The word that they modify.")]
Context = Annotated[
    str | None, typer.Option("--context", help="The text that came before.")
]
Attributes = Annotated[
    list[str] | None,
    typer.Option(
        "--attribute",
        "-a",
        metavar="KIND=VALUE",
        help="A modifier with its kind, such as colour=red. Repeatable.",
    ),
]
Tree = Annotated[
    str | None,
    typer.Option(
        "--tree", metavar="JSON", help="A list, a record or a whole phrase, as JSON."
    ),
]
Determiner = Annotated[
    str | None, typer.Option("--determiner", help="A word to put in front, such as a.")
]
Separator = Annotated[
    str | None, typer.Option("--separator", help="What goes between the modifiers.")
]
Style = Annotated[str | None, typer.Option("--style", help="prose or title.")]
Pinned = Annotated[
    list[str] | None,
    typer.Option(
        "--pinned",
        help="The index, from 0, or the kind of a modifier that stays put. Repeatable.",
    ),
]


def order(
    modifiers: Modifiers = None,
    head: Head = None,
    attributes: Attributes = None,
    tree: Tree = None,
    determiner: Determiner = None,
    separator: Separator = None,
    style: Style = None,
    context: Context = None,
    pinned: Pinned = None,
    min_confidence: Annotated[
        float,
        typer.Option("--min-confidence", help="Change the order only if this sure."),
    ] = 0.0,
    stream: Annotated[
        bool,
        typer.Option("--jsonl", help="Answer a JSON request on each line of input."),
    ] = False,
    lang: options.Lang = "en",
    backend: options.Backend = None,
    model: options.Model = None,
    rules: options.Rules = None,
) -> None:
    """Print a phrase with its modifiers in order."""
    if stream:
        inputs = [modifiers, head, attributes, tree, context, pinned, min_confidence]
        if any([*inputs, determiner, style, separator is not None]):
            raise InputError(
                "with --jsonl, the modifiers and their options "
                "come from each line of standard input"
            )
        orderer = Orderer(lang, backend, model, rules)
        for answer in jsonl.answers(sys.stdin.buffer, orderer, rules):
            print(answer, flush=True)
        return
    text = Orderer(lang, backend, model, rules).realize(
        _phrase(modifiers, attributes, tree, head),
        determiner=determiner,
        separator=separator,
        style=style,
        context=context,
        pinned=_pins(pinned),
        min_confidence=min_confidence,
    )
    print(text)


def explain(
    modifiers: Modifiers = None,
    head: Head = None,
    attributes: Attributes = None,
    tree: Tree = None,
    determiner: Determiner = None,
    separator: Separator = None,
    style: Style = None,
    context: Context = None,
    pinned: Pinned = None,
    lang: options.Lang = "en",
    backend: options.Backend = None,
    model: options.Model = None,
    rules: options.Rules = None,
) -> None:
    """Print the order, and who decided each pair and why."""
    phrase = _phrase(modifiers, attributes, tree, head)
    orderer = Orderer(lang, backend, model, rules)
    given: dict[str, Any] = {"context": context, "pinned": _pins(pinned)}
    lines = list(explanation_lines(orderer, phrase, given))
    if determiner or phrase.determiner or style or separator is not None:
        text = orderer.realize(
            phrase, determiner=determiner, separator=separator, style=style, **given
        )
        lines.append(f"phrase: {text}")
    print(*lines, sep="\n")


def backends(
    lang: Annotated[
        str | None, typer.Option("--lang", help="Only this language's.")
    ] = None,
) -> None:
    """List the installed backends of each language."""
    registry = Registry()
    languages = (
        registry.languages.values() if lang is None else [registry.language(lang)]
    )
    rows = [
        (
            language.name,
            name + (" (default)" if name == language.default_backend else ""),
            backend.summary,
        )
        for language in languages
        for name, backend in registry.backends(language).items()
    ]
    width = max((len(name) for _, name, _ in rows), default=0)
    for code, name, summary in rows:
        print(f"{code}  {name:{width}}  {summary}".rstrip())


def _phrase(
    words: list[str] | None,
    attributes: list[str] | None,
    tree: str | None,
    head: str | None,
) -> Phrase:
    """What to order, from whichever of the three forms was given."""
    if sum(map(bool, [words, attributes, tree is not None])) > 1:
        raise InputError(
            "give the modifiers in one way: as words, --attribute or --tree"
        )
    if tree is None:
        return Phrase(head, _record(attributes) if attributes else words or [])
    try:
        value = json.loads(tree)
    except (ValueError, RecursionError) as error:
        raise InputError(f"--tree is not JSON: {error}") from error
    if not phrases.is_phrase(value):
        return Phrase(head, phrases.read_modifiers(value))
    if head and value.get("head"):
        raise InputError("the tree has its own head: leave --head out")
    return phrases.read_phrase(value | {"head": head or value.get("head")})


def _record(attributes: list[str]) -> dict[str, list[str]]:
    record: dict[str, list[str]] = {}
    for attribute in attributes:
        kind, equals, value = attribute.partition("=")
        if not equals:
            raise InputError(f"--attribute takes KIND=VALUE, not {attribute!r}")
        record.setdefault(kind.strip(), []).append(value.strip())
    return record


def _pins(pinned: list[str] | None) -> list[int | str]:
    return [int(pin) if _INDEX.fullmatch(pin) else pin for pin in pinned or ()]
