"""The repository of stored tournaments. Every change goes through its ``change``."""

import threading
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any
from weakref import WeakValueDictionary

import msgspec
from cachetools import LRUCache
from sqlalchemy import Connection, Table

from lexiko.base import limits
from lexiko.base.database.connection import Database
from lexiko.base.database.notifications import Notifications
from lexiko.base.database.visitor_keys import OWNER
from lexiko.base.errors import InputError
from lexiko.base.ids import new_id
from lexiko.base.messages import t
from lexiko.base.refusals import BusyError, ForbiddenError, NotFoundError, TooManyError
from lexiko.tournament import store
from lexiko.tournament.files.backup import event_from_json, event_to_json
from lexiko.tournament.model import log
from lexiko.tournament.model.checks import EventError, checked
from lexiko.tournament.model.event import Event
from lexiko.tournament.model.log import Action, Summary

CACHED_EVENTS = 32
ATTEMPTS = 50

Change = Callable[[Event], Event]
"""It may be called again on a newer event, so it must do nothing else."""


@dataclass(frozen=True)
class StoredEvent:
    id: str
    revision: int
    event: Event
    rating_list: str | None = None

    @cached_property
    def score_cards(self) -> dict[str, dict[str, Any]]:
        """Where the pages keep those of each division, so that they go with this revision."""
        return {}

    @cached_property
    def document(self) -> dict[str, Any]:
        """The event as JSON, which the next change is compared with."""
        return event_to_json(self.event)


@dataclass(frozen=True)
class Heading:
    id: str
    name: str
    date: str


@dataclass(frozen=True)
class Logged:
    number: int
    time: float
    summary: Summary
    can_undo: bool


_Step = Callable[[StoredEvent], tuple[Event, Logged | None]]
"""It gives the changed event, and the entry of the log that it undoes, if it does."""


