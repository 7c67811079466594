"""`suggest`, `format` and `judge`, with a language that has one fault of each kind."""

import re
from types import SimpleNamespace

import pytest
import spacy

from realizer_order import InputError, hookimpl
from realizer_order.ordering import registry
from realizer_order.plugin import (
    Backend,
    Group,
    Language,
    PairScores,
    Passage,
    Proposal,
    Request,
)

GIVEN = "So `b a` and b a and d c."


class Unread(Language):
    name = "nl"
    default_backend = "even"


class Letters(Unread):
    name = "xx"

    def read(self, text, doc=None):
        for fault in re.finditer(r"\b(b a|d c)\b", text):
            proposal = Proposal(
                order=(1, 0),
                log_odds=9,
                backend_weight=0,
                judge_weight=2,
                safe=fault[0] == "b a",
            )
            request, spans = Request(tuple(fault[0].split())), ((0, 1), (2, 3))
            group = Group(request=request, spans=spans, proposals=[proposal])
            yield Passage(start=fault.start(), text=fault[0], groups=[group])


class Plugin:
    def score(self, requests):
        return [PairScores([0.5]) for _ in requests]

    @hookimpl
    def order_languages(self):
        return [Letters(), Unread()]

    @hookimpl
    def order_backends(self):
        def judge(lang, name):
            return SimpleNamespace(log_odds=lambda _: 5 if name == "kind" else -50)

        return [Backend(name="even", load=lambda *_: self, load_judge=judge)]


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    entry = SimpleNamespace(name="letters", load=Plugin)
    monkeypatch.setattr(registry, "_installed", lambda: [entry])


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ({}, "So `a b` and a b and d c."),
        ({"format": "markdown"}, "So `b a` and a b and d c."),
        ({"format": "markdown", "suggest": True}, "So `b a` and a b and c d."),
        ({"judge": True}, GIVEN),
        ({"judge": "kind", "suggest": True}, "So `a b` and a b and c d."),
    ],
)
def test_an_option_holds_and_is_saved(config, expected, tmp_path):
    nlp = spacy.blank("xx")
    nlp.add_pipe("modifier_order", config=config | {"rewrite": True})
    nlp.to_disk(tmp_path)
    for pipeline in nlp, spacy.load(tmp_path):
        doc = pipeline(GIVEN)
        assert doc.text == doc._.reordered_text == expected
        suggested = [e["before"] for e in doc._.modifier_edits if not e["safe"]]
        assert suggested == ["d c"] * config.get("suggest", False)


@pytest.mark.parametrize(
    ("lang", "config", "message"),
    [("xx", {"format": "word"}, "unknown format"), ("nl", {}, "no reader")],
)
def test_what_cannot_work_is_refused_when_the_pipe_is_added(lang, config, message):
    with pytest.raises(InputError, match=message):
        spacy.blank(lang).add_pipe("modifier_order", config=config)
