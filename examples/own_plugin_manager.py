"""A generator with its own plugin manager takes an `Orderer` as one more plugin."""

import pluggy

from realizer_order import Orderer

hookspec = pluggy.HookspecMarker("storyteller")


class Hooks:
    @hookspec(firstresult=True)
    def order_modifiers(
        self, modifiers: tuple[str, ...], head: str
    ) -> list[int] | None:
        """The indices of the modifiers in the order to say them, or None for no
        opinion."""


def describe(
    manager: pluggy.PluginManager, modifiers: tuple[str, ...], head: str
) -> str:
    indices = manager.hook.order_modifiers(modifiers=modifiers, head=head) or range(
        len(modifiers)
    )
    return " ".join([*(modifiers[index] for index in indices), head])


manager = pluggy.PluginManager("storyteller")
manager.add_hookspecs(Hooks)
print(describe(manager, ("wooden", "red", "big"), "box"))

manager.register(Orderer().as_plugin("storyteller"))
print(describe(manager, ("wooden", "red", "big"), "box"))
