"""Finds plugins, and the backends and languages that they add."""

import os
from collections.abc import Callable, Iterable
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from itertools import chain
from typing import Any, TypeVar

import pluggy

from realizer_order import hookspecs
from realizer_order.backend import Backend
from realizer_order.errors import InputError, ModelError, PluginError
from realizer_order.language import Language
from realizer_order.model import Model, ModelSource, read_model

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
        """The language of this name."""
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
            # House rules go by the name "rules".
            while self._manager.has_plugin(name) or name == "rules":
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
        """Take a plugin's backends and languages.

        Installing a package only adds. Only a plugin that the user chose may `replace`
        what has a name already.
        """
        backends = self._merged("order_backends", self._backends, name, replace)
        known = list(self.languages.values())
        languages = self._merged("order_languages", known, name, replace)
        self._backends, self.languages = backends, {}
        for language in languages:
            self.languages.setdefault(language.name, language)

    def _merged(
        self, hook: str, known: list[Named], name: str, replace: bool
    ) -> list[Named]:
        """`known` with what this plugin offers. Of namesakes, the first holds."""
        for implementation in getattr(self._manager.hook, hook).get_hookimpls():
            if implementation.plugin_name != name:
                continue
            offered = _offered(implementation, hook, known)
            if not replace:
                known = known + offered
            else:
                known = offered if wraps(implementation) else offered + known
        return known

    def _unknown(self, kind: str, name: object, known: Iterable[str]) -> InputError:
        message = f"unknown {kind} {name!r}: choose from {', '.join(sorted(known))}"
        return InputError("; ".join([message, *self._faults.values()]))


def _offered(implementation: pluggy.HookImpl, hook: str, known: list[Any]) -> list[Any]:
    """A hook's answer. A wrapper is shown all that is `known`, and gives it back."""
    name = implementation.plugin_name
    try:
        if wraps(implementation):
            manager = plugin_manager()
            manager.register(as_plugin(hook, hookspecs.hookimpl(lambda: list(known))))
            manager.register(as_plugin(hook, implementation.function))
            answers = list(getattr(manager.hook, hook)())
        else:
            answers = [implementation.function() or ()]
        lists = (
            answer if isinstance(answer, Iterable) else [None] for answer in answers
        )
        items = list(chain.from_iterable(lists))
    except Exception as error:
        raise PluginError(f"the plugin {name} failed in {hook}: {error!r}") from error
    kind = Backend if hook == "order_backends" else Language
    if not all(isinstance(item, kind) for item in items):
        raise PluginError(
            f"the plugin {name} must return a list of {kind.__name__} from {hook}"
        )
    return items


def wraps(implementation: pluggy.HookImpl) -> bool:
    """Whether it is a wrapper, of pluggy's new style or its old one."""
    return implementation.wrapper or implementation.hookwrapper


def as_plugin(hook: str, function: Callable[..., object]) -> object:
    """A plugin whose one hook is a function that is already marked."""
    return type("Plugin", (), {hook: staticmethod(function)})()


def plugin_manager() -> pluggy.PluginManager:
    """A manager that knows our hooks, and no plugin yet."""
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
