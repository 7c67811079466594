"""The work folder, from which a killed run resumes.

All in it is named by a digest of what it was made from.
"""

import hashlib
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from realizer_order.corpus.counts import unpack
from realizer_order.errors import InputError
from realizer_order.io.files import replacing, writing

_OURS = re.compile(r"[0-9a-f]{64}\.(shard|checkpoints)|\.[0-9a-f]{16}\.part")


def digest(*parts: bytes) -> str:
    """A name for these parts, in this order."""
    hashes = [hashlib.sha256(part).digest() for part in parts]
    return hashlib.sha256(b"".join(hashes)).hexdigest()


@dataclass(frozen=True)
class Work:
    """The shards and checkpoints of a run."""

    folder: Path

    def load_shard(self, key: str) -> bytes | None:
        """None if it is missing or damaged, and must be made again."""
        with suppress(OSError, InputError):
            shard = (self.folder / f"{key}.shard").read_bytes()
            unpack(shard, key)
            return shard
        return None

    def save_shard(self, key: str, shard: bytes) -> None:
        """Keep a shard, whole or not at all."""
        with writing(self.folder), replacing(self.folder / f"{key}.shard") as file:
            file.write(shard)

    def checkpoints(self, key: str) -> Path:
        """A folder for the backend's own use."""
        path = self.folder / f"{key}.checkpoints"
        with writing(path):
            path.mkdir(exist_ok=True)
        return path

    def clear(self) -> None:
        """Remove what runs have left, and nothing of the user's."""
        for path in self.folder.glob("*"):
            if _OURS.fullmatch(path.name):
                with suppress(OSError):
                    if path.is_dir():
                        shutil.rmtree(path)
                    else:
                        path.unlink()


@contextmanager
def work_beside(output: Path) -> Iterator[Work]:
    """The folder is cleared if the block ends well, and removed once it is empty."""
    work = Work(output.with_name(f".{output.name}.work"))
    with writing(work.folder):
        work.folder.mkdir(exist_ok=True)
    try:
        yield work
        work.clear()
    finally:
        with suppress(OSError):
            work.folder.rmdir()
