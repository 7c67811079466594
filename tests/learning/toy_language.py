"""A language and a backend that are small enough to see through.

Worker processes import this by name.
"""

import os
import re
import signal
from collections import Counter
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from realizer_order.plugin import (
    Backend,
    Example,
    Language,
    Model,
    PairScores,
    RecordError,
    hookimpl,
    open_model,
)


def step(name):
    """Log a step to the file $TOY_LOG, and kill the run $TOY_RUN when that makes
    $TOY_KILL_AT lines."""
    if log := os.environ.get("TOY_LOG"):
        with Path(log).open("a") as file:
            file.write(f"{name} {os.getpid()}\n")
        if len(Path(log).read_text().splitlines()) >= int(
            os.environ.get("TOY_KILL_AT", 10**9)
        ):
            os.kill(int(os.environ.get("TOY_RUN", os.getpid())), signal.SIGKILL)


class Toy(Language):
    """A phrase runs from "a" to a full stop or the end of the paragraph."""

    name = "toy"
    default_backend = "votes"

    def extract(self, texts):
        step("extract")
        for text in texts:
            for match in re.finditer(r"\b[Aa] ((?:\w+ )+)(\w+)(?:\.|$)", text):
                yield Example(tuple(match[1].split()), match[2])


def read_forms(text):
    for number, line in enumerate(text.split("\n"), 1):
        if "broken" in line:
            raise RecordError("a broken word", number)
    for sentence in text.strip().split("\n\n"):
        *modifiers, head = re.findall(r"^\d+\t(\w+)", sentence, re.MULTILINE)
        yield Example(tuple(modifiers), head, labels="tree")


class Treed(Toy):
    name = "treed"
    treebank_readers = {".conllu": read_forms}  # noqa: RUF012

    def extract_docs(self, docs):
        for doc in docs:
            yield Example(
                tuple(token.lower_ for token in doc if token.tag_ == "JJ"), doc[-1].text
            )


class Votes:
    def __init__(self, model):
        self.votes = Counter(model.meta["votes"])

    def score(self, requests):
        return [
            PairScores([self.share(*pair) for pair in combinations(r.modifiers, 2)])
            for r in requests
        ]

    def share(self, a, b):
        return (self.votes[f"{a}<{b}"] + 1) / (
            self.votes[f"{a}<{b}"] + self.votes[f"{b}<{a}"] + 2
        )


def learn(training):
    """The model's bytes depend on the order of the examples, as a real backend's do."""
    checkpoint = training.work / "votes.model"
    if not checkpoint.exists():
        votes = Counter(training.base.meta["votes"] if training.base else {})
        for example, count in training.examples.items():
            for a, b in combinations(example.modifiers, 2):
                votes[f"{a}<{b}"] += count
        Model(backend="votes", lang=training.lang, meta={"votes": votes}).save(
            checkpoint
        )
        step("learn")
    training.progress("learning [votes]", 1, 1)
    return Model.from_bytes(checkpoint.read_bytes())


VOTES = Backend(
    name="votes",
    load=lambda lang, model: open_model(model, Votes, backend="votes", version=1),
    train=learn,
)


class Plugin:
    def __init__(self, **changes):
        self.changes = changes

    @hookimpl
    def order_languages(self):
        return [Toy(), Treed()]

    @hookimpl
    def order_backends(self):
        return [replace(VOTES, **self.changes)]


INSTALLED = Plugin()
