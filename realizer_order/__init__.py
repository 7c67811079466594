"""Puts a text generator's modifiers in natural order."""

from importlib import import_module
from typing import TYPE_CHECKING

from realizer_order.errors import (
    InputError,
    MissingExtraError,
    ModelError,
    PluginError,
    RealizerOrderError,
    RulesError,
)
from realizer_order.functions import compute_order, order, realize, reorder
from realizer_order.hookspecs import hookimpl
from realizer_order.orderer import Orderer
from realizer_order.results import Edit, Explanation, Ordering, PairDecision
from realizer_order.slots import Phrase

__all__ = [
    "Edit",
    "Evaluation",
    "Explanation",
    "InputError",
    "MissingExtraError",
    "ModelError",
    "Orderer",
    "Ordering",
    "PairDecision",
    "Phrase",
    "PluginError",
    "RealizerOrderError",
    "RulesError",
    "compute_order",
    "evaluate",
    "hookimpl",
    "order",
    "realize",
    "reorder",
    "train",
]

# Those who only order should not wait for these to be imported.
if TYPE_CHECKING:
    from realizer_order.evaluation.report import Evaluation
    from realizer_order.evaluation.run import evaluate
    from realizer_order.training.run import train
else:
    _LAZY = {
        "Evaluation": "evaluation.report",
        "evaluate": "evaluation.run",
        "train": "training.run",
    }

    def __getattr__(name):
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)

    def __dir__():
        return sorted({*globals(), *_LAZY})
