"""The analysis board: opening one, and editing its record."""

from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from lexiko.api.rules import rule_set
from lexiko.formats.editions import MAX_PLAYERS
from lexiko.formats.gcg import GcgWarning, decode_gcg
from lexiko.formats.lexicons import DEFAULT_EDITION
from lexiko.rules import actions
from lexiko.rules.game import Game
from lexiko.server import shapes
from lexiko.server.fields import (
    RAW_FILE,
    Body,
    Count,
    FileName,
    Id,
    MoveBody,
    Name,
    Note,
    Rack,
    Tiles,
    Title,
    placed,
)
from lexiko.server.pages import Unnamed
from lexiko.server.site import NEW_GAME, TheSite, Visitor
from lexiko.server.states import state_response
from lexiko.services import boards, editing, limits
from lexiko.services.hall import Hall
from lexiko.services.sight import line_indexes
from lexiko.services.table import Table
from lexiko.services.word_lists import bundled_edition

router = APIRouter(tags=["analysis board"])

Names = Annotated[list[Name], Field(min_length=1, max_length=MAX_PLAYERS)]
Score = Annotated[int, Field(gt=-(10**6), lt=10**6)]


class BoardBody(Body):
    """With `text` (CGP or GCG) or `game` (an id) the board starts from that, else empty."""

    edition: Id | None = None
    word_list: Id | None = None
    rules: Id = "naspa"
    players: Names | None = None
    title: Title = ""
    text: Annotated[str, Field(max_length=limits.BODY_SIZE)] | None = None
    game: Id | None = None


class _Edit(Body):
    version: Count


class MoveEdit(_Edit):
    """Add a turn, or replace the one at `at` and score the later ones again."""

    edit: Literal["move"]
    at: Count | None = None
    move: MoveBody
    rack: Rack | None = None
    drop_later: bool = False


class RackEdit(_Edit):
    edit: Literal["rack"]
    at: Count | None = None
    rack: Rack


class NoteEdit(_Edit):
    """With no `at`, the note is on the whole game."""

    edit: Literal["note"]
    at: Count | None = None
    text: Note


class CutEdit(_Edit):
    """Remove a line, by default the last, and all after it."""

    edit: Literal["cut"]
    at: Count | None = None


class ChallengeEdit(_Edit):
    edit: Literal["challenge"]
    valid: bool | None = None


class FinishEdit(_Edit):
    """Accept the play that went out."""

    edit: Literal["finish"]


class SetupEdit(_Edit):
    """Make these tiles the starting position. The history is cleared."""

    edit: Literal["setup"]
    tiles: Tiles
    racks: Annotated[list[Rack], Field(max_length=MAX_PLAYERS)] | None = None
    scores: Annotated[list[Score], Field(max_length=MAX_PLAYERS)] | None = None
    turn: Count | None = None


class DetailsEdit(_Edit):
    edit: Literal["details"]
    title: Title | None = None
    players: Names | None = None
    word_list: Id | None = None


RecordEdit = MoveEdit | RackEdit | NoteEdit | CutEdit | ChallengeEdit | FinishEdit | SetupEdit
Edit = Annotated[RecordEdit | DetailsEdit, Field(discriminator="edit")]


@router.post("/boards", status_code=201, response_model=shapes.NewBoard, dependencies=NEW_GAME)
def open_board(
    site: TheSite, visitor: Visitor, unnamed: Unnamed, body: BoardBody | None = None
) -> Response:
    """Open an analysis board. From then on it is found under `/games`."""
    return _open(site.hall, visitor, body or BoardBody(), None, unnamed)


@router.post(
    "/boards/upload",
    status_code=201,
    response_model=shapes.NewBoard,
    dependencies=NEW_GAME,
    openapi_extra=RAW_FILE,
)
async def upload_board(
    request: Request,
    site: TheSite,
    visitor: Visitor,
    unnamed: Unnamed,
    name: FileName = "",
    edition: Id = "",
    word_list: Id = "",
) -> Response:
    """Open a board from a GCG, CGP or saved game in any usual encoding."""
    text = decode_gcg(await request.body(), name)
    body = BoardBody(edition=edition or None, word_list=word_list or None, text=text)
    return await run_in_threadpool(_open, site.hall, visitor, body, name, unnamed)


@router.post("/games/{game_id}/edits", response_model=shapes.State)
def edit_board(game_id: str, body: Edit, site: TheSite, visitor: Visitor) -> Response:
    """Change the record on a board. The same request sent again changes nothing more."""
    hall = site.hall

    def change(table: Table) -> Table:
        if isinstance(body, DetailsEdit):
            return editing.with_details(
                hall, table, visitor, body.title, body.players, body.word_list
            )
        return replace(table, game=_edited(hall, table, body))

    table = editing.edit(hall, game_id, visitor, body.version, body, change)
    at = body.at if isinstance(body, MoveEdit | RackEdit | NoteEdit) else None
    if at is not None:
        at = min(at + (not isinstance(body, RackEdit)), len(line_indexes(table.game)))
    return state_response(hall, table, visitor, at)


def _open(hall: Hall, visitor: str, body: BoardBody, source: str | None, unnamed: str) -> Response:
    warnings: tuple[GcgWarning, ...] = ()
    if body.game is not None:
        table = boards.copy_to_board(hall, visitor, body.game)
    else:
        edition = bundled_edition(body.edition) if body.edition else None
        rules = rule_set(body.rules)
        if body.text is not None:
            record, warnings = boards.read_record(body.text, source, edition, rules, unnamed)
        else:
            names = boards.player_names(body.players or ["", ""], unnamed)
            record = Game(edition or bundled_edition(DEFAULT_EDITION), rules, names)
        if body.players:
            record = editing.with_players(record, body.players)
        if body.title:
            record = editing.with_tag(record, "title", body.title)
        table = boards.open_board(hall, visitor, record, body.word_list)
    doubts: list[shapes.Doubt] = [{"line": x.line, "message": x.message} for x in warnings]
    return state_response(hall, table, visitor, status=201, import_warnings=doubts)


def _edited(hall: Hall, table: Table, body: RecordEdit) -> Game:
    game = table.game
    match body:
        case MoveEdit():
            return editing.with_move(game, body.at, body.move.given, body.rack, body.drop_later)
        case RackEdit():
            return editing.with_rack(game, body.at, body.rack)
        case NoteEdit():
            return editing.with_note(game, body.at, body.text)
        case CutEdit():
            return editing.cut(game, body.at)
        case ChallengeEdit():
            return editing.challenged(hall, table, body.valid)
        case FinishEdit():
            return actions.accept(game)
        case SetupEdit():
            return editing.set_up(game, placed(body.tiles), body.racks, body.scores, body.turn)
