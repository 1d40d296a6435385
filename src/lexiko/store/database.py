"""Opening SQLite or PostgreSQL, bringing its tables up to date, and transactions."""

import json
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from pydantic_core import PydanticSerializationError, to_json
from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, func, make_url, select

from lexiko.base.errors import InputError, StorageError
from lexiko.base.home import data_folder
from lexiko.store.commits import SharedCommits

FILE_NAME = "lexiko.sqlite3"
PATIENCE = 10
"""The seconds to wait for a connection, or for another writer."""
POOL_SIZE = 10

_MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = int.from_bytes(b"lexiko")
_OWNER_ONLY = 0o600
_RETRY_SECONDS = 0.02
_URL_FORMS = "sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME"

T = TypeVar("T")


class Database:
    """A database with up-to-date tables. Threads and processes may share it."""

    def __init__(self, url: str | None = None) -> None:
        address = _address(url)
        self.name = address.render_as_string(hide_password=True).partition("?")[0]
        self.is_postgres = address.get_backend_name() == "postgresql"
        self.engine = _postgres(address) if self.is_postgres else _sqlite(address)
        # SQLite makes a second writer sleep for up to 100 ms; a lock hands over at once.
        self._one_writer = threading.Lock()
        self._writer: Connection | None = None
        """SQLite's. It stays open, which spares each move a visit to the pool."""
        self._commits = SharedCommits(self.writing)
        try:
            self._migrate()
        except StorageError as error:
            self.close()
            raise StorageError(f"{self.name}: {error}") from None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A connection for queries."""
        with _storage_errors(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction, which is on disk when the block ends, or else has changed nothing."""
        if self.is_postgres:
            with self.reading() as connection, connection.begin():
                yield connection
            return
        with self._one_writer, _storage_errors():
            connection = self._writer = self._writer or self.engine.connect()
            try:
                with connection.begin():
                    connection.connection.execute("BEGIN IMMEDIATE")
                    yield connection
            except BaseException:
                # The pool rolls back whatever a failed commit has left open.
                self._drop_writer()
                raise

    def write(self, work: Callable[[Connection], T]) -> T:
        """Like ``writing``, for what is frequent. ``work`` may be undone and called again."""
        if not self.is_postgres:
            return self._commits.write(work)
        # PostgreSQL shares its waits for the disk by itself.
        with self.writing() as connection:
            return work(connection)

    def close(self) -> None:
        with self._one_writer:
            self._drop_writer()
        self.engine.dispose()

    def _drop_writer(self) -> None:
        writer, self._writer = self._writer, None
        if writer is not None:
            writer.close()

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        known = {step.revision for step in ScriptDirectory.from_config(config).walk_revisions()}
        with self.writing() as connection:
            if self.is_postgres:
                connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            if not set(MigrationContext.configure(connection).get_current_heads()) <= known:
                raise StorageError("this database needs a newer Lexiko")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


@contextmanager
def _storage_errors() -> Iterator[None]:
    try:
        yield
    except (exc.DBAPIError, exc.TimeoutError, sqlite3.Error) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise StorageError(f"the database cannot be used: {cause}") from None


def _address(url: str | None) -> URL:
    if url is None:
        return URL.create("sqlite", database=str(data_folder() / FILE_NAME))
    try:
        address = make_url(url)
    except (exc.ArgumentError, ValueError):
        raise InputError(f"a database is named as {_URL_FORMS}") from None
    if address.get_backend_name() in ("postgres", "postgresql"):
        return address.set(drivername="postgresql+psycopg")
    if address.get_backend_name() != "sqlite" or address.database in (None, "", ":memory:"):
        raise InputError(f"a database is named as {_URL_FORMS}")
    return address.set(drivername="sqlite")


def _postgres(address: URL) -> Engine:
    try:
        return create_engine(
            address,
            pool_size=POOL_SIZE,
            pool_timeout=PATIENCE,
            pool_pre_ping=True,
            connect_args={"connect_timeout": PATIENCE, "client_encoding": "utf8"},
        )
    except ImportError:
        raise InputError(
            "PostgreSQL needs a driver: install Lexiko with its postgres extra"
        ) from None


def _sqlite(address: URL) -> Engine:
    path = Path(str(address.database))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # It holds the bags and racks of running games.
        path.touch(_OWNER_ONLY)
    except OSError as error:
        raise StorageError(f"{path}: cannot be written: {error.strerror}") from None
    options = {"timeout": PATIENCE, "isolation_level": None}
    engine = create_engine(
        address,
        pool_size=POOL_SIZE,
        max_overflow=-1,
        json_serializer=_json_text,
        connect_args=options,
    )
    event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _json_text(value: object) -> str:
    try:
        return to_json(value).decode()
    except PydanticSerializationError:
        # Slower, but it can escape text that is not Unicode.
        return json.dumps(value)


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # This one statement does not wait for a process that starts at the same moment.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(_RETRY_SECONDS)
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
