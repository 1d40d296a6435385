"""Rating lists. Each is recomputed from its events, so a correction reaches all later ones."""

import datetime
import re
from collections.abc import Iterable
from dataclasses import dataclass

from lexiko.tournament.model import ratings
from lexiko.tournament.model.event import Division, Event
from lexiko.tournament.model.names import identity
from lexiko.tournament.model.ratings import Rating, Strength, Strengths, strength_of


@dataclass(frozen=True)
class Step:
    """What one event did to a rating."""

    event: str
    date: datetime.date
    old: int
    new: int


@dataclass(frozen=True)
class Listed:
    name: str
    rating: int
    games: int
    history: tuple[Step, ...]


Known = dict[str, tuple[Listed, Strength]]
"""The players on a list, by their identity."""


def rating_list(events: Iterable[Event], system: str = "naspa") -> list[Listed]:
    """Everyone with a rated game, the highest first. Events count by date, and in a day by name.

    Players are known by name. The rating on an entry counts only for a player new to the list.
    """
    players = (listed for listed, _ in _list_after(events, system).values())
    return sorted(players, key=lambda player: (-player.rating, player.name))


def rate_in_list(
    event: Event, others: Iterable[Event], system: str, division: str | None = None
) -> list[Rating]:
    """An event's ratings as a list has them, to which the other events belong too."""
    part, place = event.division(division), _sort_key(event)
    known = _list_after((other for other in others if _sort_key(other) < place), system)
    return ratings.ratings_from(_before(part, event.date, known), part, system)


def _sort_key(event: Event) -> tuple[datetime.date, tuple[str | int, ...], str]:
    """An event's place in a list, which depends only on the event itself."""
    # Numbers in a name compare as numbers, so that "Session 9" comes before "Session 10".
    parts = re.split(r"(\d+)", event.name.casefold())
    name = tuple(int(part) if index % 2 else part for index, part in enumerate(parts))
    return event.date, name, repr([division.rounds for division in event.divisions])


def _list_after(events: Iterable[Event], system: str) -> Known:
    ratings.check_system(system)
    known: Known = {}
    # An event that is given twice, as by two patterns of file names, counts once.
    distinct = {_sort_key(event): event for event in reversed(list(events))}
    for _, event in sorted(distinct.items()):
        for division in event.divisions:
            before = _before(division, event.date, known)
            for name, new in ratings.rate_division(division, system, before).items():
                if new.games > before[name].games:
                    key = identity(name)
                    step = Step(event.name, event.date, before[name].rating, new.rating)
                    history = known[key][0].history if key in known else ()
                    known[key] = Listed(name, new.rating, new.games, (*history, step)), new
    return known


def _before(division: Division, date: datetime.date, known: Known) -> Strengths:
    before = {}
    for player in division.players:
        if identity(player.name) in known:
            listed, strength = known[identity(player.name)]
            days = (date - listed.history[-1].date).days
            before[player.name] = ratings.after_pause(strength, days)
        else:
            # A rating that a list filled in holds the results of events that count on their own.
            before[player.name] = Strength() if player.from_list else strength_of(player)
    return before
