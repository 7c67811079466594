"""Finds plugins, and the backends and languages that they add."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any, TypeVar

import pluggy

from realizer_order import hookspecs
from realizer_order.backend import Backend
from realizer_order.errors import InputError, PluginError
from realizer_order.language import Language

Named = TypeVar("Named", Backend, Language)


class Catalogue:
    """The installed plugins and the user's own. `chosen` holds those that the user passed or named, by name."""

    def __init__(self, plugins: Iterable[object] = ()) -> None:
        self._manager = plugin_manager()
        # One broken package must not stop those who do not use it: its fault is told when a name is not found.
        self._faults: dict[str, str] = {}
        self.backends: dict[str, Backend] = {}
        self.languages: dict[str, Language] = {}
        self.chosen: dict[str, object] = {}
        for entry in _installed():
            try:
                self._register(entry.load(), entry.name)
                self._adopt(entry.name, replace=False)
            except Exception as error:
                self._faults[entry.name] = f"the installed plugin {entry.name!r} failed to load: {error}"
        for plugin in plugins:
            self._choose(plugin)

    def language(self, name: str) -> Language:
        if not isinstance(name, str) or name not in self.languages:
            raise self._unknown("language", name, self.languages)
        return self.languages[name]

    def backend(self, name: str | None, language: Language) -> Backend:
        name = language.default_backend if name is None else name
        fitting = [key for key, backend in self.backends.items() if language.name in (backend.langs or [language.name])]
        if not isinstance(name, str) or name not in self.backends:
            raise self._unknown("backend", name, fitting)
        if name not in fitting:
            raise InputError(f"the backend {name!r} does not order {language.name!r}: choose from {', '.join(fitting)}")
        return self.backends[name]

    def _choose(self, plugin: object) -> None:
        if isinstance(plugin, str):
            if plugin in self._faults:
                raise PluginError(self._faults[plugin])
            if not self._manager.has_plugin(plugin):
                raise self._unknown("plugin", plugin, [entry.name for entry in _installed()])
            self.chosen[plugin] = self._manager.get_plugin(plugin)
            self._adopt(plugin, replace=True)
            return
        name = self._manager.get_name(plugin)
        if name is None:
            name = getattr(plugin, "__name__", type(plugin).__name__)
            if isinstance(plugin, type):
                raise PluginError(f"the plugin {name} is a class: pass an instance, {name}()")
            while self._manager.has_plugin(name) or name == "rules":  # the name that house rules go by
                name += "'"
            self._register(plugin, name)
            if not self._manager.get_hookcallers(plugin):
                raise PluginError(f"the plugin {name} has no hook: mark its methods with @hookimpl")
        self.chosen[name] = plugin
        self._adopt(name, replace=True)

    def _register(self, plugin: object, name: str) -> None:
        try:
            self._manager.register(plugin, name)
            self._manager.check_pending()
        except pluggy.PluginValidationError as error:
            self._manager.unregister(plugin, name)
            raise PluginError(f"the plugin {name} does not fit the hooks: {error}") from error

    def _adopt(self, name: str, *, replace: bool) -> None:
        """Installing a package only adds: a name that is taken goes to another plugin only if the user chose that."""
        backends = dict(self._offered("order_backends", Backend, name))
        languages = dict(self._offered("order_languages", Language, name))
        self.backends |= backends if replace else backends | self.backends
        self.languages |= languages if replace else languages | self.languages

    def _offered(self, hook: str, kind: type[Named], name: str) -> Iterator[tuple[str, Named]]:
        for implementation in getattr(self._manager.hook, hook).get_hookimpls():
            if implementation.plugin_name == name:
                try:
                    answer: Any = implementation.function() or ()
                    items = list(answer) if isinstance(answer, Iterable) else [None]
                except Exception as error:
                    raise PluginError(f"the plugin {name} failed in {hook}: {error!r}") from error
                for item in items:
                    if not isinstance(item, kind):
                        raise PluginError(f"the plugin {name} must return a list of {kind.__name__} from {hook}")
                    yield item.name, item

    def _unknown(self, kind: str, name: object, known: Iterable[str]) -> InputError:
        return InputError(
            "; ".join([f"unknown {kind} {name!r}: choose from {', '.join(sorted(known))}", *self._faults.values()])
        )


def plugin_manager() -> pluggy.PluginManager:
    manager = pluggy.PluginManager(hookspecs.PROJECT)
    manager.add_hookspecs(hookspecs)
    return manager


@cache
def _installed() -> list[EntryPoint]:
    """This distribution's own plugins first, then the others by name."""
    entries = entry_points(group=hookspecs.PROJECT)
    return sorted(entries, key=lambda entry: (getattr(entry.dist, "name", None) != "realizer-order", entry.name))
