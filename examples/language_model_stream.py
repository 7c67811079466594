"""Mends a language model's answer while its tokens arrive."""

import asyncio
import re
from collections.abc import AsyncIterator

from realizer_order import Orderer

ANSWER = """\
She bought a wooden old table. It came in a **red big** box.

```
print(a wooden old table)
```
"""


async def simulated_model() -> AsyncIterator[str]:
    """Stands for a client library's stream of text. A token may end inside a word."""
    for token in re.findall(r" ?\w{1,4}|\W", ANSWER):
        await asyncio.sleep(0.01)
        yield token


async def main() -> None:
    async for piece in Orderer().stream(simulated_model(), format="markdown"):
        print(piece, end="", flush=True)


asyncio.run(main())
