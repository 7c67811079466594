"""Puts a text generator's modifiers in natural order."""

from importlib import import_module
from typing import TYPE_CHECKING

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
    "SideDecision",
    "arrange",
    "compute_order",
    "evaluate",
    "hookimpl",
    "order",
    "realize",
    "reorder",
    "train",
]

# A name is imported on first use. So those who only order do not wait for training, and
# the command can handle Ctrl-C before anything slow is imported.
if TYPE_CHECKING:
    from realizer_order.errors import (
        InputError,
        MissingExtraError,
        ModelError,
        PluginError,
        RealizerOrderError,
        RulesError,
    )
    from realizer_order.functions import arrange, compute_order, order, realize, reorder
    from realizer_order.hookspecs import hookimpl
    from realizer_order.learning.evaluation import evaluate
    from realizer_order.learning.report import Evaluation
    from realizer_order.learning.training import train
    from realizer_order.orderer import Orderer
    from realizer_order.results import (
        Edit,
        Explanation,
        Ordering,
        PairDecision,
        SideDecision,
    )
    from realizer_order.slots import Phrase
else:
    #: They are searched in this order, the quickest to import first.
    _MODULES = ["errors", "results", "slots", "hookspecs", "orderer", "functions"]
    _MODULES += ["learning.training", "learning.report", "learning.evaluation"]

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        modules = (import_module(f"{__name__}.{module}") for module in _MODULES)
        found = next(getattr(each, name) for each in modules if hasattr(each, name))
        return globals().setdefault(name, found)

    def __dir__():
        return sorted({*globals(), *__all__})
