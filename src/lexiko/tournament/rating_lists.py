"""A rating list is worked out from its events each time, so a correction reaches all later ones."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass

from lexiko.tournament.model import Event, identity
from lexiko.tournament.ratings import (
    Strength,
    after_pause,
    check_system,
    rate_division,
    strength_of,
)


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


def rating_list(events: Iterable[Event], system: str = "naspa") -> list[Listed]:
    """Everyone with a rated game, the highest first. Events count in the order of their dates.

    Players are known by name. The rating on an entry counts only for a player new to the list.
    """
    check_system(system)
    strengths: dict[str, Strength] = {}
    listed: dict[str, Listed] = {}
    for event in sorted(events, key=lambda event: event.date):
        for division in event.divisions:
            before = {player.name: strength_of(player) for player in division.players}
            for name in before:
                if known := listed.get(identity(name)):
                    idle = (event.date - known.history[-1].date).days
                    before[name] = after_pause(strengths[identity(name)], idle)
            for name, new in rate_division(division, system, before).items():
                if new.games > before[name].games:
                    key = identity(name)
                    step = Step(event.name, event.date, before[name].rating, new.rating)
                    history = listed[key].history if key in listed else ()
                    strengths[key] = new
                    listed[key] = Listed(name, new.rating, new.games, (*history, step))
    return sorted(listed.values(), key=lambda player: (-player.rating, player.name))
