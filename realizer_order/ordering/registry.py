"""Finds plugins, and the backends and languages that they add."""

import os
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any, TypeVar

import pluggy

from realizer_order.contracts import hookspecs
from realizer_order.contracts.backend import Backend
from realizer_order.contracts.language import Language
from realizer_order.errors import InputError, ModelError, PluginError
from realizer_order.kit.model import Model, ModelSource, read_model

Named = TypeVar("Named", Backend, Language)


class Registry:
    """The installed plugins and the user's own.

    `chosen` holds those that the user passed or named, by name.
    """

    def __init__(self, plugins: Iterable[object] = ()) -> None:
        if isinstance(plugins, str) or not isinstance(plugins, Iterable):
            raise InputError("plugins must be a list")
        self.plugins = tuple(plugins)
        self._manager = plugin_manager()
        # One broken package must not stop those who do not use it: its fault is told
        # when a name is not found.
        self._faults: dict[str, str] = {}
        self._backends: list[Backend] = []
        self.languages: dict[str, Language] = {}
        self.chosen: dict[str, object] = {}
        for entry in _installed():
            try:
                self._register(entry.load(), entry.name)
                self._adopt(entry.name, replace=False)
            except Exception as error:
                self._faults[entry.name] = (
                    f"the installed plugin {entry.name!r} failed to load: {error}"
                )
        for plugin in self.plugins:
            self._choose(plugin)

    def language(self, name: str) -> Language:
        if not isinstance(name, str) or name not in self.languages:
            raise self._unknown("language", name, self.languages)
        return self.languages[name]

    def backends(self, language: Language) -> dict[str, Backend]:
        """Those that order it, by name. Each language has names of its own."""
        fitting: dict[str, Backend] = {}
        for backend in self._backends:
            if not backend.langs or language.name in backend.langs:
                fitting.setdefault(backend.name, backend)
        return fitting

    def backend(
        self, name: str | None, language: Language, model: ModelSource | None = None
    ) -> Backend:
        """With no name, the model's backend, else the language's default."""
        if not isinstance(model, str | os.PathLike | Model | None):
            raise InputError(f"model must be a path, not {type(model).__name__}")
        # A backend that cannot be trained may take `model` for something else, such as
        # a name on a model hub.
        if model is not None and (name is None or self.backend(name, language).train):
            saved = read_model(model)
            if saved.lang != language.name:
                raise ModelError(
                    f"the model is for the language {saved.lang!r}, not {language.name!r}: set lang too"
                )
            name = saved.backend if name is None else name
        name, fitting = (
            language.default_backend if name is None else name,
            self.backends(language),
        )
        if all(name != backend.name for backend in self._backends):
            raise self._unknown("backend", name, fitting)
        if name not in fitting:
            raise InputError(
                f"the backend {name!r} does not order {language.name!r}: choose from {', '.join(fitting)}"
            )
        return fitting[name]

    def _choose(self, plugin: object) -> None:
        if isinstance(plugin, str):
            if plugin in self._faults:
                raise PluginError(self._faults[plugin])
            if not self._manager.has_plugin(plugin):
                raise self._unknown(
                    "plugin", plugin, [entry.name for entry in _installed()]
                )
            self.chosen[plugin] = self._manager.get_plugin(plugin)
            self._adopt(plugin, replace=True)
            return
        name = self._manager.get_name(plugin)
        if name is None:
            name = getattr(plugin, "__name__", type(plugin).__name__)
            if isinstance(plugin, type):
                raise PluginError(
                    f"the plugin {name} is a class: pass an instance, {name}()"
                )
            while (
                self._manager.has_plugin(name) or name == "rules"
            ):  # the name that house rules go by
                name += "'"
            self._register(plugin, name)
            if not self._manager.get_hookcallers(plugin):
                raise PluginError(
                    f"the plugin {name} has no hook: mark its methods with @hookimpl"
                )
        self.chosen[name] = plugin
        self._adopt(name, replace=True)

    def _register(self, plugin: object, name: str) -> None:
        try:
            self._manager.register(plugin, name)
            self._manager.check_pending()
        except pluggy.PluginValidationError as error:
            self._manager.unregister(plugin, name)
            raise PluginError(
                f"the plugin {name} does not fit the hooks: {error}"
            ) from error

    def _adopt(self, name: str, *, replace: bool) -> None:
        """Installing a package only adds: a name that is taken goes to another plugin
        only if the user chose that."""
        backends = list(self._offered("order_backends", Backend, name))
        languages = {
            language.name: language
            for language in self._offered("order_languages", Language, name)
        }
        self._backends = (
            backends + self._backends if replace else self._backends + backends
        )
        self.languages |= languages if replace else languages | self.languages

    def _offered(self, hook: str, kind: type[Named], name: str) -> Iterator[Named]:
        for implementation in getattr(self._manager.hook, hook).get_hookimpls():
            if implementation.plugin_name == name:
                try:
                    answer: Any = implementation.function() or ()
                    items = list(answer) if isinstance(answer, Iterable) else [None]
                except Exception as error:
                    raise PluginError(
                        f"the plugin {name} failed in {hook}: {error!r}"
                    ) from error
                for item in items:
                    if not isinstance(item, kind):
                        raise PluginError(
                            f"the plugin {name} must return a list of {kind.__name__} from {hook}"
                        )
                    yield item

    def _unknown(self, kind: str, name: object, known: Iterable[str]) -> InputError:
        return InputError(
            "; ".join(
                [
                    f"unknown {kind} {name!r}: choose from {', '.join(sorted(known))}",
                    *self._faults.values(),
                ]
            )
        )


def plugin_manager() -> pluggy.PluginManager:
    manager = pluggy.PluginManager(hookspecs.PROJECT)
    manager.add_hookspecs(hookspecs)
    return manager


@cache
def _installed() -> list[EntryPoint]:
    """This distribution's own plugins first, then the others by name."""
    entries = entry_points(group=hookspecs.PROJECT)
    return sorted(
        entries,
        key=lambda entry: (
            getattr(entry.dist, "name", None) != "realizer-order",
            entry.name,
        ),
    )
