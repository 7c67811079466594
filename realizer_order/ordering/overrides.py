"""Calls the two hooks by which a user's plugins overrule the backend."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import pluggy

from realizer_order.errors import PluginError, RealizerOrderError
from realizer_order.hookspecs import hookimpl
from realizer_order.ordering.registry import as_plugin, plugin_manager, wraps
from realizer_order.request import Request, is_index

_TAKEOVER, _CONSTRAINTS = "order_modifiers", "order_constraints"
#: Stands for a plugin's name where only a wrapper can be at fault.
_WRAPPER = "that wraps the hook"


class _Answer(list[Any]):
    """A checked answer that remembers its plugin, which pluggy does not tell."""

    source: str


class Overrides:
    """The plugins that the user chose, each behind a check of its answers."""

    def __init__(self, plugins: Mapping[str, object], lang: str) -> None:
        self._lang = lang
        given, checked = plugin_manager(), plugin_manager()
        for name, plugin in plugins.items():
            given.register(plugin, name)
        for hook in (_TAKEOVER, _CONSTRAINTS):
            # pluggy lists them with tryfirst and trylast already applied, so
            # registering in turn keeps their order.
            for implementation in getattr(given.hook, hook).get_hookimpls():
                if wraps(implementation):
                    function = implementation.function
                else:
                    function = _checking(implementation, hook)
                checked.register(as_plugin(hook, function))
        self._hook = checked.hook
        self._takes_over = bool(checked.hook.order_modifiers.get_hookimpls())

    def takeover(self, request: Request) -> tuple[tuple[int, ...], str] | None:
        """The order that a plugin dictates, and that plugin's name."""
        if not self._takes_over:
            return None
        arguments = request._asdict() | {"lang": self._lang}
        answer = _call(self._hook.order_modifiers, arguments, _WRAPPER, _TAKEOVER)
        if answer is None:
            return None
        order = _checked(answer, len(request.modifiers), _WRAPPER, _TAKEOVER)
        return tuple(order), order.source

    def constraints(self, request: Request) -> dict[tuple[int, int], str]:
        """Each (before, after) pair, and the plugin that asks for it."""
        arguments = request._asdict() | {"lang": self._lang}
        del arguments["context"]
        answers = _call(self._hook.order_constraints, arguments, _WRAPPER, _CONSTRAINTS)
        if not isinstance(answers, list):
            raise PluginError(
                f"the plugin {_WRAPPER} failed in {_CONSTRAINTS}: it must give a list"
            )
        ruled: dict[tuple[int, int], str] = {}
        for answer in answers:
            pairs = _checked(answer, len(request.modifiers), _WRAPPER, _CONSTRAINTS)
            ruled |= dict.fromkeys(pairs, pairs.source)
        return ruled


def _checking(implementation: pluggy.HookImpl, hook: str) -> Callable[..., object]:
    wanted = (*implementation.argnames, *implementation.kwargnames)
    name = implementation.plugin_name

    def call(
        modifiers: tuple[str, ...],
        head: str | None,
        lang: str,
        kinds: tuple[str, ...],
        context: str | None = None,
    ) -> _Answer | None:
        offered = Request(modifiers, head, context, kinds)._asdict() | {"lang": lang}
        arguments = {key: offered[key] for key in wanted if key in offered}
        answer = _call(implementation.function, arguments, name, hook)
        return None if answer is None else _checked(answer, len(modifiers), name, hook)

    return hookimpl(call)


def _call(
    function: Callable[..., object], arguments: Mapping[str, Any], name: str, hook: str
) -> object:
    """A generator is run here too, so that its failure is blamed on its plugin."""
    try:
        answer = function(**arguments)
        lazy = isinstance(answer, Iterable) and not isinstance(answer, list)
        return list(answer) if lazy else answer  # type: ignore[call-overload]
    except RealizerOrderError:
        raise
    except Exception as error:
        raise PluginError(f"the plugin {name} failed in {hook}: {error!r}") from error


def _checked(answer: object, size: int, name: str, hook: str) -> _Answer:
    check = _permutation if hook == _TAKEOVER else _pairs
    try:
        result = _Answer(check(answer, size))
    except (TypeError, ValueError) as error:
        raise PluginError(
            f"the plugin {name} answered {hook} with {answer!r}: {error}"
        ) from error
    result.source = getattr(answer, "source", name)
    return result


def _permutation(answer: Any, size: int) -> list[Any]:
    indices = all(is_index(index, size) for index in answer)
    if not indices or sorted(answer) != list(range(size)):
        raise ValueError(
            f"it must give each index from 0 to {size - 1} once, or None to pass"
        )
    return [int(index) for index in answer]


def _pairs(answer: Any, size: int) -> list[Any]:
    pairs = []
    for before, after in answer:
        if not (is_index(before, size) and is_index(after, size)) or before == after:
            raise ValueError(
                f"each pair must hold two different indices from 0 to {size - 1}"
            )
        pairs.append((int(before), int(after)))
    return pairs
