import pytest

from realizer_order.kit import BoundPairs, find_bound_pairs, nearly_always
from realizer_order.plugin import Model


@pytest.mark.parametrize(
    ("times", "chances", "expected"),
    [(11, 11, True), (10, 10, False), (87, 100, True), (86, 100, False), (0, 0, False)],
)
def test_a_rare_thing_needs_a_cleaner_record(times, chances, expected):
    assert nearly_always(times, chances, 0.8) == expected


def test_a_pair_is_bound_if_it_is_common_and_seldom_apart():
    together = {("young", "adult"): 50, ("big", "red"): 50, ("broad", "axe"): 2}
    apart = {("young", "adult"): 1, ("big", "red"): 20}
    assert find_bound_pairs(together, apart, 0.8) == [("young", "adult")]


@pytest.mark.parametrize("pairs", [[], [("young", "adult"), ("手に", "入れる")]])
def test_a_table_is_saved_and_knows_the_order(pairs):
    model = Model(backend="", lang="", arrays=BoundPairs(pairs).to_arrays("terms"))
    table = BoundPairs.from_arrays(Model.from_bytes(model.to_bytes()).arrays, "terms")
    assert len(table) == len(pairs)
    assert all(pair in table and pair[::-1] not in table for pair in pairs)
    assert ("youn", "gadult") not in table
