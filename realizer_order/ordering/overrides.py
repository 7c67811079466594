"""Calls the two hooks by which a user's plugins overrule the backend, and checks their
answers."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import pluggy

from realizer_order.contracts.hookspecs import hookimpl
from realizer_order.contracts.request import Request, is_index
from realizer_order.errors import PluginError, RealizerOrderError
from realizer_order.ordering.registry import plugin_manager

_WRAPPER = "that wraps the hook"


class _Answer(list[Any]):
    """A checked answer that remembers its plugin, which pluggy does not tell."""

    source: str


class Overrides:
    def __init__(self, plugins: Mapping[str, object], lang: str) -> None:
        self._lang = lang
        given, checked = plugin_manager(), plugin_manager()
        for name, plugin in plugins.items():
            given.register(plugin, name)
        for hook, check in (
            ("order_modifiers", _permutation),
            ("order_constraints", _pairs),
        ):
            # pluggy lists them with tryfirst and trylast already applied, so
            # registering in turn keeps their order.
            for implementation in getattr(given.hook, hook).get_hookimpls():
                wraps = implementation.wrapper or implementation.hookwrapper
                function = (
                    implementation.function
                    if wraps
                    else _checking(implementation, hook, check)
                )
                checked.register(as_plugin(hook, function))
        self._hook = checked.hook

    def takeover(self, request: Request) -> tuple[tuple[int, ...], str] | None:
        """The order that a plugin dictates, and that plugin's name."""
        with _blaming(_WRAPPER, "order_modifiers"):
            answer = self._hook.order_modifiers(
                modifiers=request.modifiers,
                head=request.head,
                lang=self._lang,
                context=request.context,
            )
        if answer is None:
            return None
        answer = _checked(
            answer, _permutation, len(request.modifiers), "order_modifiers", _WRAPPER
        )
        return tuple(answer), answer.source

    def constraints(self, request: Request) -> dict[tuple[int, int], str]:
        """Each (before, after) pair, and the plugin that asks for it."""
        size = len(request.modifiers)
        with _blaming(_WRAPPER, "order_constraints"):
            answers = [
                *self._hook.order_constraints(
                    modifiers=request.modifiers, head=request.head, lang=self._lang
                )
            ]
        checked = (
            _checked(answer, _pairs, size, "order_constraints", _WRAPPER)
            for answer in answers
        )
        return {pair: answer.source for answer in checked for pair in answer}


def as_plugin(hook: str, function: Callable[..., object]) -> object:
    """A plugin whose one hook is a function that is already marked."""
    return type("Plugin", (), {hook: staticmethod(function)})()


_Check = Callable[[Any, int], list[Any]]


def _checking(
    implementation: pluggy.HookImpl, hook: str, check: _Check
) -> Callable[..., _Answer | None]:
    wanted = (*implementation.argnames, *implementation.kwargnames)
    name = implementation.plugin_name

    def call(
        modifiers: tuple[str, ...],
        head: str | None,
        lang: str,
        context: str | None = None,
    ) -> _Answer | None:
        arguments = {
            "modifiers": modifiers,
            "head": head,
            "lang": lang,
            "context": context,
        }
        with _blaming(name, hook):
            answer = implementation.function(
                **{key: arguments[key] for key in wanted if key in arguments}
            )
            answer = list(answer) if isinstance(answer, Iterable) else answer
        return (
            None
            if answer is None
            else _checked(answer, check, len(modifiers), hook, name)
        )

    return hookimpl(call)


@contextmanager
def _blaming(name: str, hook: str) -> Iterator[None]:
    try:
        yield
    except RealizerOrderError:
        raise
    except Exception as error:
        raise PluginError(f"the plugin {name} failed in {hook}: {error!r}") from error


def _checked(answer: object, check: _Check, size: int, hook: str, name: str) -> _Answer:
    try:
        result = _Answer(check(answer, size))
    except (TypeError, ValueError) as error:
        raise PluginError(
            f"the plugin {name} answered {hook} with {answer!r}: {error}"
        ) from error
    result.source = getattr(answer, "source", name)
    return result


def _permutation(answer: Any, size: int) -> list[int]:
    if not all(is_index(index, size) for index in answer) or sorted(answer) != list(
        range(size)
    ):
        raise ValueError(
            f"it must give each index from 0 to {size - 1} once, or None to pass"
        )
    return [int(index) for index in answer]


def _pairs(answer: Any, size: int) -> list[tuple[int, int]]:
    pairs = [(before, after) for before, after in answer]
    if not all(
        is_index(before, size) and is_index(after, size) and before != after
        for before, after in pairs
    ):
        raise ValueError(
            f"each pair must hold two different indices from 0 to {size - 1}"
        )
    return [(int(before), int(after)) for before, after in pairs]
