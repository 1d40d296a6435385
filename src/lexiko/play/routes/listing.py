"""A visitor's games: all of them, and those that are still to be played."""

import time
from typing import Annotated, Literal

from fastapi import APIRouter, Query

from lexiko.base import limits
from lexiko.base.times import iso_time
from lexiko.play.routes.site import GameSite, TheSite
from lexiko.play.routes.variant_views import has_files, title_of
from lexiko.play.service.table import Kind, Seat, Status, has_other_people
from lexiko.play.store.listing import Listed, current
from lexiko.server import shapes
from lexiko.server.fields import Count, Title
from lexiko.server.site import Visitor

router = APIRouter(tags=["games"])

RECENT_SECONDS = 7 * 24 * 60 * 60
"""For so long a finished game, and the offer of its rematch, are news."""


@router.get("/games")
def list_games(
    site: TheSite,
    visitor: Visitor,
    q: Title = "",
    kind: Literal["game", "board"] | None = None,
    status: Status | None = None,
    offset: Count = 0,
    limit: Annotated[int, Query(ge=1, le=limits.PAGE_OF_GAMES)] = 50,
) -> shapes.Games:
    """Your games and boards, latest first. `q` looks in titles, players, editions and lists."""
    total, found = site.games.search(visitor, q, kind, status, slice(offset, offset + limit))
    return {"total": total, "games": [_listed(site, game, visitor) for game in found]}


@router.get("/me/games")
def list_open_games(site: TheSite, visitor: Visitor) -> shapes.OpenGames:
    """Your unfinished games of every kind. Those that wait for you lead, the most urgent first.

    A finished game is among them for a week if its rematch waits for you.
    """
    with site.database.reading() as connection:
        found = current(connection, visitor, time.time() - RECENT_SECONDS)
    games = [game for find in site.open_games for game in find(visitor)]
    finished: list[shapes.GameEntry] = []
    for entry in (_listed(site, game, visitor) for game in found):
        if entry["status"] != Status.OVER or entry["your_turn"]:
            games.append(entry)
        elif entry["shared"]:
            finished.append(entry)
    games.sort(key=lambda game: game["updated"], reverse=True)
    return {"games": sorted(games, key=_urgency), "finished": finished}


def _urgency(game: shapes.GameEntry) -> tuple[object, ...]:
    return not game["your_turn"], not game["deadline"], game["deadline"], not game["shared"]


def _awaited_seats(game: Listed) -> list[int]:
    """The seats that are to act, or to answer the offer of a rematch."""
    if game.status == Status.PLAYING:
        return list(game.summary.get("to_act", [game.summary["turn"]]))
    if not game.rematch_seats or game.updated < time.time() - RECENT_SECONDS:
        return []
    return [number for number, seat in enumerate(game.rematch_seats) if Seat(**seat).awaits_answer]


def _listed(site: GameSite, game: Listed, visitor: str) -> shapes.ListedGame:
    summary, own = game.summary, game.seats
    players = zip(summary["players"], summary["scores"], strict=True)
    all_seats = (Seat(**seat) for seat in game.all_seats or ())
    deadline = game.flag_at and time.time() + game.flag_at - site.games.uptime.glance()
    return {
        "id": game.id,
        "path": f"/{'analysis' if game.kind == Kind.BOARD else 'games'}/{game.id}",
        "kind": game.kind,
        "variant": summary.get("variant"),
        "variant_title": title_of(summary.get("variant")),
        "title": summary["title"],
        "edition": summary["edition"],
        "status": game.status,
        "players": [{"name": name, "score": score} for name, score in players],
        "turn": summary["turn"],
        "winners": summary["winners"],
        "your_seats": own,
        "has_files": has_files(summary.get("variant")),
        "shared": has_other_people(all_seats, game.members, visitor),
        "your_turn": any(seat in own for seat in _awaited_seats(game)),
        "deadline": iso_time(deadline),
        "updated": iso_time(game.updated),
        "last_message": game.last_message if own else 0,
    }
