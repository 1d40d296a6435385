"""The players' messages to each other. They change nothing in the game or its table."""

import time

from sqlalchemy import Connection

from lexiko.base import limits
from lexiko.base.errors import InputError
from lexiko.base.refusals import ConflictError, ForbiddenError, NotFoundError, TooManyError
from lexiko.play.service.repository import GameRepository
from lexiko.play.service.table import Kind, Table, has_other_people
from lexiko.play.store import chat
from lexiko.play.store.chat import Message


def topic_of(game_id: str) -> str:
    """It is not the game's own topic, so that a move wakes no reader of messages."""
    return f"{game_id}/messages"


def may_write(table: Table, visitor: str) -> bool:
    return bool(_seats(table, visitor)) and has_other_people(table.seats, table.members, visitor)


def read(repository: GameRepository, game_id: str, visitor: str, after: int) -> list[Message]:
    """The messages that follow the one with this number."""
    _as_player(repository, game_id, visitor)
    with repository.database.reading() as connection:
        return chat.after(connection, game_id, after)


def write(
    repository: GameRepository, game_id: str, visitor: str, text: str, key: str | None
) -> Message:
    """Store a message, and tell the other processes. A key that is known stores nothing more."""
    table = _as_player(repository, game_id, visitor)
    if not may_write(table, visitor):
        raise ConflictError("there is nobody else in this game", "nobody_else")
    if not text:
        raise InputError("a message cannot be empty")
    name = ", ".join(table.game.players[seat] for seat in table.seats_of(visitor))

    def store(connection: Connection) -> Message:
        if not chat.lock_game(connection, game_id):
            raise NotFoundError("game")
        if key and (earlier := chat.with_key(connection, game_id, visitor, key)):
            return earlier
        count = chat.count(connection, game_id)
        if count >= limits.CHAT_MESSAGES_PER_GAME:
            raise TooManyError("messages", limits.CHAT_MESSAGES_PER_GAME)
        message = Message(game_id, count + 1, str(visitor), key, name, text, time.time())
        chat.add(connection, message)
        repository.notifications.announce(connection, topic_of(game_id))
        return message

    return repository.database.write(store)


def _seats(table: Table, visitor: str) -> list[int]:
    return table.seats_of(visitor) if table.kind is Kind.GAME else []


def _as_player(repository: GameRepository, game_id: str, visitor: str) -> Table:
    table = repository.load(game_id, visitor)
    if not _seats(table, visitor):
        raise ForbiddenError("only the players of a game share its messages", "not_allowed")
    return table
