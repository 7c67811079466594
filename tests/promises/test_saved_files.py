"""Files that 0.1.0 saved open, and give the answers that it gave."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.release import environment
from realizer_order import Orderer, train

from . import saved

SMALL = Path(__file__).with_name("saved_by_0.1.0")


def as_released(today, released):
    """`today`, less the keys that were added since, and with rounding forgiven."""
    if isinstance(today, dict) and isinstance(released, dict):
        kept = [key for key in released if key in today]
        return {key: as_released(today[key], released[key]) for key in kept}
    if isinstance(today, list | tuple) and isinstance(released, list):
        return [*map(as_released, today, released), *today[len(released) :]]
    if isinstance(today, float) and today == pytest.approx(released, abs=1e-4):
        return released
    return today


def assert_same_answers(folder, name, groups):
    released = json.loads((folder / "answers.json").read_bytes())[name]
    assert released
    assert as_released(saved.questions(groups)[name](folder), released) == released


@pytest.mark.parametrize("name", saved.questions(saved.FEW))
def test_small_files(name):
    assert_same_answers(SMALL, name, saved.FEW)


@pytest.fixture(scope="module")
def shipped(release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shipped")
    command = [sys.executable, saved.__file__, "files", "--shipped"]
    subprocess.run(command, cwd=folder, env=environment(release), check=True)
    return folder / "files"


@pytest.mark.parametrize("name", saved.questions(saved.MANY))
def test_the_shipped_models_and_those_adapted_from_them(shipped, name):
    assert_same_answers(shipped, name, saved.MANY)


@pytest.mark.parametrize(("backend", "lang"), saved.BACKENDS.items())
def test_an_adapted_model_can_be_adapted_again(backend, lang, tmp_path):
    base, model = SMALL / f"{backend}-adapted.model", tmp_path / "model"
    modifiers, head = next(saved.groups(lang, 1, seed=3))
    habit = Orderer(lang, model=base).order(modifiers[:2], head)[::-1]
    rows = saved.write_rows(tmp_path / "rows.jsonl", [(habit, head)] * 1000)
    train([rows, SMALL / f"{lang}.counts"], model, lang=lang, model=base)
    assert Orderer(lang, model=model).order(habit[::-1], head) == habit
