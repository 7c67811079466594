import shutil
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"

HASHED = """
from short_first import ShortFirst as Sound
from realizer_order.plugin import Backend, hookimpl

class Hashed(Sound):
    def score(self, requests):
        return super().score([r._replace(modifiers=["x" * (hash(m) % 9) for m in r.modifiers]) for r in requests])

@hookimpl
def order_backends():
    return [Backend(name="hashed", load=lambda lang, model: Hashed())]
"""


@pytest.fixture
def install(run, tmp_path):
    """Builds the example package, or the same package around another module, and
    installs it with pip."""

    def install(name="short_first", module=None):
        package = shutil.copytree(EXAMPLES / "backend_package", tmp_path / "package")
        if module:
            (package / f"{name}.py").write_text(module, encoding="utf-8")
            project = package / "pyproject.toml"
            project.write_text(project.read_text().replace("short_first", name))
        offline = [
            "--no-index",
            "--no-build-isolation",
            "--no-deps",
            "--disable-pip-version-check",
        ]
        run(
            sys.executable,
            "-m",
            "pip",
            "install",
            *offline,
            "--target",
            "site",
            package,
        )
        return tmp_path / "site"

    return install


def test_the_example_backend_is_found_conforms_and_changes_no_default(install, run):
    site = install()
    assert run(
        sys.executable, "-P", EXAMPLES / "backend_package/check.py", packages=site
    ) == ["['red', 'shiny', 'enormous']"]
    command = ["realizer-order", "order", "red", "enormous", "--head", "box"]
    assert run(*command, "--backend", "short-first", packages=site) == [
        "red enormous box"
    ]
    assert run(*command, packages=site) == ["enormous red box"]


def test_conformance_catches_a_backend_that_differs_between_processes(install, run):
    site = install("hashed", HASHED)
    shutil.copy(EXAMPLES / "backend_package/short_first.py", site)
    check = "from realizer_order.conformance import check_backend as c; c('hashed', [(list('abcdefgh'), 'box')])"
    *_, opening, fault = run(sys.executable, "-c", check, packages=site, status=1)
    assert opening.endswith("the backend 'hashed' breaks these promises:")
    assert fault.startswith("- the same in another process: ")


def test_german_needs_one_module_and_an_entry_point(install, run):
    site = install("german", (EXAMPLES / "german.py").read_text(encoding="utf-8"))
    given, mended = (
        "Dort steht ein hölzerner alter Tisch.",
        "Dort steht ein alter hölzerner Tisch.",
    )
    assert run("realizer-order", "fix", "--lang", "de", stdin=given, packages=site) == [
        mended
    ]
    program = f"""
import spacy
from realizer_order.conformance import check_backend
check_backend("de-classes", [(["rote", "alte", "große"], "Kiste")], lang="de", unknown=["blaue", "runde"])
nlp = spacy.blank("de")
nlp.add_pipe("modifier_order")
print(nlp({given!r})._.reordered_text)
"""
    assert run(sys.executable, "-c", program, packages=site) == [mended]
