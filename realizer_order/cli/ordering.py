"""The commands on lists of modifiers: `order`, `explain` and `backends`."""

import sys
from typing import Annotated

import typer

from realizer_order.cli import jsonl, options
from realizer_order.errors import InputError
from realizer_order.orderer import Orderer
from realizer_order.ordering.registry import Registry

Modifiers = Annotated[
    list[str] | None, typer.Argument(help='Quote a unit of several words: "dark blue".')
]
Head = Annotated[str | None, typer.Option("--head", help="The word that they modify.")]
Context = Annotated[
    str | None, typer.Option("--context", help="The text that came before.")
]
Pinned = Annotated[
    list[int] | None,
    typer.Option(
        "--pinned", help="The index, from 0, of a modifier that stays put. Repeatable."
    ),
]


def order(
    modifiers: Modifiers = None,
    head: Head = None,
    determiner: Annotated[
        str | None,
        typer.Option("--determiner", help="A word to put in front, such as a."),
    ] = None,
    context: Context = None,
    pinned: Pinned = None,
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
    if stream and (modifiers or head or determiner or context or pinned):
        raise InputError(
            "with --jsonl, the modifiers and their options come from each line of standard input"
        )
    orderer = Orderer(lang, backend, model, rules)
    if stream:
        for answer in jsonl.answers(sys.stdin.buffer, orderer, rules):
            print(answer, flush=True)
    else:
        print(
            orderer.realize(
                modifiers or [],
                head,
                determiner=determiner,
                context=context,
                pinned=pinned or (),
            )
        )


def explain(
    modifiers: Modifiers = None,
    head: Head = None,
    context: Context = None,
    pinned: Pinned = None,
    lang: options.Lang = "en",
    backend: options.Backend = None,
    model: options.Model = None,
    rules: options.Rules = None,
) -> None:
    """Print the order, and who decided each pair and why."""
    orderer = Orderer(lang, backend, model, rules)
    explanation = orderer.explain(
        modifiers or [], head, context=context, pinned=pinned or ()
    )
    best = explanation.ordering
    print(f"{' < '.join(best.modifiers)}  (probability {best.probability:.3f})")
    for pair in explanation.pairs:
        print(f"  {pair}")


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
