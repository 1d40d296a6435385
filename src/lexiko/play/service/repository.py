"""The repository of stored games. Every change goes through ``GameRepository.change``."""

import hashlib
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from cachetools import LRUCache
from sqlalchemy import Connection

from lexiko.base import limits
from lexiko.base.database.connection import Database
from lexiko.base.database.notifications import Notifications
from lexiko.base.errors import InputError, LexikoError
from lexiko.base.ids import is_id
from lexiko.base.refusals import BusyError, ConflictError, NotFoundError, TooManyError
from lexiko.engine.players.player import Player
from lexiko.lists.service import WordLists
from lexiko.lists.store import word_lists
from lexiko.play.service.invitations import Invitations
from lexiko.play.service.rows import row_of, search_words, table_of
from lexiko.play.service.table import SPECTATOR, Table
from lexiko.play.store import games, listing
from lexiko.play.store.uptime import Uptime

CACHED_TABLES = 2_000
"""Tables are cached because reading a game replays all its events."""
KEPT_RECEIPTS = 16
ATTEMPTS = 50

Change = Callable[[Table], Table]
"""A function from a table to the next. It may be retried, so it must have no side effects."""


class GameRepository:
    """The stored games. Any number of threads and processes may work on them at once."""

    def __init__(self, database: Database, lists: WordLists | None = None) -> None:
        self.database = database
        self.notifications = Notifications(database)
        self.uptime = Uptime(database)
        self.word_lists = lists or WordLists(database)
        self.invitations = Invitations(database)
        self.bots: Mapping[str, Player] = {}
        """The players that the server's owner has named."""
        self.observers: list[Callable[[str, Table | None], None]] = []
        """Callbacks for each table that this process has stored or removed."""
        self._cache: LRUCache[str, Table] = LRUCache(CACHED_TABLES)
        self._lock = threading.Lock()

    def bot(self, name: str) -> Player:
        """One of ``bots``. A name is only ever looked up, so no request can name a program."""
        if name not in self.bots:
            raise InputError("this server was not started with a bot called {name}", name=name)
        return self.bots[name]

    def find(self, game_id: str) -> Table | None:
        """The table as it is stored now, whoever asks."""
        if not is_id(game_id):
            return None
        cached = self._cached(game_id)
        with self.database.reading() as connection:
            if cached and cached.revision == games.revision_of(connection, game_id):
                return cached
            found = games.read(connection, game_id)
        return None if found is None else self._remember(table_of(*found))

    def load(self, game_id: str, visitor: str | None) -> Table:
        """A table that the visitor belongs to. None stands for the server itself."""
        table = self.find(game_id)
        if table is None or not (visitor is None or table.admits(visitor)):
            raise NotFoundError("game")
        return table

    def search(
        self, visitor: str, text: str, kind: str | None, status: str | None, page: slice
    ) -> tuple[int, list[listing.Listed]]:
        """How many of a visitor's games match, and one page of them."""
        with self.database.reading() as connection:
            return listing.search(connection, visitor, search_words(text), kind, status, page)

    def add(self, table: Table, visitor: str) -> Table:
        table = replace(table, **self._times(table, starts_clock=True))
        row = row_of(table)
        with self.database.writing() as connection:
            if games.count_of(connection, visitor) >= limits.GAMES_PER_VISITOR:
                raise TooManyError("games", limits.GAMES_PER_VISITOR)
            games.add(connection, row)
            games.set_members(connection, table.id, table.members)
        self._publish(table.id, table)
        return table

    def change(self, game_id: str, visitor: str | None, change: Change) -> Table:
        """Apply a change and store it. A table with nobody left but spectators is removed."""
        # The table in memory is nearly always the latest, and storing its successor proves that.
        cached = self._cached(game_id)
        if cached and (visitor is None or cached.admits(visitor)):
            try:
                new = change(cached)
            except LexikoError:
                if self.find(game_id) is cached:
                    raise
            else:
                if new is not cached and (stored := self._store(cached, new)):
                    return stored
        for _ in range(ATTEMPTS):
            old = self.load(game_id, visitor)
            new = change(old)
            if stored := old if new is old else self._store(old, new):
                return stored
        raise BusyError

    def change_once(
        self, game_id: str, visitor: str, version: int | None, request: object, change: Change
    ) -> Table:
        """Grant a request made for one version of a game. Asked again, it changes nothing."""
        receipt = hashlib.sha256(ascii((visitor, version, request)).encode()).hexdigest()[:16]

        def once(table: Table) -> Table:
            if receipt in table.receipts:
                return table
            if version is not None and not 0 <= table.version - version <= table.race_versions:
                if not table.variant.has_turns:
                    raise ConflictError("too late: that round was over already", "stale")
                raise ConflictError("the game has moved on; look at it again", "stale")
            receipts = (*table.receipts, receipt)[-KEPT_RECEIPTS:]
            return replace(change(table), receipts=receipts)

        return self.change(game_id, visitor, once)

    def commit(
        self, game_id: str, write: Callable[[Connection], bool], table: Table | None = None
    ) -> bool:
        """Save a change to a table or a duplicate game, and tell its followers in all processes.

        ``write`` answers whether they have anything to hear of. It may be undone and called again.
        """

        def announced(connection: Connection) -> bool:
            if changed := write(connection):
                self.notifications.announce(connection, game_id)
            return changed

        if changed := self.database.write(announced):
            self._publish(game_id, table)
        return changed

    def remove(self, game_id: str, delete: Callable[[Connection, str], bool]) -> bool:
        """Delete a table or a duplicate game, and any deleted word list that only it still used."""

        def write(connection: Connection) -> bool:
            if deleted := delete(connection, game_id):
                word_lists.purge(connection)
            return deleted

        return self.commit(game_id, write)

    def seconds_on_turn(self, table: Table, to_show: bool = False) -> float:
        """The time that the player to move has used, and that the game does not show yet."""
        if not table.clock_runs:
            return 0.0
        now = self.uptime.glance() if to_show else self.uptime.now()
        return round(max(0.0, now - table.turn_started), 3)

    def _times(self, table: Table, starts_clock: bool) -> dict[str, Any]:
        """The fields that say when a table's clock has started and when its next bot is due."""
        bot, starts = table.next_bot, starts_clock and table.clock_runs
        started = self.uptime.now() if starts else table.turn_started
        return {"turn_started": started, "bot_due": bot and time.time() + bot.delay}

    def _store(self, old: Table, new: Table) -> Table | None:
        """The table as stored, or None if somebody else has changed the old one first."""
        moved = new.game is not old.game or new.word_list != old.word_list
        fields: dict[str, Any] = {"revision": old.revision + 1, "version": old.version + moved}
        if moved or new.is_running != old.is_running:
            fields |= self._times(new, starts_clock=not old.clock_runs)
        if moved:
            fields["race_versions"] = old.race_versions + 1 if _same_race(old, new) else 0
        new = replace(new, **fields)
        if all(seat == SPECTATOR for _, seat in new.members):
            return new if self.remove(old.id, partial(games.delete, earlier=old.revision)) else None
        row = row_of(new, old)
        new = replace(new, saved=row["game"])

        def write(connection: Connection) -> bool:
            replaced = games.replace(connection, row, old.revision)
            if replaced and new.members != old.members:
                games.set_members(connection, new.id, new.members)
            return replaced

        return new if self.commit(old.id, write, new) else None

    def _remember(self, table: Table) -> Table:
        with self._lock:
            self._cache[table.id] = table
        return table

    def _cached(self, game_id: str) -> Table | None:
        with self._lock:
            return self._cache.get(game_id)

    def _publish(self, game_id: str, table: Table | None) -> None:
        if table:
            self._remember(table)
        for observer in self.observers:
            observer(game_id, table)


def _same_race(old: Table, new: Table) -> bool:
    """Whether a change leaves the other seats' actions, which may be on their way, as meant."""
    return len(old.to_act) > 1 and new.is_running and old.game.state.turns == new.game.state.turns
