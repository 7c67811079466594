"""How a command ends."""

import sys

FINDINGS = 1
BAD_INPUT = 2
#: What a shell reports for a program that SIGPIPE ended.
CLOSED_PIPE = 141


def complain(error: Exception) -> None:
    print(f"Error: {error}", file=sys.stderr)
