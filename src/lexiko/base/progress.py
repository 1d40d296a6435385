"""How long work tells a face about its progress, without knowing how that is shown."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Report = Callable[[float], None]
"""Takes the share of a task that is done, from 0 to 1."""

Display = Callable[[str], AbstractContextManager[Report]]
"""Shows the task of the given title while its context lasts."""


@contextmanager
def _silent(title: str) -> Iterator[Report]:
    yield lambda done: None


display: ContextVar[Display] = ContextVar("display", default=_silent)


def task(title: str) -> AbstractContextManager[Report]:
    """Announce long work: ``with task("Indexing") as report: report(0.5)``."""
    return display.get()(title)
