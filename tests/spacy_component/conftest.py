import pytest
import spacy


@pytest.fixture(scope="session")
def english():
    pytest.importorskip(
        "en_core_web_sm", reason="en_core_web_sm is not on PyPI: see the README"
    )
    return spacy.load("en_core_web_sm")


@pytest.fixture(scope="session")
def japanese():
    return spacy.load("ja_ginza")


@pytest.fixture(scope="session")
def blank():
    return spacy.blank("en")


@pytest.fixture
def piped(request):
    """Adds the component to one of the pipelines above, for one test."""
    used = []

    def piped(name, **config):
        used.append(request.getfixturevalue(name))
        used[-1].add_pipe("modifier_order", config=config)
        return used[-1]

    yield piped
    for nlp in used:
        if nlp.has_pipe("modifier_order"):
            nlp.remove_pipe("modifier_order")
