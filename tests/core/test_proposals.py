"""The editor's part when a language judges the order itself, and suggestions."""

import re
from dataclasses import replace

import pytest

from realizer_order import hookimpl
from realizer_order.kit import sigmoid
from realizer_order.kit.calibration import logit
from realizer_order.plugin import Backend, Piece, Proposal
from realizer_order.text import editor

from .toy import Toy, toy

BAR = logit(Toy.min_confidence)


class Judging(Toy):
    """Proposes to sort each group, unless its line ends in a full stop.

    A line that ends in a question mark gets a suggestion at most.
    """

    def __init__(self, **settings):
        self.settings = {"log_odds": 3.0, **settings}

    def read(self, text, doc=None):
        for passage in super().read(text, doc):
            groups = [self.judged(group, passage.text[-1]) for group in passage.groups]
            terms = [match.span() for match in re.finditer(r"\w +\w", passage.text)]
            yield replace(passage, groups=groups, terms=terms)

    def judged(self, group, mark):
        words = group.request.modifiers
        order = tuple(sorted(range(len(words)), key=words.__getitem__))
        if mark == "." or list(order) == sorted(order):
            return replace(group, proposals=())
        breaks = [(group.spans[0][0], group.spans[1][1])]
        settings = {"order": order, "breaks": breaks, "safe": mark != "?"}
        return replace(group, proposals=[Proposal(**settings | self.settings)])


def outline(orderer, text):
    return [(edit.after, edit.safe) for edit in orderer.edits(text, suggest=True)]


def test_the_backends_opinion_is_added_with_its_weight():
    language = Judging(log_odds=1.0, backend_weight=0.5, reason="Sorted.")
    (edit,) = toy(language=language).edits("<b a>")
    assert edit.confidence == pytest.approx(sigmoid(1 + 0.5 * logit(0.9)))
    assert (edit.source, edit.reason) == ("alphabet", "Sorted.")
    assert toy("silent", language=language).edits("<b a>") == []
    assert toy("guess", language=language).edits("<b a>") == []
    assert toy(language=language).edits("<b a>", min_confidence=0.95) == []


@pytest.mark.parametrize(
    ("settings", "mended"),
    [({}, "<a b>"), ({"veto": -3}, "<b a>"), ({"backend_weight": 0}, "<b a>")],
)
def test_a_backend_that_disagrees_has_a_veto(settings, mended):
    language = Judging(order=(1, 0), log_odds=20, **settings)
    language.judged = lambda group, mark: replace(
        group, proposals=[Proposal(**language.settings)]
    )
    assert toy(language=language).reorder("<a b>", verify=False) == mended


def test_without_a_proposal_only_rules_and_plugins_edit():
    class Reversing:
        @hookimpl
        def order_modifiers(self, modifiers):
            return [1, 0] if modifiers[0] == "b" else None

    assert toy(language=Judging()).edits("<b a>.", suggest=True) == []
    (edit,) = toy(language=Judging(), rules={"first": ["a"]}).edits("<c b a>.")
    assert (edit.after, edit.confidence) == ("a c b", 1)
    assert edit.reason == 'The house rules put "a" before "c".'
    (edit,) = toy(None, Reversing(), language=Judging()).edits("<b a>.")
    assert re.fullmatch('The plugin .*Reversing.* puts "a" before "b".', edit.reason)


def test_a_rule_stops_a_proposal_or_takes_it_up():
    assert toy(language=Judging(), rules={"first": ["b"]}).reorder("<b a>") == "<b a>"
    orderer = toy(language=Judging(), rules={"first": ["a"]})
    assert orderer.reorder("<c b a>") == "<a b c>"


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"log_odds": BAR + 0.1}, [("a b", True)]),
        ({"log_odds": BAR + 0.1, "safe": False}, [("a b", False)]),
        ({"log_odds": BAR - 0.1}, []),
        ({"log_odds": BAR - 0.1, "leeway": 0.2}, [("a b", False)]),
    ],
)
def test_safe_edits_and_suggestions(settings, expected):
    orderer = toy("silent", language=Judging(**settings))
    assert outline(orderer, "<b a>") == expected
    assert len(orderer.edits("<b a>")) == sum(safe for _, safe in expected)


def test_any_language_gets_suggestions_just_below_its_threshold():
    edits = toy().edits("<b a>", suggest=True, min_confidence=0.95)
    assert [(edit.after, edit.safe) for edit in edits] == [("a b", False)]
    assert toy().edits("<b a>", suggest=True, min_confidence=0.99) == []


