"""Writes the tiny inputs, compressed where the real ones are."""

import json
import lzma


def write_text(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    data = text.encode()
    path.write_bytes(lzma.compress(data, preset=0) if path.suffix == ".xz" else data)


def write_rows(path, rows):
    lines = [json.dumps(row, ensure_ascii=False) + "\n" for row in rows]
    write_text(path, "".join(lines))
