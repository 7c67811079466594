"""The Jinja2 extension: `order`, `arrange`, `realize`, `reorder` and `Phrase`."""

from realizer_order.errors import require
from realizer_order.slots import Phrase

require("jinja2", extra="jinja")

from jinja2 import Environment  # noqa: E402
from jinja2.ext import Extension  # noqa: E402

from realizer_order.jinja.filters import FILTERS  # noqa: E402

__all__ = ["OrderExtension"]


class OrderExtension(Extension):
    """Set `environment.orderer` to choose a language, backend, model or house rules."""

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        environment.extend(orderer=None)
        environment.filters |= FILTERS
        environment.globals.setdefault("Phrase", Phrase)
