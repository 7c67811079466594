import pytest

from realizer_order import Orderer
from realizer_order.text.splicing import apply_edits

from .swapping import swapper


@pytest.fixture(scope="session")
def english():
    return Orderer()


@pytest.fixture(scope="session")
def quick():
    return swapper()


@pytest.fixture(scope="session")
def mend(english):
    """English `reorder`, which also checks each edit's offsets."""

    def mend(format, source, **options):
        edits = english.edits(source, format=format, **options)
        assert all(source[edit.start : edit.end] == edit.before for edit in edits)
        return apply_edits(source, edits)

    return mend
