"""A check that the author of a backend can run in a test: does it keep the library's
promises?"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import cycle, islice
from types import SimpleNamespace

from realizer_order.backend import Backend, Scorer
from realizer_order.conformance.promises import PROMISES, Trial, probabilities, show
from realizer_order.errors import InputError, PluginError
from realizer_order.hookspecs import hookimpl
from realizer_order.language import Language
from realizer_order.model import ModelSource
from realizer_order.orderer import Orderer
from realizer_order.ordering.registry import Registry
from realizer_order.ordering.scoring import Scoring
from realizer_order.request import MAX_MODIFIERS, Request, make_request

__all__ = ["check_backend"]


def check_backend(
    backend: Backend | str,
    groups: Iterable[tuple[Iterable[str], str | None]],
    *,
    lang: str = "en",
    model: ModelSource | None = None,
    plugins: Iterable[object] = (),
    unknown: Iterable[str] = (),
) -> None:
    """Raise `PluginError` with every promise that the backend breaks, and an example of
    each.

    `groups` holds (modifiers, head) pairs that the backend has an opinion on, and
    `unknown` words that it has no evidence for. An installed backend, given by name
    with no `plugins`, is also run in another process.
    """
    plugins = list(plugins)
    if isinstance(backend, Backend):
        plugins.append(SimpleNamespace(order_backends=hookimpl(lambda: [backend])))
    name = backend.name if isinstance(backend, Backend) else backend
    orderer = Orderer(lang, name, model, plugins=plugins, cache_size=0)
    registry = Registry(plugins)
    described = registry.backend(name, registry.language(lang))

    def load() -> Scorer:
        return described.load(lang, described.shipped if model is None else model)

    requests, scorer = _requests(groups, registry.language(lang)), load()
    scoring, expected = Scoring(name, scorer), []
    for request in requests:
        try:
            expected += probabilities(scoring, [request])
        except Exception as error:
            raise PluginError(
                f"the backend {name!r} cannot score {show(request)}: {error!r}"
            ) from error
    trial = Trial(
        orderer=orderer,
        scoring=scoring,
        load=load,
        requests=requests,
        expected=expected,
        unknown=list(unknown),
        installed=not plugins,
    )
    faults = {promise: _first_fault(check, trial) for promise, check in PROMISES}
    broken = [f"- {promise}: {fault}" for promise, fault in faults.items() if fault]
    if broken:
        heading = f"the backend {name!r} breaks these promises:"
        raise PluginError("\n".join([heading, *broken]))


def _requests(
    groups: Iterable[tuple[Iterable[str], str | None]], language: Language
) -> list[Request]:
    """The author's groups, and the cases that backends forget, made from the first."""
    given = [make_request(modifiers, head, None, None)[1] for modifiers, head in groups]
    if not given or any(len(request.modifiers) < 2 for request in given):
        raise InputError(
            "groups must hold at least one (modifiers, head) pair, "
            "each with two modifiers or more"
        )
    for request in given:
        language.check(request)
    first = given[0]
    word = first.modifiers[0]
    words = dict.fromkeys(
        modifier for request in given for modifier in request.modifiers
    )
    derived = [
        first._replace(head=None),
        first._replace(context=" ".join(words)),
        first._replace(modifiers=(word, word)),
        first._replace(
            modifiers=(
                word,
                f" {word.upper()} {word}-{word} ",
                f"{word} 14 \N{SNOWMAN}",
            )
        ),
        first._replace(modifiers=(word, f"{word}\ud800")),
        *(
            first._replace(modifiers=tuple(islice(cycle(words), size)))
            for size in (6, MAX_MODIFIERS)
        ),
    ]
    for request in derived:
        # What the language refuses never reaches a backend.
        with suppress(InputError):
            language.check(request)
            given.append(request)
    return given


def _first_fault(check: Callable[[Trial], Iterator[str]], trial: Trial) -> str | None:
    try:
        return next(check(trial), None)
    except Exception as error:
        return f"the check ended in {error!r}"
