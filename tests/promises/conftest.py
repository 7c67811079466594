import pytest

from benchmarks.release import NoRelease, checkout


@pytest.fixture(scope="session")
def release():
    """A folder with the files of release 0.1.0."""
    try:
        with checkout() as folder:
            yield folder
    except NoRelease as error:
        pytest.skip(f"this needs the git history: {error}")
