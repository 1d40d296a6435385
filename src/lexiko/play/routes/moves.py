"""Playing: the score of a move before it is made, the move itself, and the live socket."""

import asyncio
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request, Response, WebSocket
from fastapi.concurrency import run_in_threadpool
from pydantic import Field, JsonValue

from lexiko.base.errors import IllegalMoveError, NotationError
from lexiko.formats.editions import bundled_edition
from lexiko.play.routes.chat import follow_messages
from lexiko.play.routes.fields import MoveBody, Tiles, placed
from lexiko.play.routes.site import GameSite, TheSite
from lexiko.play.routes.states import state_json
from lexiko.play.service import moves, playing, visibility
from lexiko.play.service.table import Status, Table
from lexiko.rules.edition import MAX_RACK_SIZE, Edition
from lexiko.rules.move import Play
from lexiko.server import shapes
from lexiko.server.errors import describe
from lexiko.server.fields import Body, Count, Id, Text
from lexiko.server.site import Caller, Visitor, json_response
from lexiko.server.sockets import converse, first_of, follow
from lexiko.server.views import move_json

router = APIRouter(tags=["games"])


class Attempt(Body):
    move: MoveBody
    at: Count | None = None
    options: dict[Id, JsonValue] = Field(default_factory=dict)


class PlayOnBoard(Body):
    board: Tiles
    move: MoveBody


class ActionBody(Body):
    """Besides the classic actions, a variant has those of its state, with their `options`."""

    version: Count
    action: playing.Verb | Id
    options: dict[Id, JsonValue] = Field(default_factory=dict)
    move: MoveBody | None = None
    words: Annotated[list[Text], Field(max_length=MAX_RACK_SIZE + 1)] | None = None
    seat: Count | None = None
    since: Count = 0
    """How many lines of the history you have, which the answer may then leave out."""


@router.post("/games/{game_id}/preview")
def preview_move(game_id: str, body: Attempt, site: TheSite, visitor: Visitor) -> shapes.Preview:
    """What a move would score and which words it would form, or why it does not fit."""
    table = site.games.load(game_id, visitor)
    options = body.options | body.move.options
    look = partial(moves.preview, site.games, table, body.move.given, body.at, options)
    return _preview_json(table.game.edition, look)


@router.post("/editions/{edition_id}/preview")
def preview_on_board(edition_id: str, body: PlayOnBoard) -> shapes.Preview:
    """What a move would score on a board with these tiles. No word is looked up."""
    edition = bundled_edition(edition_id)
    board = moves.read_board(edition, placed(body.board))
    return _preview_json(edition, lambda: moves.preview_on(edition, board, body.move.given))


def _preview_json(edition: Edition, look: Callable[[], moves.Preview]) -> shapes.Preview:
    try:
        found = look()
    except (IllegalMoveError, NotationError) as error:
        refused = shapes.Preview(
            legal=False, score=0, bingo=False, notation="", tiles=[], words=[], error=None
        )
        return refused | {"error": describe(error)[1]}
    move, spelled = move_json(edition, found.board, found.move), edition.alphabet.format_word
    return {
        "legal": found.fault is None,
        "score": found.score,
        "bingo": isinstance(found.move, Play) and move["count"] >= edition.bingo_tiles,
        "notation": move["notation"],
        "tiles": move["tiles"],
        "words": [{"word": spelled(word), "valid": valid} for word, valid in found.words.items()],
        "error": None if found.fault is None else describe(found.fault)[1],
    }


@router.post("/games/{game_id}/actions", response_model=shapes.State)
async def act(game_id: str, body: ActionBody, request: Request) -> Response:
    """Move, challenge, resign and so on. The same request sent again changes nothing more."""
    # As dependencies, these two would add a twentieth to the cost of a move.
    site, visitor = GameSite.of(request), Caller(request)
    move, options = None, dict(body.options)
    if body.move and body.action not in ("challenge", "accept", "resign"):
        move, options = body.move.given, options | body.move.options
    if body.words is not None and body.action == "challenge":
        options["words"] = list(body.words)
    action = playing.GivenAction(str(body.action), move, options, body.seat)

    def answer() -> Response:
        table = playing.act(site.games, game_id, visitor, body.version, action)
        return json_response(state_json(site.games, table, visitor, since=body.since))

    response: Response = await asyncio.wrap_future(site.movers.submit(copy_context().run, answer))
    return response


@router.websocket("/games/{game_id}/live")
async def live(
    socket: WebSocket,
    game_id: str,
    site: TheSite,
    visitor: Visitor,
    new_lines: bool = False,
    messages: bool = False,
) -> None:
    """The state at once and after each change. With `new_lines`, no line is sent twice.

    With `messages`, a player also gets what the players write.
    """
    sent: Table | None = None

    async def changed_state(published: object) -> shapes.State | None:
        nonlocal sent
        if isinstance(published, Table) and published.admits(visitor):
            table = published
        else:
            table = await run_in_threadpool(site.games.load, game_id, visitor)
        if sent and table.revision <= sent.revision:
            return None
        since = visibility.unchanged_lines(sent, table) if sent and new_lines else 0
        write = partial(state_json, site.games, table, visitor, since=since)
        # Issuing a new link waits for the disk, and so does looking at a rematch.
        may_issue = sent is None or table.status is Status.WAITING or table.watch != sent.watch
        sent = table
        return await run_in_threadpool(write) if may_issue or table.rematch else write()

    async def speak() -> None:
        chat = [follow_messages(socket, site, game_id, visitor)] if messages else []
        await first_of(follow(socket, site, game_id, changed_state), *chat)

    await converse(socket, site, speak)