class TournamentRepository:
    """Any number of threads and processes may work on an event at once.

    A visitor of None stands for whoever owns the database, and may do everything.
    """

    def __init__(self, database: Database, notifications: Notifications | None = None) -> None:
        self.database = database
        self.observers: list[Callable[[str], None]] = []
        """They hear the id of each event that this process has changed."""
        self._notifications = notifications or Notifications(database)
        self._cache: LRUCache[str, StoredEvent] = LRUCache(CACHED_EVENTS)
        self._cache_lock = threading.Lock()
        self._readers: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        # Within a process, changes queue up rather than spoil each other's attempts.
        self._queues: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()

    def load(self, event_id: str) -> StoredEvent:
        """Anyone who knows an event's id may read it."""
        revision = self.revision(event_id)
        # Of the many who ask at once after a change, only one reads the event.
        with self._readers.setdefault(event_id, threading.Lock()):
            return self._cached(event_id, revision) or self._put_in_cache(self._read(event_id))

    def rows(self, table: Table, **wanted: object) -> store.Rows:
        with self.database.reading() as connection:
            return store.rows(connection, table, **wanted)

    def revision(self, event_id: str) -> int:
        with self.database.reading() as connection:
            revision = event_id.isalnum() and store.counter(connection, event_id, "revision")
        if not revision:
            raise NotFoundError("event")
        return revision

    def revisions(self, rating_list: str) -> tuple[tuple[str, int], ...]:
        """The id and revision of each event of a rating list."""
        with self.database.reading() as connection:
            return store.revisions_in(connection, rating_list)

    def headings(self, visitor: str | None, rating_list: str | None = None) -> list[Heading]:
        with self.database.reading() as connection:
            return [Heading(**row) for row in store.headings(connection, visitor, rating_list)]

    def namesakes(self, name: str, visitor: str | None) -> list[Heading]:
        """A director's events of this name, in any case."""
        return [x for x in self.headings(visitor) if x.name.casefold() == name.casefold()]

    def find(self, name: str) -> str:
        """The id of the event that has this id or name."""
        known = self.headings(None)
        found = [x for x in known if name.casefold() in (x.id, x.name.casefold())]
        if len(found) > 1:
            ids = ", ".join(f"{heading.id} ({heading.date})" for heading in found)
            cause = t("several events are called {name!r}; name one by its id: {ids}")
            raise InputError(cause, name=name, ids=ids)
        if not found:
            raise InputError("there is no event {name!r}; see 'lexiko tournament list'", name=name)
        return found[0].id

    def directs(self, event_id: str, visitor: str | None) -> bool:
        wanted = {"tournament_id": event_id, "visitor": visitor}
        return visitor is None or bool(self.rows(store.directors, **wanted))

    def load_as_director(self, event_id: str, visitor: str | None) -> StoredEvent:
        found = self.load(event_id)
        if not self.directs(event_id, visitor):
            raise ForbiddenError("only the director can do that", "not_director")
        return found

    def add(self, event: Event, visitor: str | None) -> StoredEvent:
        new = StoredEvent(new_id(), 1, checked(event))
        row = {"id": new.id, "revision": new.revision, "created": time.time()}
        with self.database.writing() as connection:
            if visitor and len(store.headings(connection, visitor)) >= limits.EVENTS_PER_VISITOR:
                raise TooManyError("events", limits.EVENTS_PER_VISITOR)
            store.add(connection, store.tournaments, **row, **_columns(new))
            _log(connection, new, Summary(Action.CREATED, event.name), [])
            store.add(connection, store.directors, tournament_id=new.id, visitor=visitor or OWNER)
        return new

    def remove(self, event_id: str, visitor: str | None) -> None:
        self.load_as_director(event_id, visitor)
        self.touch(event_id, lambda db: store.delete(db, store.tournaments, id=event_id))

    def change(self, event_id: str, visitor: str | None, change: Change) -> StoredEvent:
        """Apply a change to the latest revision, and store it together with its line in the log."""
        return self._attempt(event_id, visitor, lambda old: (change(old.event), None))

    def restore(self, event_id: str, visitor: str | None, event: Event) -> StoredEvent:
        """Put a backup in an event's place. Its links, log and rating list stay."""
        summary = Summary(Action.RESTORED, event.name)
        return self._attempt(event_id, visitor, lambda _: (event, None), summary)

    def undo(self, event_id: str, visitor: str | None, number: int | None = None) -> StoredEvent:
        """Take back the latest change that still stands, or any one result."""

        def take_back(old: StoredEvent) -> tuple[Event, Logged]:
            with self.database.reading() as connection:
                row, last = (store.undoable(connection, event_id, x) for x in (number, None))
            if row is None or last is None:
                raise EventError("there is nothing to undo", "nothing_to_undo")
            entry = _logged(row, last["number"])
            if not entry.can_undo:
                raise log.undo_conflict()
            document = event_to_json(old.event)
            log.revert(document, row["patch"])
            event = event_from_json(document)
            if row["number"] != last["number"]:
                log.require_independent(old.event, event)
            return event, entry

        return self._attempt(event_id, visitor, take_back)

    def log(self, event_id: str, limit: int | None = None) -> list[Logged]:
        """The newest first."""
        with self.database.reading() as connection:
            rows = store.log_of(connection, event_id, limit)
        last = next((row["number"] for row in rows if row["undoable"]), None)
        return [_logged(row, last) for row in rows]

    def touch(
        self, event_id: str, write: Callable[[Connection], None] | None = None, **columns: Any
    ) -> None:
        """Change data that is stored beside an event, and notify its pages."""
        with self.database.writing() as connection:
            if not store.update(connection, event_id, None, **columns):
                raise NotFoundError("event")
            if write:
                write(connection)
            revision = store.counter(connection, event_id, "revision")
            self._notifications.announce(connection, event_id)
        if revision and (old := self._cached(event_id, revision - 1)):
            self._put_in_cache(replace(old, revision=revision, **columns))
        self._notify(event_id)

    def _attempt(
        self, event_id: str, visitor: str | None, step: _Step, summary: Summary | None = None
    ) -> StoredEvent:
        with self._queues.setdefault(event_id, threading.Lock()):
            for _ in range(ATTEMPTS):
                old = self.load_as_director(event_id, visitor)
                event, undone = step(old)
                if event == old.event and not undone:
                    return old
                new = replace(old, revision=old.revision + 1, event=checked(event))
                if self._save(old, new, summary or log.summarise(old.event, new.event), undone):
                    self._put_in_cache(new)
                    self._notify(event_id)
                    return new
        raise BusyError

    def _save(
        self, old: StoredEvent, new: StoredEvent, summary: Summary, undone: Logged | None
    ) -> bool:
        columns = _columns(new)
        patch = list(log.differences(old.document, new.document))
        if undone:
            text = f"#{undone.number} {undone.summary.text}".strip()
            summary, patch = replace(undone.summary, action=Action.UNDONE, text=text), []
        with self.database.writing() as connection:
            if not store.update(connection, old.id, old.revision, **columns):
                return False
            _log(connection, new, summary, patch)
            if names := log.renaming(old.event, new.event):
                store.rename_player(connection, old.id, *names)
            if undone:
                store.mark_undone(connection, old.id, undone.number)
            self._notifications.announce(connection, old.id)
        return True

    def _cached(self, event_id: str, revision: int) -> StoredEvent | None:
        with self._cache_lock:
            found = self._cache.get(event_id)
        return found if found and found.revision == revision else None

    def _put_in_cache(self, found: StoredEvent) -> StoredEvent:
        with self._cache_lock:
            self._cache[found.id] = found
        return found

    def _read(self, event_id: str) -> StoredEvent:
        for row in self.rows(store.tournaments, id=event_id):
            event = event_from_json(row["event"], row["name"])
            return StoredEvent(event_id, row["revision"], event, row["rating_list"])
        raise NotFoundError("event")

    def _notify(self, event_id: str) -> None:
        for observer in self.observers:
            observer(event_id)


def _columns(found: StoredEvent) -> dict[str, object]:
    return {"name": found.event.name, "date": found.event.date.isoformat(), "event": found.document}


def _log(connection: Connection, new: StoredEvent, summary: Summary, patch: object) -> None:
    last = store.log_of(connection, new.id, 1)
    number = last[0]["number"] + 1 if last else 1
    entry = {"number": number, "time": time.time(), "summary": asdict(summary), "patch": patch}
    store.add(connection, store.log, tournament_id=new.id, undoable=bool(patch), **entry)


def _logged(row: store.Row, last_undoable: int | None) -> Logged:
    summary = msgspec.convert(row["summary"], Summary)
    can_undo = row["undoable"] and (row["number"] == last_undoable or summary.action.stands_alone)
    return Logged(row["number"], row["time"], summary, can_undo)
