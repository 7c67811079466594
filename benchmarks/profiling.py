"""Tells which of the project's modules a call spends its time in."""

import signal
from collections import Counter
from collections.abc import Callable
from types import FrameType

#: Seconds between samples.
INTERVAL = 0.0002


def time_by_module(work: Callable[[], object], most: int) -> list[tuple[str, float]]:
    """The costliest modules with their percentages, and then the rest as one.

    Time inside NumPy or Python's own library goes to the module that called it. The
    stack is sampled, since tracing every call would make small functions look slow.
    """
    samples = Counter[str]()

    def sample(_: int, frame: FrameType | None) -> None:
        while frame:
            module = frame.f_globals.get("__name__", "")
            if module.startswith("realizer_order"):
                samples[module] += 1
                return
            frame = frame.f_back

    previous = signal.signal(signal.SIGALRM, sample)
    signal.setitimer(signal.ITIMER_REAL, INTERVAL, INTERVAL)
    try:
        work()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    counts = {f"`{module}`": count for module, count in samples.most_common(most)}
    if rest := samples.total() - sum(counts.values()):
        counts["the others"] = rest
    return [(name, 100 * count / samples.total()) for name, count in counts.items()]
