"""A visitor's games as lines of a list. No game is replayed for them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection
from sqlalchemy.sql import bindparam, case, func, or_, select

from lexiko.base.documents import Json
from lexiko.play.store.chat import messages
from lexiko.play.store.games import Member, games, members

_VISITOR = bindparam("visitor", type_=members.c.visitor.type)
_own, _rematch = members.alias(), games.alias()
_THEIRS = select(_own.c.game_id).where(_own.c.visitor == _VISITOR)
_LATEST_FIRST = games.c.updated.desc(), games.c.id
_IS_GAME, _IS_OVER = games.c.kind == "game", games.c.status == "over"
_REMATCH_SEATS = select(_rematch.c.seating["seats"]).where(
    _rematch.c.id == games.c.seating["rematch"].as_string()
)
_LAST_MESSAGE = select(func.coalesce(func.max(messages.c.number), 0)).where(
    messages.c.game_id == games.c.id, messages.c.visitor != _VISITOR
)
# There is a row for each member. A board's seating is left alone, as it holds a long history.
_ROWS = (
    select(
        *members.c["visitor", "seat"],
        *games.c["id", "kind", "status", "updated", "flag_at", "summary"],
        case((_IS_GAME, games.c.seating["seats"])).label("all_seats"),
        case((_IS_GAME & _IS_OVER, _REMATCH_SEATS.scalar_subquery())).label("rematch_seats"),
        _LAST_MESSAGE.scalar_subquery().label("last_message"),
    )
    .join_from(games, members)
    .order_by(*_LATEST_FIRST, members.c.seat)
)
# Every open page asks for this, and building a statement takes longer than running it.
_CURRENT = _ROWS.where(
    games.c.id.in_(_THEIRS.where(_own.c.seat >= 0)),
    _IS_GAME,
    or_(~_IS_OVER, games.c.updated >= bindparam("since")),
)


@dataclass(frozen=True)
class Listed:
    """A game in a visitor's list."""

    id: str
    kind: str
    status: str
    updated: float
    flag_at: float | None
    summary: Json
    all_seats: list[Json] | None
    rematch_seats: list[Json] | None
    last_message: int
    """The number of the latest message that somebody else wrote, or 0."""
    members: set[Member] = field(default_factory=set)
    seats: list[int] = field(default_factory=list)
    """The visitor's own."""


def current(connection: Connection, visitor: str, since: float) -> list[Listed]:
    """The games in which a visitor has a seat, but for those that ended before then."""
    return _gathered(connection.execute(_CURRENT, {"visitor": visitor, "since": since}), visitor)


def search(
    connection: Connection,
    visitor: str,
    words: Collection[str],
    kind: str | None,
    status: str | None,
    page: slice,
) -> tuple[int, list[Listed]]:
    """How many of a visitor's games have all the words, and a page of them, latest first."""
    wanted = [
        games.c.id.in_(_THEIRS),
        *(games.c.search.contains(word, autoescape=True) for word in words),
        *([games.c.kind == kind] if kind else []),
        *([games.c.status == status] if status else []),
    ]
    values = {"visitor": visitor}
    total = connection.execute(select(func.count()).where(*wanted), values).scalar_one()
    latest = select(games.c.id).where(*wanted).order_by(*_LATEST_FIRST).correlate(None)
    query = _ROWS.where(games.c.id.in_(latest.slice(page.start, page.stop)))
    return total, _gathered(connection.execute(query, values), visitor)


def _gathered(rows: Iterable[Sequence[Any]], visitor: str) -> list[Listed]:
    listed: dict[str, Listed] = {}
    for member, seat, game_id, *columns in rows:
        game = listed.setdefault(game_id, Listed(game_id, *columns))
        game.members.add((member, seat))
        if member == visitor and seat >= 0:
            game.seats.append(seat)
    return list(listed.values())
