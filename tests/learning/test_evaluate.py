import json
import random
import subprocess
import sys
from itertools import combinations
from xml.etree import ElementTree

import pytest
from scipy.stats import binomtest

from realizer_order import InputError, MissingExtraError, Orderer, evaluate, hookimpl
from realizer_order.learning.report import estimate
from realizer_order.plugin import Backend, Language, OrderScores, PairScores, Reason

KNOWN = {
    ("big", "red"): (0.97, "direct"),
    ("old", "red"): (0.97, "direct"),
    ("big", "old"): (0.75, "closure"),
}


class Plain(Language):
    name = "plain"
    default_backend = "table"


class Table:
    def score(self, requests):
        return [
            PairScores(
                [self.look_up(*pair)[0] for pair in combinations(r.modifiers, 2)]
            )
            for r in requests
        ]

    def explain(self, request):
        return [
            Reason(self.look_up(*pair)[1], "")
            for pair in combinations(request.modifiers, 2)
        ]

    def look_up(self, a, b):
        probability, source = KNOWN.get((b, a), (0.5, "none"))
        return KNOWN.get((a, b), (1 - probability, source))


class Alphabet:
    def score(self, requests):
        return [
            OrderScores(
                {
                    tuple(
                        sorted(range(len(r.modifiers)), key=r.modifiers.__getitem__)
                    ): 0.0
                }
            )
            for r in requests
        ]


class Plugin:
    @hookimpl
    def order_languages(self):
        return [Plain()]

    @hookimpl
    def order_backends(self):
        return [
            Backend(name="table", load=lambda *_: Table()),
            Backend(name="alphabet", load=lambda *_: Alphabet()),
        ]


@pytest.fixture
def score(tmp_path):
    def run(phrases, **options):
        path = tmp_path / "rows.jsonl"
        rows = (
            {"modifiers": phrase.split()[:-1], "head": phrase.split()[-1]}
            for phrase in phrases
        )
        path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
        return evaluate(path, lang="plain", plugins=[Plugin()], **options)

    return run


PHRASES = [
    "big red box",
    "big old red box",
    *["red big bus"] * 2,
    *["old big car"] * 3,
    "red bus",
    "big big bus",
]


def test_the_figures_of_a_small_text(score):
    result = score(PHRASES)
    assert (result.backend, result.phrases, result.pairs, result.coverage) == (
        "table",
        4,
        6,
        1,
    )
    assert (result.pair_agreement.value, result.complete_agreement.value) == (
        4 / 6,
        2 / 4,
    )
    assert [(s.source, s.pairs, s.coverage, s.accuracy) for s in result.stages] == [
        ("direct", 4, 4 / 6, 3 / 4),
        ("closure", 2, 2 / 6, 1 / 2),
    ]
    assert [(d.first, d.second, d.count, d.source) for d in result.disagreements] == [
        ("old", "big", 3, "closure"),
        ("red", "big", 2, "direct"),
    ]
    assert result.calibration_error == pytest.approx(
        4 / 6 * (0.97 - 3 / 4) + 2 / 6 * (0.75 - 1 / 2)
    )
    for text in (
        "complete agreement  50.0% (15.0% to 85.0%)",
        "75.0%  direct",
        "3     closure  'old' < 'big'",
    ):
        assert text in str(result)


def test_mended_and_harmed_are_what_order_does_at_each_min_confidence(score):
    pairs = [
        ["big", "red"],
        ["old", "red"],
        ["big", "old"],
        ["red", "big"],
        ["old", "big"],
        ["odd", "rare"],
    ]
    orderer = Orderer("plain", plugins=[Plugin()])
    rows = score(" ".join([*pair, "box"]) for pair in pairs).tradeoff
    for row in rows:
        assert (
            row.mended
            == sum(
                orderer.order(p[::-1], min_confidence=row.min_confidence) == p
                for p in pairs
            )
            / 6
        )
        assert (
            row.harmed
            == sum(
                orderer.order(p, min_confidence=row.min_confidence) != p for p in pairs
            )
            / 6
        )
    assert {(row.mended, row.harmed) for row in rows} == {
        (3 / 6, 2 / 6),
        (2 / 6, 1 / 6),
        (0, 0),
    }


def test_a_backend_with_no_idea_scores_at_chance_and_the_same_each_time(score):
    phrases = [f"a{n} b{n} c{n} box" for n in range(600)]
    result = score(phrases)
    assert result.pair_agreement.low < 1 / 2 < result.pair_agreement.high < 0.56
    assert result.complete_agreement.low < 1 / 6 < result.complete_agreement.high
    assert (
        result.coverage,
        result.calibration_error,
        result.stages,
        result.disagreements,
    ) == (0, None, [], [])
    assert "calibration error   none" in str(result)
    assert score(phrases[::-1]) == result


def test_house_rules_are_a_stage(score):
    result = score(["red big bus"], rules={"pairs": [["red", "big"]]})
    assert (
        result.complete_agreement.value,
        [stage.source for stage in result.stages],
    ) == (1, ["rules"])


def test_a_backend_that_scores_whole_orders(score):
    result = score(["a b c box", "b a box"], backend="alphabet")
    assert (
        result.complete_agreement.value,
        result.stages[0].source,
        result.stages[0].accuracy,
    ) == (
        0.5,
        "alphabet",
        0.75,
    )


def test_nothing_to_evaluate(score):
    with pytest.raises(InputError, match="nothing to evaluate"):
        score(["red bus"])


@pytest.mark.parametrize(
    ("right", "tried"), [(0, 1), (0, 10), (7, 10), (950, 1000), (30, 30)]
)
def test_single_trials_get_wilsons_interval(right, tried):
    found = estimate({(1, 1): right, (0, 1): tried - right})
    assert (found.low, found.high) == pytest.approx(
        tuple(binomtest(right, tried).proportion_ci(method="wilson"))
    )


def test_the_interval_holds_the_true_share_when_pairs_fail_together():
    draw, held = random.Random(0), 0
    for _ in range(400):
        right = sum(draw.random() < 0.8 for _ in range(100))
        found = estimate({(6, 6): right, (0, 6): 100 - right})
        held += found.low <= 0.8 <= found.high
    assert 0.91 < held / 400 < 0.98


def test_the_plot(score, tmp_path, monkeypatch):
    result = score(PHRASES)
    result.plot(tmp_path / "plot.svg")
    drawing = (tmp_path / "plot.svg").read_text()
    assert (
        ElementTree.fromstring(drawing).tag.endswith("svg")
        and "table (plain), 4 phrases" in drawing
    )
    with pytest.raises(InputError, match=r"\.png, \.svg, \.pdf"):
        result.plot(tmp_path / "plot.txt")
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(MissingExtraError, match=r"realizer-order\[plot\]"):
        result.plot(tmp_path / "plot.png")


def test_train_and_evaluate_are_imported_only_when_used():
    code = (
        "import sys, realizer_order.cli; "
        "assert not {'realizer_order.learning', 'realizer_order.catalogues'} & {*sys.modules}; "
        "from realizer_order import *; assert callable(train) and callable(evaluate)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
