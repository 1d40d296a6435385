"""Storing an event from a file, where its director may have that event already."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Literal

from lexiko.base.messages import t, translate
from lexiko.tournament.model.checks import EventError
from lexiko.tournament.model.event import Event
from lexiko.tournament.model.names import TITLE_LENGTH, tidy
from lexiko.tournament.service.repository import Heading, StoredEvent, TournamentRepository

IfStored = Literal["copy", "ask", "replace"]
_COPY_MARK_LENGTH = 20


def import_event(
    repository: TournamentRepository, visitor: str, event: Event, if_stored: IfStored
) -> StoredEvent:
    """Store an event. Its original is the director's only one of that name and date."""

    def called(name: str) -> list[Heading]:
        return [x for x in repository.namesakes(name, visitor) if x.date == event.date.isoformat()]

    alike = called(event.name)
    if len(alike) == 1 and if_stored == "replace":
        return repository.restore(alike[0].id, visitor, event)
    if len(alike) == 1 and if_stored == "ask":
        raise EventError("you have the event {name} already", "event_exists", name=event.name)
    if alike:
        event = replace(event, name=next(x for x in _copy_names(event.name) if not called(x)))
    return repository.add(event, visitor)


def _copy_names(name: str) -> Iterator[str]:
    stem = tidy(name[: TITLE_LENGTH - _COPY_MARK_LENGTH])
    return (translate(t("{name} (copy {number})", name=stem, number=n)) for n in count(1))
