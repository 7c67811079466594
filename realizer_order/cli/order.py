"""The command `order`, and the options that it shares with `explain`."""

import json
import re
import sys
from dataclasses import dataclass
from typing import Annotated, Any

from typer import Argument, Option

from realizer_order import jsonl
from realizer_order.cli import options
from realizer_order.errors import InputError
from realizer_order.model import language_for
from realizer_order.orderer import Orderer
from realizer_order.slots import Phrase

_INDEX = re.compile(r"\s*[-+]?[0-9]{1,9}\s*")


@dataclass
class PhraseOptions:
    """A phrase, and how to word it."""

    modifiers: Annotated[
        list[str] | None, Argument(help='Quote a unit of several words: "dark blue".')
    ] = None
    head: Annotated[str | None, Option(help="The word that they modify.")] = None
    attributes: Annotated[
        list[str] | None,
        Option("--attribute", "-a", help="KIND=VALUE, such as colour=red. Repeatable."),
    ] = None
    tree: Annotated[
        str | None, Option(help="A list, a record or a whole phrase, as JSON.")
    ] = None
    determiner: options.Determiner = None
    separator: Annotated[str | None, Option(help="What goes between them.")] = None
    style: Annotated[str | None, Option(help="prose or title.")] = None
    max_length: Annotated[
        int | None, Option(help="Leave attributes out, to fit so many characters.")
    ] = None
    context: Annotated[str | None, Option(help="The text that came before.")] = None
    pinned: Annotated[
        list[str] | None,
        Option(help="The index, from 0, or kind of one that stays put. Repeatable."),
    ] = None

    def phrase(self) -> Phrase:
        """What to order, from whichever of the three forms was given."""
        if sum(map(bool, [self.modifiers, self.attributes, self.tree is not None])) > 1:
            raise InputError(
                "give the modifiers in one way: as words, --attribute or --tree"
            )
        record: dict[str, list[str]] = {}
        for attribute in self.attributes or ():
            kind, equals, text = attribute.partition("=")
            if not equals:
                raise InputError(f"--attribute takes KIND=VALUE, not {attribute!r}")
            record.setdefault(kind.strip(), []).append(text.strip())
        if self.tree is None:
            return Phrase(self.head, record or self.modifiers or [])
        try:
            tree = json.loads(self.tree)
        except (ValueError, RecursionError) as error:
            raise InputError(f"--tree is not JSON: {error}") from error
        tree = tree if jsonl.is_phrase(tree) else {"modifiers": tree}
        if self.head and tree.get("head"):
            raise InputError("the tree has its own head: leave --head out")
        return jsonl.read_phrase(tree | {"head": self.head or tree.get("head")})

    def ordering(self) -> dict[str, Any]:
        """The keywords that `Orderer.explain` and `Orderer.realize` both take."""
        pins = [int(pin) if _INDEX.fullmatch(pin) else pin for pin in self.pinned or ()]
        return {"style": self.style, "context": self.context, "pinned": pins}

    def wording(self) -> dict[str, Any]:
        """All the keywords of `Orderer.realize`."""
        words = {"determiner": self.determiner, "separator": self.separator}
        return self.ordering() | words | {"max_length": self.max_length}


@dataclass
class OrdererOptions:
    """The arguments of `Orderer`."""

    lang: options.Lang = None
    backend: options.Backend = None
    model: options.Model = None
    rules: options.Rules = None

    def orderer(self, judge: bool | str = False) -> Orderer:
        """The one that they describe."""
        lang = language_for(self.lang, self.model)
        return Orderer(lang, self.backend, self.model, self.rules, judge=judge)


@options.sharing(PhraseOptions, OrdererOptions)
def order(
    given: PhraseOptions,
    chosen: OrdererOptions,
    min_confidence: Annotated[
        float, Option(help="Change the order only if this sure.")
    ] = 0.0,
    serve: Annotated[
        bool, Option("--jsonl", help="Answer a JSON request on each line of input.")
    ] = False,
    judge: options.Judge = None,
    judge_model: options.JudgeModel = None,
) -> None:
    """Print a phrase with its modifiers in order."""
    if not serve and (judge or judge_model):
        raise InputError(
            "a judge bears on text alone: use it with --jsonl, check or fix"
        )
    if not serve:
        phrase, orderer = given.phrase(), chosen.orderer()
        print(orderer.realize(phrase, min_confidence=min_confidence, **given.wording()))
    elif min_confidence or given != PhraseOptions():
        raise InputError(
            "with --jsonl, the modifiers and their options "
            "come from each line of standard input"
        )
    else:
        orderer = chosen.orderer(judge is not False and (judge_model or bool(judge)))
        for answer in jsonl.answers(sys.stdin.buffer, orderer, chosen.rules):
            print(answer, flush=True)
