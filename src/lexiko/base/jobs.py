"""Running many calls of one function, on local threads or on a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Generic, Protocol, TypeVar

Shared = TypeVar("Shared")
Argument = TypeVar("Argument")
Result = TypeVar("Result")

CALLS_IN_FLIGHT = 4
"""For each thread. Results come in order, so one slow call must not leave the others idle."""


class Backend(Protocol):
    """A place where calls run."""

    def threads(self) -> int: ...

    def share(self, work: Callable[[Argument], Result]) -> Callable[[Argument], "Call[Result]"]:
        """Make ``work`` known to every worker, and return what starts a call of it."""


_Outcome = TypeVar("_Outcome", covariant=True)


class Call(Protocol[_Outcome]):
    """A call that has been started."""

    def result(self) -> _Outcome: ...

    def cancel(self) -> object: ...


class Halt(Event):
    """Tells calls on local threads to end early. A worker of a cluster gets one of its own."""

    def __reduce__(self) -> tuple[type["Halt"], tuple[()]]:
        return Halt, ()


class Workers:
    """The threads of this machine or of a cluster."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self.count = backend.threads()
        """How many calls run at once. On a cluster, this follows the workers that come and go."""

    def map(
        self,
        function: Callable[[Shared, Argument], Result],
        shared: Shared,
        arguments: Iterable[Argument],
    ) -> Generator[Result, None, None]:
        """``function(shared, argument)`` for each argument, in order. They may be endless.

        A call that has begun runs to its end, so Ctrl-C is only as quick as one call is short.
        For a cluster everything must pickle, and a call may be repeated if its worker dies.
        """
        start = self._backend.share(partial(function, shared))
        calls: deque[Call[Result]] = deque()
        try:
            for argument in arguments:
                calls.append(start(argument))
                self.count = self._backend.threads()
                while len(calls) >= CALLS_IN_FLIGHT * self.count:
                    yield calls.popleft().result()
            while calls:
                yield calls.popleft().result()
        finally:
            for call in calls:
                call.cancel()


class _Threads:
    def __init__(self, count: int) -> None:
        self._count = count
        self._pool = ThreadPoolExecutor(count)

    def threads(self) -> int:
        return self._count

    def share(self, work: Callable[[Argument], Result]) -> Callable[[Argument], Call[Result]]:
        return lambda argument: self._pool.submit(work, argument)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


class _Caller:
    """The calling thread itself, which makes a call when it asks for the result."""

    def threads(self) -> int:
        return 1

    def share(self, work: Callable[[Argument], Result]) -> Callable[[Argument], Call[Result]]:
        return lambda argument: _Deferred(partial(work, argument))


@dataclass(frozen=True)
class _Deferred(Generic[Result]):
    work: Callable[[], Result]

    def result(self) -> Result:
        return self.work()

    def cancel(self) -> None:
        """It has not begun, so there is nothing to stop."""


def core_count() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def open_workers(threads: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """Local threads, by default one for each core, or else the workers of a Dask scheduler."""
    if scheduler is None:
        with closing(_Threads(threads or core_count())) as pool:
            yield Workers(pool)
    else:
        from lexiko.base.cluster import open_cluster

        with open_cluster(scheduler) as cluster:
            yield Workers(cluster)


def open_quick_workers(threads: int) -> AbstractContextManager[Workers]:
    """For calls of a few milliseconds. One thread is the caller's own, which saves handing over."""
    return nullcontext(Workers(_Caller())) if threads == 1 else open_workers(threads)
