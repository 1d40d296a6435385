"""Stored rating lists. Each is a name, a system and its events, and is worked out on demand."""

from dataclasses import dataclass, replace

from sqlalchemy import RowMapping

from lexiko.base.errors import InputError
from lexiko.services import limits
from lexiko.services.desk import Desk
from lexiko.services.errors import NotFoundError, TooManyError
from lexiko.services.table import new_id
from lexiko.store import tournaments as stored
from lexiko.tournament.entry_lists import Entries
from lexiko.tournament.model import Player, identity
from lexiko.tournament.rating_lists import Listed, rating_list
from lexiko.tournament.ratings import check_system


@dataclass(frozen=True)
class RatingList:
    id: str
    name: str
    system: str


def create(desk: Desk, visitor: str, name: str, system: str) -> RatingList:
    check_system(system)
    if not name:
        raise InputError("a rating list needs a name")
    new = RatingList(new_id(), name, system)
    with desk.database.writing() as connection:
        if len(stored.lists_of(connection, visitor)) >= limits.RATING_LISTS_A_VISITOR:
            raise TooManyError("rating lists", limits.RATING_LISTS_A_VISITOR)
        stored.add(connection, stored.rating_lists, visitor=visitor, **vars(new))
    return new


def load(desk: Desk, list_id: str) -> RatingList:
    """Anyone who knows a list's id may read it."""
    with desk.database.reading() as connection:
        row = stored.read(connection, stored.rating_lists, list_id) if list_id.isalnum() else None
    if row is None:
        raise NotFoundError("rating list")
    return _list(row)


def lists_of(desk: Desk, visitor: str) -> list[RatingList]:
    with desk.database.reading() as connection:
        return [_list(row) for row in stored.lists_of(connection, visitor)]


def require_own(desk: Desk, visitor: str, list_id: str) -> None:
    if all(own.id != list_id for own in lists_of(desk, visitor)):
        raise NotFoundError("rating list")


def remove(desk: Desk, visitor: str, list_id: str) -> None:
    """Its events stay."""
    require_own(desk, visitor, list_id)
    for heading in desk.headings(None, list_id):
        desk.touch(heading.id, rating_list=None)
    with desk.database.writing() as connection:
        stored.delete(connection, stored.rating_lists, list_id)


def assign(desk: Desk, visitor: str, event_id: str, list_id: str | None) -> None:
    """Let an event count for one of the director's own lists, or for none."""
    desk.load_as_director(event_id, visitor)
    if list_id is not None:
        require_own(desk, visitor, list_id)
    desk.touch(event_id, rating_list=list_id)


def players_of(desk: Desk, listing: RatingList, without: str | None = None) -> list[Listed]:
    ids = (heading.id for heading in desk.headings(None, listing.id) if heading.id != without)
    return rating_list((desk.load(event_id).event for event_id in ids), listing.system)


def with_ratings(
    desk: Desk, list_id: str | None, event_id: str | None, entries: Entries
) -> Entries:
    """The entries, with the list's rating for each player who came without one."""
    if list_id is None:
        return entries
    known = {identity(x.name): x for x in players_of(desk, load(desk, list_id), event_id)}

    def rated(player: Player) -> Player:
        listed = None if player.rating else known.get(identity(player.name))
        return replace(player, rating=listed.rating, games=listed.games) if listed else player

    return {division: list(map(rated, players)) for division, players in entries.items()}


def _list(row: RowMapping) -> RatingList:
    return RatingList(row["id"], row["name"], row["system"])