def test_a_suggestion_gives_way_to_a_safe_edit_inside_it():
    class Mixed(Judging):
        def judged(self, group, mark):
            outer = "z" in group.request.modifiers
            return super().judged(group, "?" if outer else mark)

    orderer = toy(language=Mixed())
    assert outline(orderer, "<z (<a b>)>") == [("(<a b>) z", False)]
    assert outline(orderer, "<z (<b a>)>") == [("a b", True)]


def test_of_overlapping_edits_the_surer_is_made():
    class Overlapping(Toy):
        def groups(self, line):
            (whole,) = super().groups(line)
            for part in slice(0, 2), slice(1, 3):
                words = whole.request.modifiers[part]
                sureness = {("c", "b"): 2.0, ("b", "a"): 3.0}[words]
                yield replace(
                    whole,
                    request=whole.request._replace(modifiers=words),
                    spans=whole.spans[part],
                    proposals=[Proposal(order=(1, 0), log_odds=sureness)],
                )

    assert toy(language=Overlapping()).reorder("<c b a>", verify=False) == "<c a b>"


def test_a_proposal_may_insert_and_leave_the_order():
    language = Judging(order=(0, 1), pieces=[Piece(2, 2, ",")], safe=False)
    (edit,) = toy(language=language).edits("<b a>", suggest=True)
    assert (edit.start, edit.end, edit.before, edit.after) == (2, 2, "", ",")
    assert edit.reason


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<B  a>.\n<b a>", []),
        ("<b a>\n<b a>.", [("a b", True)]),
        ("<b a>\n<b a>", [("a b", True)] * 2),
        ("<b a>?\n<b a>", [("a b", False)] * 2),
        ('"<b a>".\n<b a>', [("a b", True)]),
    ],
)
def test_a_term_that_was_left_alone_earlier_is_the_authors(text, expected):
    assert outline(toy(language=Judging()), text) == expected


def test_one_memory_serves_a_document_in_parts_and_is_bounded(monkeypatch):
    orderer = toy(language=Judging())
    monkeypatch.setattr(editor, "MAX_TERMS", 2)
    parts = ["<b a>.\n\n", "<b a>\n\n", "<c d>.\n<e f>.\n\n", "<b a>"]
    assert "".join(orderer.stream(parts)) == "".join([*parts[:3], "<a b>"])


def test_each_value_of_a_data_file_has_a_memory_of_its_own():
    orderer = toy(language=Judging())
    mended = orderer.reorder('["< b a >.", "< b a >"]', format="json")
    assert mended == '["< b a >.", "< a b >"]'


def test_by_default_a_stream_is_cut_where_a_paragraph_starts():
    assert list(Toy().sentence_ends("a\nb\r\n\r\n c\n\n")) == [7]


@pytest.mark.parametrize(
    ("cut", "allowed", "protected", "expected"),
    [
        (3, True, [], ["「aa」b "]),
        (3, False, [], []),
        (5, True, [], []),
        (3, True, [(4, 5)], []),
    ],
)
def test_a_quotation_moves_whole_if_allowed(cut, allowed, protected, expected):
    pieces = [Piece(cut, 7), Piece(1, cut)]
    orderer = toy(language=Judging(pieces=pieces, moves_quotations=allowed))
    edits = orderer.edits("<b 「aa」>", verify=False, protected=protected)
    assert [edit.after for edit in edits] == expected


class Judge:
    def __init__(self, log_odds):
        self.answer, self.asked = log_odds, []

    def log_odds(self, rewording):
        self.asked.append(rewording)
        return self.answer

    @hookimpl
    def order_backends(self):
        return [Backend(name="judging", load=None, load_judge=lambda *_: self)]


@pytest.mark.parametrize(
    ("own", "judged", "mended"),
    [(BAR - 1, 3, "<a b>"), (BAR - 1, 1, "<b a>"), (BAR + 1, -3, "<b a>")],
)
def test_a_judges_opinion_is_added(own, judged, mended):
    judge, language = Judge(judged), Judging(log_odds=own, judge_weight=0.5)
    orderer = toy("silent", judge, language=language, judge=True)
    assert orderer.reorder("<b a>") == mended
    assert judge.asked == [("<b a>", 1, 4, "a b")]


def test_a_judge_hears_nothing_hopeless_and_nothing_that_a_house_wants():
    judge = Judge(-8)
    hopeless = toy("silent", judge, language=Judging(log_odds=-9), judge=True)
    assert hopeless.reorder("<b a>") == "<b a>"
    ruled = toy("silent", judge, rules={"first": ["a"]}, judge=True)
    assert (
        ruled.reorder("<b a>")
        == toy(None, judge, judge=True).reorder("<b a>")
        == "<a b>"
    )
    assert judge.asked == []
