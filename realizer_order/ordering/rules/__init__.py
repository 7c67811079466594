"""House rules: a TOML file, as a plugin on `order_constraints` and `order_sides`."""

from realizer_order.ordering.rules.house import Rules, load_rules
from realizer_order.ordering.rules.source import RulesSource

__all__ = ["Rules", "RulesSource", "load_rules"]
