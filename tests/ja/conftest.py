import pytest

from realizer_order import Orderer


@pytest.fixture(scope="session", params=["neural", "maxent"])
def backend(request):
    return request.param


@pytest.fixture(scope="session")
def orderer(backend):
    return Orderer("ja", backend)


@pytest.fixture(scope="session")
def ginza():
    import spacy

    return spacy.load("ja_ginza")
