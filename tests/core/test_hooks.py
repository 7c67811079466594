"""The four hooks, and plugins that misuse them."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pluggy
import pytest

from realizer_order import InputError, Orderer, PluginError, RulesError, hookimpl
from realizer_order.ordering import registry
from realizer_order.plugin import Backend, OrderScores, PairScores

from .toy import Pairs, ToyPlugin, alphabet, toy


class Dictator:
    def __init__(self, answer):
        self.answer = answer

    @hookimpl
    def order_modifiers(self):
        return self.answer


class Constrainer:
    def __init__(self, answer):
        self.answer = answer

    @hookimpl
    def order_constraints(self):
        return self.answer


class Backwards:
    """Uses every hook that could change an installation's results."""

    @hookimpl
    def order_modifiers(self, modifiers):
        return range(len(modifiers))[::-1]

    @hookimpl
    def order_backends(self):
        scorer = Pairs(lambda a, b: alphabet(b, a))
        return [
            Backend(name=name, load=lambda lang, model: scorer)
            for name in ("backwards", "evidence")
        ]


@pytest.fixture
def install(monkeypatch):
    def install(name, load):
        entries = [
            *registry.entry_points(group="realizer_order"),
            SimpleNamespace(name=name, load=load, dist=None),
        ]
        monkeypatch.setattr(registry, "entry_points", lambda group: entries)
        registry._installed.cache_clear()

    yield install
    registry._installed.cache_clear()


@pytest.mark.parametrize("answer", [[2, 0, 1], (2, 0, 1), np.array([2, 0, 1])])
def test_a_plugin_overrides_the_backend_with_full_confidence(answer):
    orderer = toy(None, Dictator(answer))
    assert orderer.order(["a", "b", "c"], min_confidence=1) == ["c", "a", "b"]
    (ordering,) = orderer.rank(["a", "b", "c"])
    assert (ordering.probability, ordering.source) == (1, "Dictator")
    assert [
        (edit.after, edit.confidence, edit.source)
        for edit in orderer.edits("<a b c>", verify=False)
    ] == [("c a b", 1, "Dictator")]


def test_a_plugin_gets_the_arguments_that_it_names():
    seen = []

    class Spy:
        @hookimpl
        def order_modifiers(self, lang, modifiers, head, context=None):
            seen.append((modifiers, head, lang, context))

    assert toy(None, Spy()).order([2, 1], "box", context="Before.", key=str) == [1, 2]
    assert seen == [(("2", "1"), "box", "toy", "Before.")]


def test_the_last_plugin_is_asked_first_unless_another_says_tryfirst():
    class Eager:
        @hookimpl(tryfirst=True)
        def order_modifiers(self):
            return [2, 1, 0]

    plugins = [Dictator([1, 0, 2]), Dictator([0, 2, 1]), Dictator(None)]
    assert toy(None, *plugins).order(["a", "b", "c"]) == ["a", "c", "b"]
    assert toy(None, Eager(), *plugins).order(["a", "b", "c"]) == ["c", "b", "a"]


def test_a_wrapper_sees_and_changes_the_answer():
    class Wrapper:
        @hookimpl(wrapper=True)
        def order_modifiers(self, modifiers):
            return (yield)[: len(modifiers[0])][::-1]

    orderer = toy(None, Wrapper(), Dictator([0, 1]))
    assert orderer.order(["aa", "b"]) == ["b", "aa"]
    with pytest.raises(PluginError, match="wraps the hook"):
        orderer.order(["a", "b"])


def test_a_wrapper_that_fails_is_a_plugin_error():
    class Forgetful:
        @hookimpl(wrapper=True)
        def order_constraints(self):
            yield

    with pytest.raises(PluginError, match="wraps the hook failed in order_constraints"):
        toy(None, Forgetful()).order(["a", "b"])


def test_pins_hold_against_a_plugin():
    assert toy(None, Dictator([2, 1, 0])).order(["a", "b", "c"], pinned=[0]) == [
        "a",
        "c",
        "b",
    ]


def test_constraints_of_all_plugins_hold_together():
    orderer = toy(None, Constrainer([(2, 1)]), Constrainer(None), Constrainer({(1, 0)}))
    assert orderer.order(["a", "b", "c", "d"], min_confidence=1) == ["c", "b", "a", "d"]
    assert [pair.source for pair in orderer.explain(["a", "b", "c"]).pairs] == [
        "Constrainer''",
        "alphabet",
        "Constrainer",
    ]


def test_constraints_that_no_order_meets_are_named():
    with pytest.raises(RulesError, match=r"b < a \(Constrainer\), a pinned at 0"):
        toy(None, Constrainer([(1, 0)])).order(["a", "b"], pinned=[0])


@pytest.mark.parametrize(
    "answer",
    [[], [0], [0, 0], [0, 2], [-1, 0], ["b", "a"], "10", [1.0, 0.0], [True, False], 1],
)
def test_a_wrong_order_names_its_plugin(answer):
    with pytest.raises(PluginError, match="Dictator answered order_modifiers"):
        toy(None, Dictator(answer)).order(["a", "b"])


@pytest.mark.parametrize(
    "answer", [[0, 1], [(0, 0)], [(0, 2)], [(0, 1, 1)], [("a", "b")], 1]
)
def test_a_wrong_constraint_names_its_plugin(answer):
    with pytest.raises(PluginError, match="Constrainer answered order_constraints"):
        toy(None, Constrainer(answer)).order(["a", "b"])


