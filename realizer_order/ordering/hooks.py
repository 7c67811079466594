"""Has pluggy call the hooks, and holds each plugin to account for its answers."""

import functools
from collections.abc import Callable, Iterable, Mapping
from types import SimpleNamespace
from typing import Any, NamedTuple

import pluggy

from realizer_order import hookspecs
from realizer_order.errors import PluginError, RealizerOrderError
from realizer_order.request import Request, is_index

#: Stands for a plugin's name where only a wrapper can be at fault.
_WRAPPER = "that wraps the hook"


class WithinSide(NamedTuple):
    """A constraint that holds only between modifiers on one side of the head."""

    before: int
    after: int


class _Answer(list[Any]):
    """A plugin's answer with the plugin's name, which pluggy does not tell."""

    plugin: str


class Hooks:
    """Some plugins, by name. The last is asked first."""

    def __init__(self, plugins: Mapping[str, object]) -> None:
        self._manager = manager = pluggy.PluginManager(hookspecs.PROJECT)
        manager.add_hookspecs(hookspecs)
        for name, plugin in plugins.items():
            marked = (
                key for key in dir(plugin) if manager.parse_hookimpl_opts(plugin, key)
            )
            hooks = {key: _signing(getattr(plugin, key), name, key) for key in marked}
            try:
                manager.register(type(name, (SimpleNamespace,), {})(**hooks), name)
                manager.check_pending()
            except pluggy.PluginValidationError as error:
                raise PluginError(
                    f"the plugin {name} does not fit the hooks: {error}"
                ) from error
            if not hooks:
                raise PluginError(
                    f"the plugin {name} has no hook: mark its methods with @hookimpl"
                )

    def has(self, hook: str) -> bool:
        """Whether any plugin implements it."""
        return bool(getattr(self._manager.hook, hook).get_hookimpls())

    def offers(self, hook: str, kind: type) -> list[Any]:
        """All that the plugins add by a hook such as `order_backends`."""
        found = []
        for plugin, answer in self._answers(hook):
            if not all(isinstance(item, kind) for item in answer):
                raise PluginError(
                    f"the plugin {plugin} must return a list of {kind.__name__} "
                    f"from {hook}"
                )
            found += answer
        return found

    def takeover(
        self, request: Request, lang: str
    ) -> tuple[tuple[int, ...], str] | None:
        """The order that a plugin dictates, and that plugin's name."""
        size, hook = len(request.modifiers), "order_modifiers"
        for plugin, order in self._answers(hook, lang=lang, **request._asdict()):
            if not _are_indices(order, size) or len(order) != size:
                wanted = f"it must give each index from 0 to {size - 1} once, or None"
                raise _wrong(plugin, hook, order, wanted)
            return tuple(map(int, order)), plugin
        return None

    def constraints(self, request: Request, lang: str) -> dict[tuple[int, int], str]:
        """Each (before, after) pair, and the plugin that asks for it."""
        size, hook = len(request.modifiers), "order_constraints"
        ruled: dict[tuple[int, int], str] = {}
        for plugin, pairs in self._answers(hook, lang=lang, **request._asdict()):
            for pair in pairs:
                if not _are_indices(pair, size) or len(pair) != 2:
                    wanted = f"a pair must hold two different indices below {size}"
                    raise _wrong(plugin, hook, pairs, wanted)
                plain = int(pair[0]), int(pair[1])
                ruled[pair if isinstance(pair, WithinSide) else plain] = plugin
        return ruled

    def sides(self, request: Request, lang: str) -> dict[int, tuple[bool, str]]:
        """Whether each ruled modifier precedes the head, and who says so."""
        size, hook = len(request.modifiers), "order_sides"
        ruled: dict[int, tuple[bool, str]] = {}
        for plugin, sides in self._answers(hook, lang=lang, **request._asdict()):
            if len(sides) != size or not all(s in (True, False, None) for s in sides):
                wanted = "it must give True, False or None for each modifier"
                raise _wrong(plugin, hook, sides, wanted)
            said = {
                at: (bool(s), plugin) for at, s in enumerate(sides) if s is not None
            }
            ruled = said | ruled
        return ruled

    def _answers(self, hook: str, **arguments: object) -> list[tuple[str, list[Any]]]:
        """Each plugin that answers, with its answer."""
        caller = getattr(self._manager.hook, hook)
        try:
            answers = caller(**arguments)
            if caller.spec.opts["firstresult"]:
                answers = [] if answers is None else [answers]
            return [(getattr(each, "plugin", _WRAPPER), [*each]) for each in answers]
        except RealizerOrderError:
            raise
        except Exception as error:
            raise _failure(_WRAPPER, hook, error) from error


def _signing(
    function: Callable[..., Any], plugin: str, hook: str
) -> Callable[..., Any]:
    """The same implementation, but its answers and its failures name its plugin."""
    options = getattr(function, f"{hookspecs.PROJECT}_impl")
    if options["wrapper"] or options["hookwrapper"]:
        return function

    @functools.wraps(function)
    def call(*args: object, **kwargs: object) -> _Answer | None:
        try:
            answer = function(*args, **kwargs)
            # A generator is run here, so that its failure is blamed on its plugin.
            signed = _Answer(answer) if isinstance(answer, Iterable) else None
        except RealizerOrderError:
            raise
        except Exception as error:
            raise _failure(plugin, hook, error) from error
        if signed is not None:
            signed.plugin = plugin
        elif answer is not None:
            raise _wrong(plugin, hook, answer, "it must give a list, or None")
        return signed

    return call


def _are_indices(items: Any, size: int) -> bool:
    """Whether these are different indices of a list of this size."""
    is_list = hasattr(items, "__getitem__") and isinstance(items, Iterable)
    valid = is_list and all(is_index(item, size) for item in items)
    return valid and len(set(items)) == len(items)


def _failure(plugin: str, hook: str, error: Exception) -> PluginError:
    return PluginError(f"the plugin {plugin} failed in {hook}: {error!r}")


def _wrong(plugin: str, hook: str, answer: object, wanted: str) -> PluginError:
    return PluginError(f"the plugin {plugin} answered {hook} with {answer!r}: {wanted}")
