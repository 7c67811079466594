"""The Jinja2 extension: the filters `order`, `realize` and `reorder`, and `Phrase`."""

from realizer_order.errors import require
from realizer_order.slots import Phrase

require("jinja2", extra="jinja")

from jinja2 import Environment  # noqa: E402
from jinja2.ext import Extension  # noqa: E402

from realizer_order.jinja.filters import order, realize, reorder  # noqa: E402

__all__ = ["OrderExtension"]


class OrderExtension(Extension):
    """Set `environment.orderer` to choose a language, backend, model or house rules."""

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        environment.extend(orderer=None)
        environment.filters |= {"order": order, "realize": realize, "reorder": reorder}
        environment.globals.setdefault("Phrase", Phrase)
