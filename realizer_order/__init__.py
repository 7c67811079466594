"""Puts a text generator's modifiers in natural order."""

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

__all__ = [
    "Edit",
    "Explanation",
    "InputError",
    "MissingExtraError",
    "ModelError",
    "Orderer",
    "Ordering",
    "PairDecision",
    "PluginError",
    "RealizerOrderError",
    "RulesError",
    "compute_order",
    "hookimpl",
    "order",
    "realize",
    "reorder",
]
