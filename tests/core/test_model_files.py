"""Model files: whole, missing, damaged, too large, too new and hostile."""

import io
import json
import os
import pickle
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from realizer_order import ModelError, model
from realizer_order.io.files import replacing
from realizer_order.plugin import Model, pack_words, read_model, unpack_words

from .toy import toy

WORDS = ["big", "", "赤い", "a\rb", "\ud800"]
MODEL = Model(
    backend="stored",
    lang="toy",
    arrays={
        "sureness": np.array([0.25]),
        "table": np.arange(6).reshape(2, 3).T,
        "words": pack_words(WORDS),
    },
    meta={"note": "赤"},
)


def with_member(name, content):
    buffer = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(MODEL.to_bytes())) as old,
        zipfile.ZipFile(buffer, "w") as new,
    ):
        for member, data in (
            {other: old.read(other) for other in old.namelist()} | {name: content}
        ).items():
            new.writestr(member, data)
    return buffer.getvalue()


@pytest.mark.parametrize("compress", [True, False])
def test_a_model_comes_back_as_it_was_saved(tmp_path, compress):
    MODEL.save(tmp_path / "m", compress=compress)
    again = read_model(tmp_path / "m")
    assert (again.backend, again.lang, again.meta) == ("stored", "toy", {"note": "赤"})
    assert again.arrays["table"].tolist() == [[0, 3], [1, 4], [2, 5]]
    assert unpack_words(again.arrays["words"]) == WORDS
    assert again.to_bytes(compress=compress) == (tmp_path / "m").read_bytes()


def test_a_model_chooses_its_backend_and_a_pickle_finds_it_from_another_folder(
    tmp_path, monkeypatch
):
    MODEL.save(tmp_path / "m")
    monkeypatch.chdir(tmp_path)
    pickles = [pickle.dumps(toy(model=source)) for source in ("m", MODEL)]
    monkeypatch.chdir(tmp_path.parent)
    assert [pickle.loads(data).order(["a", "b"]) for data in pickles] == [
        ["b", "a"]
    ] * 2


@pytest.mark.parametrize("backend", [None, "stored"])
@pytest.mark.parametrize("name", ["missing", "."])
def test_a_missing_model(tmp_path, backend, name):
    with pytest.raises(ModelError, match=f"cannot open the model .*{tmp_path.name}"):
        toy(backend, model=tmp_path / name)


@pytest.mark.parametrize(
    ("backend", "changes", "cause"),
    [
        ("stored", {"backend": "other"}, "for the backend 'other', not 'stored'"),
        (None, {"lang": "ja"}, "for the language 'ja'"),
        (None, {"version": 2}, "version 2, newer .* upgrade"),
        (None, {"arrays": {}}, "damaged.*sureness"),
    ],
)
def test_a_model_that_does_not_fit(backend, changes, cause):
    with pytest.raises(ModelError, match=cause):
        toy(backend, model=replace(MODEL, **changes))


def test_a_newer_container_asks_for_an_upgrade():
    with pytest.raises(ModelError, match="upgrade"):
        Model.from_bytes(with_member("model.json", json.dumps({"format": 2})))


def test_every_truncation_is_reported():
    data = MODEL.to_bytes()
    for length in range(len(data)):
        with pytest.raises(ModelError, match="damaged"):
            Model.from_bytes(data[:length])


@pytest.mark.parametrize("compress", [True, False])
def test_every_flipped_byte_is_reported_or_harmless(tmp_path, compress):
    data, path = MODEL.to_bytes(compress=compress), tmp_path / "m"
    for at in range(len(data)):
        for mask in (0x01, 0xFF):
            path.write_bytes(data[:at] + bytes([data[at] ^ mask]) + data[at + 1 :])
            try:
                assert read_model(path).to_bytes(compress=compress) == data
            except ModelError as error:
                assert str(path) in str(error)


def test_an_oversized_model_is_neither_read_nor_written(tmp_path, monkeypatch):
    large = replace(MODEL, arrays={"zeros": np.zeros(1000)})
    data = large.to_bytes()
    monkeypatch.setattr(model, "MAX_BYTES", 2000)
    assert len(data) < 2000
    for attempt in (lambda: Model.from_bytes(data), lambda: large.save(tmp_path / "m")):
        with pytest.raises(ModelError, match="limit is 2,000"):
            attempt()


def test_an_array_that_claims_terabytes_is_damage():
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        header, {"descr": "<f8", "fortran_order": False, "shape": (2**40,)}
    )
    with pytest.raises(ModelError, match="damaged"):
        Model.from_bytes(with_member("table.npy", header.getvalue()))


def test_pickles_are_never_run(tmp_path):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    array = io.BytesIO()
    np.save(array, np.array([Trap()]), allow_pickle=True)
    for data in (with_member("table.npy", array.getvalue()), pickle.dumps(Trap())):
        with pytest.raises(ModelError, match="damaged"):
            Model.from_bytes(data)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "array", [np.array([np.nan]), np.array(["word"]), np.array([None])]
)
def test_an_unreadable_model_never_replaces_a_good_one(tmp_path, array):
    MODEL.save(tmp_path / "m")
    with pytest.raises(ModelError, match="the new model"):
        replace(MODEL, arrays={"bad": array}).save(tmp_path / "m")
    assert (tmp_path / "m").read_bytes() == MODEL.to_bytes()


def test_an_interrupted_write_leaves_the_old_file_and_no_other(tmp_path):
    (tmp_path / "m").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "m") as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(os.name != "posix", reason="needs links, modes and pipes")
def test_saving_keeps_links_and_permissions_and_replaces_only_files(tmp_path):
    (tmp_path / "m").touch(0o600)
    (tmp_path / "link").symlink_to("m")
    MODEL.save(tmp_path / "link")
    assert (tmp_path / "m").read_bytes() == MODEL.to_bytes()
    assert (tmp_path / "m").stat().st_mode & 0o777 == 0o600
    os.mkfifo(tmp_path / "pipe")
    for name in ("pipe", ".", "nowhere/m"):
        with pytest.raises(ModelError, match="cannot write"):
            MODEL.save(tmp_path / name)
