"""Locks that a forked process can still take."""

# Handlers run before a fork in the reverse order of their registration. That of
# `logging` must run after ours, since a thread that holds our lock may have to log.
import logging  # noqa: F401
import os
import threading
from contextlib import AbstractContextManager


def fork_safe_lock() -> AbstractContextManager[bool]:
    """A lock for which a fork waits.

    A child has only the thread that forked. It would wait for ever on a lock that
    another thread held, and find that thread's work half done.
    """
    lock = threading.RLock()
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(
            before=lock.acquire,
            after_in_parent=lock.release,
            after_in_child=lock.release,
        )
    return lock
