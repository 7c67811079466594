"""Model files: a zip of `model.json` and one `.npy` for each array.

Nothing in one is ever run.
"""

import io
import json
import math
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import IO, Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from realizer_order.errors import ModelError
from realizer_order.io.files import replacing

FORMAT = 1
MAX_BYTES = 2**30
_HEADER = "model.json"
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    RuntimeError,
)

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True, eq=False)
class Model:
    """What a backend learnt.

    `version` numbers the backend's own layout of `arrays` and `meta`, which is JSON
    data.
    """

    backend: str
    lang: str
    version: int = 1
    arrays: Mapping[str, NDArray[Any]] = field(default_factory=dict, repr=False)
    meta: Mapping[str, Any] = field(default_factory=dict, repr=False)

    def to_bytes(self, *, compress: bool = True) -> bytes:
        """The same model gives the same bytes.

        An uncompressed one opens several times faster.
        """
        header = {
            "format": FORMAT,
            "backend": self.backend,
            "lang": self.lang,
            "version": self.version,
        }
        method = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            archive.writestr(
                zipfile.ZipInfo(_HEADER),
                json.dumps(header | {"meta": dict(self.meta)}),
                method,
            )
            for name, array in sorted(self.arrays.items()):
                member = io.BytesIO()
                np.lib.format.write_array(member, np.asarray(array), allow_pickle=False)
                archive.writestr(
                    zipfile.ZipInfo(f"{name}.npy"), member.getvalue(), method
                )
        return buffer.getvalue()

    def save(self, path: str | os.PathLike[str], *, compress: bool = True) -> None:
        """Write atomically, and only what can be read again."""
        if (size := sum(array.nbytes for array in self.arrays.values())) > MAX_BYTES:
            raise ModelError(
                f"the model has {size:,} bytes; the limit is {MAX_BYTES:,}"
            )
        with _reporting_damage("the new model"):
            data = self.to_bytes(compress=compress)
        _read(io.BytesIO(data), "the new model")
        try:
            with replacing(Path(path)) as file:
                file.write(data)
        except OSError as error:
            raise ModelError(
                f"cannot write the model {path}: {error.strerror}"
            ) from error

    @classmethod
    def from_bytes(cls, data: bytes) -> "Model":
        """The model that `to_bytes` wrote."""
        return _read(io.BytesIO(data), "the model")


ModelSource = str | os.PathLike[str] | Model


def read_model(source: ModelSource) -> Model:
    """The model in a file, of any backend. A `Model` is returned as it is."""
    if isinstance(source, Model):
        return source
    try:
        with Path(source).open("rb") as file:
            return _read(file, f"the model {source}")
    except OSError as error:
        raise ModelError(
            f"cannot open the model {source}: {error.strerror or error}"
        ) from error


def language_for(lang: str | None, model: object, default: str = "en") -> str:
    """`lang` if it is given, else that of `model` if it is a model file."""
    if lang is None and isinstance(model, str | os.PathLike | Model):
        # It may be a name on a model hub. Any other fault is told when it is loaded.
        with suppress(ModelError):
            return read_model(model).lang
    return default if lang is None else lang


def is_model(path: Path) -> bool:
    """Whether a file begins as a model does; it may still be damaged."""
    with path.open("rb") as file:
        # A zip starts with its first member's header of 30 bytes, and then that
        # member's name.
        return file.read(30 + len(_HEADER)).endswith(_HEADER.encode())


def open_model(
    source: ModelSource | None,
    build: Callable[[Model], T],
    *,
    backend: str,
    version: int,
    shipped: Path | None = None,
) -> T:
    """Read a model of this backend, no newer than `version`, and build a scorer on it.

    `build` should try the model out: a missing array or a wrong shape is then reported
    here as damage. If `source` is the `shipped` model, which never changes, it is built
    once for the whole process.
    """
    if shipped is not None and source == shipped:
        return cast(T, _open_shipped(shipped, build, backend, version))
    if source is None:
        raise ModelError(f"the backend {backend!r} needs a model")
    model = read_model(source)
    name = "the model" if isinstance(source, Model) else f"the model {source}"
    if model.backend != backend:
        raise ModelError(
            f"{name} is for the backend {model.backend!r}, not {backend!r}"
        )
    if model.version > version:
        raise _too_new(name, model.version, version)
    with _reporting_damage(name):
        return build(model)


@cache
def _open_shipped(
    path: Path, build: Callable[[Model], object], backend: str, version: int
) -> object:
    return open_model(path, build, backend=backend, version=version)


def pack_words(words: "list[str] | tuple[str, ...]") -> NDArray[np.uint8]:
    """Strings without line breaks as one array, which opens much faster than JSON."""
    lines = "".join(f"{word}\n" for word in words)
    return np.frombuffer(lines.encode("utf-8", "surrogatepass"), np.uint8)


def unpack_words(array: NDArray[np.uint8]) -> list[str]:
    """The strings that `pack_words` stored."""
    return array.tobytes().decode("utf-8", "surrogatepass").split("\n")[:-1]


def _read(file: IO[bytes], name: str) -> Model:
    with _reporting_damage(name), zipfile.ZipFile(file) as archive:
        members = archive.infolist()
        if (size := sum(member.file_size for member in members)) > MAX_BYTES:
            raise ModelError(
                f"{name} unpacks to {size:,} bytes; the limit is {MAX_BYTES:,}"
            )
        if any(
            member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            for member in members
        ):
            raise ValueError("unknown compression")
        # The zip's directory has no checksum. One wrong length in it turns the later
        # entries, which start with these bytes, into a comment.
        if any(b"PK\x01\x02" in member.comment for member in members):
            raise ValueError("members are missing")
        header = json.loads(archive.read(_HEADER))
        if header["format"] > FORMAT:
            raise _too_new(name, header["format"], FORMAT)
        fields = {key: header[key] for key in ("backend", "lang", "version", "meta")}
        if [type(value) for value in fields.values()] != [str, str, int, dict]:
            raise ValueError(f"{_HEADER} has a value of the wrong type")
        arrays = {
            member.filename.removesuffix(".npy"): _array(archive.read(member))
            for member in members
            if member.filename != _HEADER
        }
        return Model(arrays=arrays, **fields)


def _array(data: bytes) -> NDArray[Any]:
    # numpy.load would allocate whatever size the header claims, and copy the data.
    stream = io.BytesIO(data)
    np.lib.format.read_magic(stream)
    shape, fortran, dtype = np.lib.format.read_array_header_1_0(stream)
    if dtype.kind not in "biuf":
        raise ValueError(f"an array holds {dtype}, not numbers")
    array = np.frombuffer(data, dtype, math.prod(shape), stream.tell())
    if dtype.kind == "f" and np.isnan(array).any():
        raise ValueError("an array holds NaN")
    return array.reshape(shape, order="F" if fortran else "C")


@contextmanager
def _reporting_damage(name: str) -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, ArithmeticError) as error:
        raise ModelError(
            f"{name} is damaged, or is no realizer-order model: {error!r}"
        ) from error


def _too_new(name: str, found: int, known: int) -> ModelError:
    return ModelError(
        f"{name} has format version {found}, newer than this release reads ({known}): "
        "upgrade realizer-order"
    )
