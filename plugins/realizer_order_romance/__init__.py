"""French, Spanish and Portuguese. What sets them apart is in their TOML files."""

from realizer_order.plugin import Language, hookimpl
from realizer_order_romance.language import Romance


@hookimpl
def order_languages() -> list[Language]:
    """All three are ordered by the backend `universal`, each with its own model."""
    return [Romance("fr"), Romance("es"), Romance("pt")]
