"""Sample sentences, and a language so quick that thousands of texts can be tried.

It knows two faults: "wooden old", and 太郎は after a phrase that ends in を.
"""

import re

from realizer_order import Orderer, hookimpl
from realizer_order.plugin import (
    Backend,
    Group,
    Language,
    PairScores,
    Passage,
    Request,
)

WRONG, RIGHT = "She bought a wooden old table.", "She bought an old wooden table."

_END = re.compile(r"""[.!?]["'”’)]*\s+(?=\S)|。[」』]*(?=[^」』\s])|\n\s*\n\s*(?=\S)""")


def filled(template, prose):
    """GOOD is a place for prose, and KEEP one that must stay as it is."""
    return template.replace("GOOD", prose).replace("KEEP", WRONG)


class Swapping(Language):
    name = "swapping"
    default_backend = "swap"
    fault = re.compile(r"\b(wooden)\s(old)\b|(?<=今日)([^\n。を]+を)(太郎は)")
    quotation_marks = (('"', '"'), ("“", "”"), ("‘", "’"), ("'", "'"), ("「", "」"))

    def read(self, text, doc=None):
        for fault in self.fault.finditer(text):
            first, second = filter(None, fault.groups())
            length = len(fault[0])
            spans = (0, len(first)), (length - len(second), length)
            group = Group(request=Request((first, second)), spans=spans)
            yield Passage(start=fault.start(), text=fault[0], groups=[group])

    def sentence_ends(self, text):
        return (end.end() for end in _END.finditer(text))


class Swap:
    def score(self, requests):
        return [PairScores([0.001]) for _ in requests]

    @hookimpl
    def order_languages(self):
        return [self.language]

    @hookimpl
    def order_backends(self):
        return [Backend(name="swap", langs=("swapping",), load=lambda *_: self)]


def swapper(language=None):
    plugin = Swap()
    plugin.language = language or Swapping()
    return Orderer("swapping", plugins=[plugin])