@pytest.mark.parametrize(
    "hook",
    ["order_modifiers", "order_constraints", "order_backends", "order_languages"],
)
def test_a_failure_names_the_plugin_and_the_hook(hook):
    plugin = type("Faulty", (), {hook: hookimpl(lambda self: 1 / 0)})()
    with pytest.raises(
        PluginError, match=f"Faulty failed in {hook}: ZeroDivisionError"
    ):
        toy(None, plugin).order(["a", "b"])


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"order_modifiers": lambda self: None}, "has no hook"),
        ({"order_modifers": hookimpl(lambda self: None)}, "order_modifers"),
        ({"order_modifiers": hookimpl(lambda self, words: None)}, "words"),
        ({"order_backends": hookimpl(lambda self: ["name"])}, "list of Backend"),
    ],
)
def test_a_plugin_that_does_not_fit_is_refused(members, cause):
    with pytest.raises(PluginError, match=f"(?s)Misfit.*{cause}"):
        toy(None, type("Misfit", (), members)())


def test_a_class_is_no_plugin():
    with pytest.raises(PluginError, match=r"pass an instance, Backwards\(\)"):
        toy(None, Backwards)


def test_a_plugin_named_rules_leaves_the_house_rules_in_force():
    plugin = type("rules", (Constrainer,), {})([(1, 0)])
    assert toy(None, plugin, rules={"first": ["c"]}).order(["a", "b", "c"]) == [
        "c",
        "b",
        "a",
    ]


@pytest.mark.parametrize(
    "answers",
    [
        None,
        [],
        [[0.5]],
        [PairScores([])],
        [PairScores([1.5])],
        [PairScores([float("nan")])],
        [PairScores(["x"])],
        [OrderScores({})],
        [OrderScores({(0, 0): 0.0})],
        [OrderScores({(0, 1): float("nan")})],
    ],
)
def test_a_wrong_score_names_its_backend(answers):
    orderer = Orderer(
        "toy",
        "odd",
        plugins=[ToyPlugin(odd=SimpleNamespace(score=lambda requests: answers))],
    )
    with pytest.raises(PluginError, match="backend 'odd'"):
        orderer.order(["a", "b"])


@pytest.mark.parametrize("name", ["aaa", "zzz"])
def test_installing_only_adds_until_the_plugin_is_named(install, name):
    install(name, Backwards)
    assert toy().order(["b", "a", "c"]) == ["a", "b", "c"]
    assert toy("backwards").order(["b", "a", "c"]) == ["c", "b", "a"]
    assert toy(None, name).order(["b", "a", "c"]) == ["c", "a", "b"]
    installed, named = registry.Registry(), registry.Registry([name])
    assert installed.backend("evidence", installed.language("en")).langs == ("en",)
    assert named.backend("evidence", named.language("en")).langs == ()
    # Another language may use a name that English has.
    assert installed.backend("evidence", installed.language("ja")).langs == ()


def test_a_broken_package_stops_only_those_who_need_it(install):
    install("broken", lambda: 1 / 0)
    assert toy().order(["b", "a"]) == ["a", "b"]
    with pytest.raises(InputError, match="'broken' failed to load: division by zero"):
        toy("its_backend")
    with pytest.raises(PluginError, match="'broken' failed to load"):
        toy(None, "broken")


def host(spec):
    manager = pluggy.PluginManager("host")
    manager.add_hookspecs(
        type(
            "Spec",
            (),
            {"order_modifiers": pluggy.HookspecMarker("host")(spec, firstresult=True)},
        )
    )
    manager.register(toy().as_plugin("host"))
    return manager.hook.order_modifiers


def test_a_host_may_declare_modifiers_and_head_alone():
    assert host(lambda modifiers, head: None)(modifiers=["c", "a", "b"], head=None) == [
        1,
        2,
        0,
    ]


def test_a_hosts_other_language_is_passed_on():
    hook = host(lambda modifiers, head, lang, context: None)
    assert hook(modifiers=["b", "a"], head="box", lang="toy", context="Before.") == [
        1,
        0,
    ]
    assert hook(modifiers=["b", "a"], head="box", lang="fr", context=None) is None


def test_a_wrapper_may_change_the_backends_on_offer():
    class Renaming:
        @hookimpl(wrapper=True)
        def order_backends(self):
            offers = yield
            known = [backend for offer in offers for backend in offer]
            return [[replace(each, name=each.name.upper()) for each in known]]

    assert toy("ALPHABET", Renaming()).order(["b", "a"]) == ["a", "b"]
    with pytest.raises(InputError, match="unknown backend 'alphabet'"):
        toy("alphabet", Renaming())


def test_a_wrapper_that_only_watches_changes_nothing():
    class Watching:
        @hookimpl(wrapper=True)
        def order_backends(self):
            return (yield)

        @hookimpl(hookwrapper=True)
        def order_languages(self):
            yield

    assert toy(None, Watching()).order(["b", "a"]) == ["a", "b"]


def test_a_hosts_kinds_reach_the_orderer():
    manager = pluggy.PluginManager("host")
    manager.register(toy(rules={"first": ["late"]}).as_plugin("host"))
    hook = manager.hook.order_modifiers
    assert hook(modifiers=["a", "b"], head=None, kinds=["x", "late"]) == [[1, 0]]
