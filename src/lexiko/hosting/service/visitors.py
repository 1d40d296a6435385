"""Visitors, the owner among them, and the links by which browsers become one visitor.

A secret stands for the visitor whom its key names, or without a key for a visitor of its own.
Only hashes are stored, so a copy of the database lets nobody in.
"""

import time
from dataclasses import dataclass

from sqlalchemy import Connection

from lexiko.base import limits
from lexiko.base.database import schema, visitor_keys
from lexiko.base.database.connection import Database
from lexiko.base.database.visitor_keys import OWNER, Key, identify, key_of, new_secret, visitor_of
from lexiko.base.errors import InputError
from lexiko.base.link_keys import digest_of
from lexiko.base.messages import t
from lexiko.base.refusals import ConflictError, ForbiddenError
from lexiko.play.store import games, listing
from lexiko.study.store import drop_duplicates

_DAY = 24 * 60 * 60
_UNKNOWN_LINK = t("this link is not known here, or is no longer valid")


@dataclass(frozen=True)
class VisitorSummary:
    """A visitor with enough of their things to tell who it is."""

    id: str
    holdings: dict[str, int]
    """How many things they have in each table."""
    latest: listing.Listed | None


def personal_link(database: Database, secret: str) -> str:
    """The path that shares a browser's secret. From now on it is known as a link."""
    with database.writing() as connection:
        if key_of(connection, secret) is None:
            visitor_keys.put(connection, Key(digest_of(secret), digest_of(secret)))
    # Browsers keep what follows the # to themselves, so it reaches no proxy's log.
    return f"/link#{secret}"


def issue_link(
    database: Database, visitor: str, once: bool = False, addresses: list[str] | None = None
) -> str:
    """The path of a new link to a visitor, which is valid for some days."""
    secret, expires = new_secret(), time.time() + limits.LINK_DAYS * _DAY
    with database.writing() as connection:
        visitor_keys.put(connection, Key(digest_of(secret), visitor, expires, once, addresses))
    return f"/{'owner' if visitor == OWNER else 'link'}#{secret}"


def follow_link(database: Database, own: str, link: str, as_owner: bool = False) -> str:
    """Make one visitor of a browser's and a link's, and return the secret for that browser.

    This would make owners of all who have the link, so the owner must confirm it ``as_owner``.
    """
    if not visitor_keys.is_secret(link):
        raise InputError("this personal link is not complete")
    with database.writing() as connection:
        key = key_of(connection, link)
        # Links of the first release have no key.
        if key is None and not visitor_keys.holds_anything(connection, digest_of(link)):
            raise ForbiddenError(_UNKNOWN_LINK, "unknown_link")
        mine, theirs = visitor_of(connection, own), visitor_of(connection, link)
        if mine != OWNER:
            _merge(connection, mine, theirs)
        elif as_owner or theirs == OWNER:
            _merge(connection, theirs, OWNER)
        else:
            raise ConflictError("all who have this link would become the owner", "shares_ownership")
        if key and key.once:
            visitor_keys.remove(connection, key.digest)
    return own if key and key.expires else link


def become_owner(database: Database, own: str, link: str) -> None:
    """Follow a link only if it is the owner's. The owner may bring one that has expired."""
    if identify(database, link) == OWNER:
        follow_link(database, own, link)
    elif identify(database, own) != OWNER:
        raise ForbiddenError(_UNKNOWN_LINK, "unknown_link")


def revoke(database: Database, visitor: str) -> str:
    """Shut out all of a visitor's browsers and links. Returns the id that their things have now."""
    # A visitor's first secret needs no key, so the things must leave its hash.
    successor = OWNER if visitor == OWNER else digest_of(new_secret())
    with database.writing() as connection:
        visitor_keys.remove_all(connection, visitor)
        games.touch_games_of(connection, visitor)
        schema.hand_over(connection, visitor, successor)
    return successor


def listed(database: Database) -> list[VisitorSummary]:
    """All who have stored something, the one with the latest game first."""
    found = []
    with database.reading() as connection:
        for visitor, holdings in visitor_keys.holdings(connection).items():
            _, latest = listing.search(connection, visitor, (), None, None, slice(0, 1))
            found.append(VisitorSummary(visitor, holdings, latest[0] if latest else None))
    return sorted(found, key=lambda it: -it.latest.updated if it.latest else 0)


def find(database: Database, start: str) -> str:
    """The visitor whose id begins so."""
    with database.reading() as connection:
        known = {OWNER, *visitor_keys.holdings(connection)}
    found = [visitor for visitor in known if start and visitor.startswith(start.lower())]
    if len(found) != 1:
        cause = t("several visitors begin with") if found else t("there is no visitor")
        raise InputError("{reason} {start!r}; see 'lexiko visitors'", reason=cause, start=start)
    return found[0]


def _merge(connection: Connection, old: str, new: str) -> None:
    """Keys are handed over with all else, so every browser of the old visitor comes along."""
    if old == new:
        return
    games.touch_games_of(connection, old)
    schema.hand_over(connection, old, new)
    visitor_keys.put(connection, Key(old, new))
    drop_duplicates(connection, new)
