"""The command line."""

from realizer_order.cli.commands import app, main

__all__ = ["app", "main"]
