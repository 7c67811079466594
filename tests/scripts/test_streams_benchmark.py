from benchmarks import streams
from realizer_order.text.formats import FORMATS


def test_every_format_is_measured(run_script):
    output = run_script("benchmarks.streams", "--sentences", 1, "--size", 100)
    rows = [line.strip("| ").split(" | ") for line in output.splitlines()]
    lags = {row[0]: float(row[1]) for row in rows[5 : 5 + len(FORMATS)]}
    assert set(lags) == set(FORMATS)
    assert -1 < lags["jsonl"] < 1
    assert len(rows) == 10 + len(FORMATS) + len(streams.PATHOLOGICAL)
