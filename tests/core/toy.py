"""A toy language and backends, so that the core is tested without any real plugin.

In a text, `<b a (<d c>)>` is a group of three modifiers, the last of which holds a
group of its own.
"""

import random
import re
from itertools import combinations, permutations

from realizer_order import InputError, Orderer, hookimpl
from realizer_order.plugin import (
    Backend,
    Group,
    Language,
    OrderScores,
    PairScores,
    Passage,
    Request,
    open_model,
)


class Toy(Language):
    name = "toy"
    default_backend = "alphabet"
    min_confidence = 0.8
    quotation_marks = (('"', '"'), ("“", "”"), ("'", "'"), ("「", "」"))

    def check(self, request):
        if any("ж" in modifier for modifier in request.modifiers):
            raise InputError("foreign script")

    def read(self, text, doc=None):
        for line in re.finditer(".+", text):
            if groups := list(self.groups(line[0])):
                yield Passage(start=line.start(), text=line[0], groups=groups)

    def groups(self, line):
        opened = []
        for match in re.finditer(r"[<>()]|\w+", line):
            if match[0] in "<(":
                opened.append((match.start(), []))
            elif opened and match[0] in ">)":
                start, spans = opened.pop()
                if match[0] == ")" and opened:
                    opened[-1][1].append((start, match.end()))
                elif match[0] == ">" and len(spans) > 1:
                    yield self.group(
                        Request(tuple(line[a:b] for a, b in spans)), tuple(spans)
                    )
            elif opened:
                opened[-1][1].append(match.span())

    def group(self, request, spans):
        return Group(request=request, spans=spans)


class Pairs:
    def __init__(self, probability, tentative=False):
        self.probability, self.tentative = probability, tentative

    def score(self, requests):
        rows = [
            [self.probability(a, b) for a, b in combinations(request.modifiers, 2)]
            for request in requests
        ]
        return [
            PairScores(row, range(len(row)) if self.tentative else ()) for row in rows
        ]


class Whole:
    """Scores whole orders, with many ties."""

    def score(self, requests):
        def scores(words):
            orders = permutations(range(len(words)))
            return {
                order: -random.Random(str([words[i] for i in order])).randrange(3)
                for order in orders
            }

        return [OrderScores(scores(request.modifiers)) for request in requests]


def alphabet(a, b, sureness=0.9):
    return 0.5 if a == b else sureness if a.lower() < b.lower() else 1 - sureness


def chaos(a, b):
    """Fixed for each pair of words, and full of cycles and ties."""
    return alphabet(
        a,
        b,
        random.Random(str(sorted([a, b]))).choice([0.5, 0.5, 0.5, 0.1, 0.3, 0.7, 0.9]),
    )


def load_stored(lang, source):
    def build(model):
        sureness = float(model.arrays["sureness"][0])
        return Pairs(lambda a, b: alphabet(a, b, sureness))

    return open_model(source, build, backend="stored", version=1)


class ToyPlugin:
    def __init__(self, language=None, **scorers):
        self.language, self.scorers = language or Toy(), scorers

    @hookimpl
    def order_languages(self):
        return [self.language]

    @hookimpl
    def order_backends(self):
        scorers = self.scorers | {
            "alphabet": Pairs(alphabet),
            "guess": Pairs(alphabet, tentative=True),
            "chaos": Pairs(chaos),
            "silent": Pairs(lambda a, b: 0.5),
            "whole": Whole(),
        }
        loaders = {
            name: lambda lang, model, scorer=scorer: scorer
            for name, scorer in scorers.items()
        }
        return [
            Backend(name=n, langs=("toy",), load=load)
            for n, load in (loaders | {"stored": load_stored}).items()
        ]


def toy(backend=None, *plugins, language=None, **options):
    return Orderer("toy", backend, plugins=[ToyPlugin(language), *plugins], **options)
