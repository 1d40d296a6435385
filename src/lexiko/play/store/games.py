"""Games and analysis boards, and who belongs to each."""

from collections.abc import Collection

from sqlalchemy import JSON, Column, Connection, Double, ForeignKey, Integer, Table, Text
from sqlalchemy.sql import bindparam, func, select

from lexiko.base.database.schema import metadata, visitor_column
from lexiko.base.documents import Json

Member = tuple[str, int]
"""A visitor and a seat. Roles that hold no tiles have negative numbers."""

# A whole game is one row and is written in one statement, so no move is ever half stored.
games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("word_list", Text, index=True),
    Column("updated", Double, nullable=False),
    Column("flag_at", Double, index=True),  # The uptime at which the running clock has run out.
    Column("bot_since", Double, index=True),  # The time of day from which a bot is to act.
    Column("search", Text, nullable=False),
    Column("summary", JSON, nullable=False),
    Column("seating", JSON, nullable=False),
    Column("game", JSON, nullable=False),
)
members = Table(
    "members",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("game_id", Text, ForeignKey(games.c.id, ondelete="CASCADE"), nullable=False, index=True),
    visitor_column(),
    Column("seat", Integer, nullable=False),
)

# These run many times a second, and building a statement takes longer than running it.
_REVISION = select(games.c.revision).where(games.c.id == bindparam("game_id"))
_REPLACE = games.update().where(
    games.c.id == bindparam("game_id"), games.c.revision == bindparam("earlier")
)
_FIRST_FLAG = select(func.min(games.c.flag_at))
_OUT_OF_TIME = select(games.c.id).where(games.c.flag_at <= bindparam("uptime"))
_AWAITING_BOTS = (
    select(games.c.id)
    .where(games.c.bot_since <= bindparam("since"))
    .order_by(games.c.bot_since)
    .limit(bindparam("most"))
)


def revision_of(connection: Connection, game_id: str) -> int | None:
    revision: int | None = connection.scalar(_REVISION, {"game_id": game_id})
    return revision


def read(connection: Connection, game_id: str) -> tuple[Json, frozenset[Member]] | None:
    row = connection.execute(select(games).where(games.c.id == game_id)).first()
    # Members read later than the row can only be newer, and then its revision is out of date.
    query = select(members.c.visitor, members.c.seat).where(members.c.game_id == game_id)
    found = frozenset((visitor, seat) for visitor, seat in connection.execute(query))
    return None if row is None else (row._asdict(), found)


def add(connection: Connection, row: Json) -> None:
    connection.execute(games.insert(), row)


def replace(connection: Connection, row: Json, earlier: int) -> bool:
    """Write a row, unless somebody has changed it since it had the ``earlier`` revision."""
    values = row | {"earlier": earlier}
    values["game_id"] = values.pop("id")
    return connection.execute(_REPLACE, values).rowcount == 1


def set_members(connection: Connection, game_id: str, wanted: Collection[Member]) -> None:
    connection.execute(members.delete().where(members.c.game_id == game_id))
    rows = [{"game_id": game_id, "visitor": visitor, "seat": seat} for visitor, seat in wanted]
    connection.execute(members.insert(), rows)


def delete(connection: Connection, game_id: str, earlier: int) -> bool:
    """Remove a game, unless somebody has changed it since it had the ``earlier`` revision."""
    statement = games.delete().where(games.c.id == game_id, games.c.revision == earlier)
    return connection.execute(statement).rowcount == 1


def touch_games_of(connection: Connection, visitor: str) -> None:
    """Give a visitor's games new revisions, so that every process reads their members again."""
    theirs = select(members.c.game_id).where(members.c.visitor == visitor)
    statement = games.update().where(games.c.id.in_(theirs))
    connection.execute(statement.values(revision=games.c.revision + 1))


def count_of(connection: Connection, visitor: str) -> int:
    query = select(func.count(members.c.game_id.distinct())).where(members.c.visitor == visitor)
    return connection.execute(query).scalar_one()


def has_running_clock(connection: Connection) -> bool:
    return connection.scalar(_FIRST_FLAG) is not None


def out_of_time(connection: Connection, uptime: float) -> list[str]:
    return list(connection.scalars(_OUT_OF_TIME, {"uptime": uptime}))


def awaiting_bots(connection: Connection, since: float, limit: int) -> list[str]:
    """The games in which a bot has been to move since then or longer, longest first."""
    return list(connection.scalars(_AWAITING_BOTS, {"since": since, "most": limit}))
