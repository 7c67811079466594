"""Files that a release saved open, and give the answers that it gave."""

import json
import subprocess
from pathlib import Path

import pytest

from realizer_order import Orderer, train

from . import saved

HERE = Path(__file__).parent
#: For each release, a commit that holds its shipped models.
COMMITS = {"0.1.0": "2f4883b", "0.2.0": "99bc688", "0.3.0": "9e6ee01"}
ANSWERS = {
    (release, name): answer
    for release in COMMITS
    for path in sorted(HERE.glob(f"saved_by_{release}/*answers.json"))
    for name, answer in json.loads(path.read_bytes()).items()
}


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


def shipped_models(release, name, folder):
    """A user's adapted model holds all of one of these, which are too large to copy."""
    model = name.split()[1] if name.endswith(".model") else "en-ranker.model"
    blob = f"{COMMITS[release]}:resources/realizer_order_data/{model}"
    shown = subprocess.run(["git", "show", blob], cwd=HERE, capture_output=True)
    if shown.returncode:
        pytest.skip("this needs the git history")
    (folder / model).write_bytes(shown.stdout)
    return folder


@pytest.mark.parametrize(("release", "name"), ANSWERS)
def test_a_saved_file_gives_the_answers_that_it_gave(release, name, tmp_path):
    folder, released = HERE / f"saved_by_{release}", ANSWERS[release, name]
    if name.startswith("shipped"):
        folder = shipped_models(release, name, tmp_path)
    assert released
    assert as_released(saved.questions()[name](folder), released) == released


@pytest.mark.parametrize("release", COMMITS)
@pytest.mark.parametrize(("backend", "lang"), saved.BACKENDS.items())
def test_an_adapted_model_can_be_adapted_again(release, backend, lang, tmp_path):
    folder = HERE / f"saved_by_{release}"
    base, model = folder / f"{backend}-adapted.model", tmp_path / "model"
    modifiers, head = next(saved.groups(lang, 1, seed=3))
    habit = Orderer(lang, model=base).order(modifiers[:2], head)[::-1]
    rows = saved.write_rows(tmp_path / "rows.jsonl", [(habit, head)] * 1000)
    train([rows, folder / f"{lang}.counts"], model, lang=lang, model=base)
    assert Orderer(lang, model=model).order(habit[::-1], head) == habit
