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
from realizer_order.corpus.outputs import writing
from realizer_order.errors import InputError
from realizer_order.files import replacing

_OURS = re.compile(r"[0-9a-f]{64}\.(shard|checkpoints)|\.[0-9a-f]{16}\.part")


def digest(*parts: bytes) -> str:
    return hashlib.sha256(
        b"".join(hashlib.sha256(part).digest() for part in parts)
    ).hexdigest()


@dataclass(frozen=True)
class Work:
    folder: Path

    def load_shard(self, key: str) -> bytes | None:
        """None if it is missing or damaged, and must be made again."""
        with suppress(OSError, InputError):
            shard = (self.folder / f"{key}.shard").read_bytes()
            unpack(shard, key)
            return shard
        return None

    def save_shard(self, key: str, shard: bytes) -> None:
        with writing(self.folder), replacing(self.folder / f"{key}.shard") as file:
            file.write(shard)

    def checkpoints(self, key: str) -> Path:
        path = self.folder / f"{key}.checkpoints"
        with writing(path):
            path.mkdir(exist_ok=True)
        return path

    def clear(self) -> None:
        for path in self.folder.glob("*"):
            if _OURS.fullmatch(path.name):
                with suppress(OSError):
                    shutil.rmtree(path) if path.is_dir() else path.unlink()


@contextmanager
def work_beside(output: Path) -> Iterator[Work]:
    """The folder is cleared if the block ends well, and removed whenever it is empty."""
    work = Work(output.with_name(f".{output.name}.work"))
    with writing(work.folder):
        work.folder.mkdir(exist_ok=True)
    try:
        yield work
        work.clear()
    finally:
        with suppress(OSError):
            work.folder.rmdir()
