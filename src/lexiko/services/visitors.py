"""A visitor is whoever holds a secret. Only its hash is stored, so a backup lets nobody in."""

import hashlib
import re
import secrets

from lexiko.store import games, schema
from lexiko.store.database import Database

_SECRET_BYTES = 32
_SECRET = re.compile(r"[A-Za-z0-9_-]{43}")


def new_secret() -> str:
    return secrets.token_urlsafe(_SECRET_BYTES)


def is_secret(text: str) -> bool:
    return bool(_SECRET.fullmatch(text))


def visitor_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def merge(database: Database, old: str, new: str) -> None:
    """Bring everything of one visitor along to another."""
    with database.writing() as connection:
        games.touch_games_of(connection, old)
        schema.hand_over(connection, old, new)
