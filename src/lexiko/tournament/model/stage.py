"""The groups or the final that a round belongs to."""

from dataclasses import dataclass

from lexiko.tournament.model.event import Division, Event
from lexiko.tournament.model.pairing import groups
from lexiko.tournament.model.ranking import Finalist, rank_final


@dataclass(frozen=True)
class Stage:
    """What pairings and standings show of a round's phase. Both parts are usually empty."""

    groups: dict[str, int]
    """The number of each player's group."""
    final: list[Finalist]


def stage_of(event: Event, division: Division, round: int | None) -> Stage:
    """The stage of a round. None is the last round."""
    return Stage(groups(event, division.name, round), rank_final(division, round))
