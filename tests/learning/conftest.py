import sys
from pathlib import Path

import pytest

import realizer_order
from realizer_order.learning import sources
from realizer_order.learning.counts import read_counts

sys.path.append(str(Path(__file__).parent))


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(sources, "BATCH_BYTES", 100)


@pytest.fixture
def train():
    import toy_language

    def run(inputs, output=None, **options):
        realizer_order.train(
            inputs,
            output,
            **{"lang": "toy", "plugins": [toy_language.Plugin()]} | options,
        )

    return run


@pytest.fixture
def count(train):
    """The counts of the inputs, by phrase."""

    def run(inputs, lang="toy", **options):
        train(inputs, counts="out.counts", lang=lang, **options)
        return {
            " ".join([*e.modifiers, e.head or ""]): n
            for e, n in read_counts("out.counts", lang).items()
        }

    return run
