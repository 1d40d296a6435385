"""A tournament in the app's database."""

import os
from collections.abc import Callable
from typing import Concatenate, ParamSpec, Self

from lexiko.services.desk import Desk, Logged
from lexiko.store.database import Database
from lexiko.tournament.model import Event

Arguments = ParamSpec("Arguments")


class Tournament:
    """A stored event, by its name or id. The browser and other processes may work on it too.

    ``database`` is a URL as for ``lexiko serve``, and by default the app's own.
    """

    def __init__(self, name: str, database: str | None = None) -> None:
        self._desk = open_desk(database)
        self.id = self._desk.find(name)

    @classmethod
    def create(cls, event: Event, database: str | None = None) -> Self:
        """Store an event."""
        new = cls.__new__(cls)
        new._desk = open_desk(database)
        new.id = new._desk.add(event, None).id
        return new

    @property
    def event(self) -> Event:
        """The event as it is stored now."""
        return self._desk.load(self.id).event

    @property
    def director_link(self) -> str:
        """The path in the app that makes a director of whoever opens it."""
        return self._desk.load(self.id).director_link

    def apply(
        self,
        change: Callable[Concatenate[Event, Arguments], Event],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Event:
        """Store and log a change from ``lexiko.tournament``: ``apply(pair)``."""
        return self._desk.change(self.id, None, lambda x: change(x, *arguments, **options)).event

    def log(self) -> list[Logged]:
        """Every change, the newest first."""
        return self._desk.log(self.id)

    def undo(self, number: int | None = None) -> Event:
        """Take back the latest change, or the result with that number in the log."""
        return self._desk.undo(self.id, None, number).event

    def delete(self) -> None:
        self._desk.remove(self.id, None)

    def __repr__(self) -> str:
        return f"<Tournament {self.event.name!r}>"


def open_desk(database: str | None) -> Desk:
    return Desk(Database(database or os.environ.get("LEXIKO_DATABASE") or None))
