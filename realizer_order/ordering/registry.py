"""Finds plugins, and the backends and languages that they add."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from realizer_order.backend import Backend, Judge
from realizer_order.errors import InputError, ModelError, PluginError
from realizer_order.hookspecs import PROJECT, hookimpl
from realizer_order.kit import PlainLanguage
from realizer_order.language import Language
from realizer_order.model import Model, ModelSource, read_model
from realizer_order.ordering.hooks import Hooks

_LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(?:[-_][A-Za-z0-9]+)*")


class _Installed:
    """What the installed plugins add, as one plugin that the user's own come after.

    One broken package must not stop those who do not use it: its fault is kept, and
    told when a name is not found.
    """

    def __init__(self) -> None:
        self.plugins: dict[str, object] = {}
        self.faults: dict[str, str] = {}
        self._backends: list[Backend] = []
        self._languages: list[Language] = []
        for entry in _installed():
            try:
                plugin = entry.load()
                hooks = Hooks({entry.name: plugin})
                backends = hooks.offers("order_backends", Backend)
                self._languages += hooks.offers("order_languages", Language)
            except Exception as error:
                fault = f"the installed plugin {entry.name!r} failed to load: {error}"
                self.faults[entry.name] = fault
            else:
                self._backends += backends
                self.plugins[entry.name] = plugin

    @hookimpl
    def order_backends(self) -> list[Backend]:
        return self._backends

    @hookimpl
    def order_languages(self) -> list[Language]:
        return self._languages


class Registry:
    """The installed plugins and the user's own.

    `chosen` holds those that the user passed or named, by name. Installing a package
    only adds: only a chosen plugin can take over a name that is in use.
    """

    def __init__(self, plugins: Iterable[object] = ()) -> None:
        if isinstance(plugins, str) or not isinstance(plugins, Iterable):
            raise InputError("plugins must be a list")
        self.plugins = tuple(plugins)
        self._installed = _Installed()
        self.chosen: dict[str, object] = {}
        for plugin in self.plugins:
            self._choose(plugin)
        hooks = Hooks({"(installed)": self._installed} | self.chosen)
        self._backends: list[Backend] = hooks.offers("order_backends", Backend)
        self.languages: dict[str, Language] = {}
        for language in hooks.offers("order_languages", Language):
            self.languages.setdefault(language.name, language)

    def language(self, name: str, *, plain: bool = False) -> Language:
        """The language of this name.

        With `plain`, one that has no plugin will do: the caller has a model for it, or
        is about to learn one.
        """
        if isinstance(name, str) and name in self.languages:
            return self.languages[name]
        if plain and isinstance(name, str) and _LANGUAGE_CODE.fullmatch(name):
            for backend in self._backends:
                if backend.train and backend.places_head and not backend.langs:
                    return PlainLanguage(name, backend.name)
        error = self._unknown("language", name, self.languages)
        raise InputError(f"{error}; or give its code, and a model trained for it")

    def backends(self, language: Language) -> dict[str, Backend]:
        """Those that order it, by name. Each language has names of its own."""
        fitting: dict[str, Backend] = {}
        for backend in self._backends:
            if not backend.langs or language.name in backend.langs:
                shipped = language.models.get(backend.name, backend.shipped)
                fitting.setdefault(backend.name, replace(backend, shipped=shipped))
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
                    f"the model is for the language {saved.lang!r}, "
                    f"not {language.name!r}: set lang too"
                )
            name = saved.backend if name is None else name
        name = language.default_backend if name is None else name
        fitting = self.backends(language)
        if all(name != backend.name for backend in self._backends):
            raise self._unknown("backend", name, fitting)
        if name not in fitting:
            raise InputError(
                f"the backend {name!r} does not order {language.name!r}: "
                f"choose from {', '.join(fitting)}"
            )
        return fitting[name]

    def judge(self, language: Language, model: bool | str | os.PathLike[str]) -> Judge:
        """A judge from the first backend that has one. True asks for its default."""
        if not isinstance(model, bool | str | os.PathLike):
            given = type(model).__name__
            raise InputError(f"judge must be True, a name or a folder, not {given}")
        for backend in self.backends(language).values():
            if backend.load_judge:
                name = None if isinstance(model, bool) else model
                return backend.load_judge(language.name, name)
        raise InputError(f"no installed plugin has a judge for {language.name!r}")

    def _choose(self, plugin: object) -> None:
        installed = self._installed
        if isinstance(plugin, str):
            if plugin in installed.faults:
                raise PluginError(installed.faults[plugin])
            if plugin not in installed.plugins:
                raise self._unknown("plugin", plugin, installed.plugins)
            plugin = installed.plugins[plugin]
        name = getattr(plugin, "__name__", type(plugin).__name__)
        if isinstance(plugin, type):
            raise PluginError(
                f"the plugin {name} is a class: pass an instance, {name}()"
            )
        known = installed.plugins | self.chosen
        # House rules go by the name "rules".
        while name in known or name == "rules":
            name += "'"
        name = next((key for key, other in known.items() if other is plugin), name)
        self.chosen[name] = plugin

    def _unknown(self, kind: str, name: object, known: Iterable[str]) -> InputError:
        message = f"unknown {kind} {name!r}: choose from {', '.join(sorted(known))}"
        return InputError("; ".join([message, *self._installed.faults.values()]))


@cache
def _installed() -> list[EntryPoint]:
    """This distribution's own plugins first, then the others by name."""
    entries = entry_points(group=PROJECT)
    return sorted(
        entries,
        key=lambda entry: (
            getattr(entry.dist, "name", None) != "realizer-order",
            entry.name,
        ),
    )
