"""The analysis board: opening one, and editing its record."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from lexiko.analysis.service import boards, edits, undoing
from lexiko.api.rules import rule_set
from lexiko.base import limits
from lexiko.base.documents import Json
from lexiko.base.errors import InputError, LexikoError
from lexiko.base.file_kinds import POSITION, expecting
from lexiko.base.files import too_large
from lexiko.base.messages import t, translate
from lexiko.base.refusals import TooLargeError
from lexiko.formats.editions import MAX_PLAYERS, bundled_edition
from lexiko.formats.gcg.reader import GcgWarning, decode_gcg
from lexiko.installed.game_files import GameFile, games_in
from lexiko.play.routes.fields import MoveBody, Tiles, placed
from lexiko.play.routes.site import TheSite
from lexiko.play.routes.states import state_response
from lexiko.play.service.board_lists import with_other_list
from lexiko.play.service.lines import line_indexes
from lexiko.play.service.repository import GameRepository
from lexiko.play.service.table import Table
from lexiko.rules import actions
from lexiko.rules.game import Game
from lexiko.server import shapes
from lexiko.server.fields import RAW_FILE, Body, Count, FileName, Id, Name, Note, Rack, Title
from lexiko.server.guard import address_of
from lexiko.server.site import NEW_GAME, Caller, Visitor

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
    """Add a turn, or replace the one at `at` and score the later ones again.

    `rack` changes with the move. Without it the turn keeps the rack that was typed for it.
    """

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
    """`seat` (the player to move) challenges the play before line `at` (the last play)."""

    edit: Literal["challenge"]
    at: Count | None = None
    valid: bool | None = None
    seat: Count | None = None
    drop_later: bool = False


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


class HistoryEdit(_Edit):
    """Undo the last edit, or make again the one that was last undone."""

    edit: Literal["undo", "redo"]


RecordEdit = MoveEdit | RackEdit | NoteEdit | CutEdit | ChallengeEdit | FinishEdit | SetupEdit
Edit = Annotated[RecordEdit | DetailsEdit | HistoryEdit, Field(discriminator="edit")]

_OPENS: Json = {"status_code": 201, "response_model": shapes.NewBoard, "dependencies": NEW_GAME}


@router.post("/boards", **_OPENS)
def open_board(site: TheSite, visitor: Visitor, body: BoardBody | None = None) -> Response:
    """Open an analysis board. From then on it is found under `/games`."""
    return _opened(site.games, visitor, *_open(site.games, visitor, body or BoardBody(), None))


@router.post("/boards/upload", **_OPENS, openapi_extra=RAW_FILE)
async def upload_board(
    request: Request,
    site: TheSite,
    visitor: Visitor,
    name: FileName = "",
    edition: Id = "",
    word_list: Id = "",
) -> Response:
    """Open a board from a GCG, CGP or saved game in any usual encoding."""
    body = BoardBody(edition=edition or None, word_list=word_list or None)
    data = await request.body()
    file = GameFile(name, lambda: data)
    table, doubts = await run_in_threadpool(_open_file, site.games, visitor, body, file)
    return await run_in_threadpool(_opened, site.games, visitor, table, doubts)


@router.post("/boards/import", dependencies=NEW_GAME, openapi_extra=RAW_FILE)
async def import_boards(
    request: Request,
    site: TheSite,
    visitor: Visitor,
    name: FileName = "",
    edition: Id = "",
    word_list: Id = "",
) -> list[shapes.ImportedGame]:
    """Open a board for each game in a zip file. One that is refused does not stop the rest."""
    body = BoardBody(edition=edition or None, word_list=word_list or None)
    files = await run_in_threadpool(games_in, await request.body(), name, limits.GAMES_FILE_SIZE)
    if len(files) > limits.GAMES_PER_FILE:
        raise TooLargeError("an archive", limits.GAMES_PER_FILE, t("games"))
    results: list[shapes.ImportedGame] = []
    for file in files:
        result = shapes.ImportedGame(file=file.source, id=None, error=None, warnings=[])
        try:
            if results:
                site.limiter.take(limits.NEW_GAMES_PER_ADDRESS, address_of(request))
            table, doubts = await run_in_threadpool(_open_file, site.games, visitor, body, file)
            result["id"], result["warnings"] = table.id, doubts
        except LexikoError as error:
            line = getattr(error, "line", None)
            result["error"] = translate(InputError(error.cause, line=line).message)
        results.append(result)
    return results


@router.post("/games/{game_id}/edits", response_model=shapes.State)
def edit_board(game_id: str, body: Edit, site: TheSite, visitor: Visitor) -> Response:
    """Change the record on a board. The same request sent again changes nothing more."""
    repository, at = site.games, getattr(body, "at", None)

    def change(table: Table) -> Table:
        undoing.check_editable(table, visitor)
        return _edited(repository, table, visitor, body)

    table = repository.change_once(game_id, visitor, body.version, body, change)
    if isinstance(body, HistoryEdit):
        back = table.edits.redo if body.edit == "undo" else table.edits.undo
        at = back[0].at if back else None
    elif at is not None and isinstance(body, MoveEdit | NoteEdit | ChallengeEdit):
        at += 1
    if at is not None:
        at = None if isinstance(body, CutEdit) else min(at, len(line_indexes(table.game)))
    return state_response(repository, table, visitor, at)


def _open(
    repository: GameRepository, visitor: Caller, body: BoardBody, source: str | None
) -> tuple[Table, list[shapes.Doubt]]:
    warnings: tuple[GcgWarning, ...] = ()
    if body.game is not None:
        table = boards.copy_to_board(repository, visitor, body.game)
    else:
        edition = bundled_edition(body.edition) if body.edition else None
        rules, usual = rule_set(body.rules), repository.word_lists.edition(visitor, None)
        if body.text is not None:
            record, warnings = boards.read_record(body.text, source, edition, usual, rules)
        else:
            record = Game(edition or usual, rules, boards.player_names(body.players or ["", ""]))
        record = boards.with_names(record, body.title or None, body.players)
        table = boards.open_board(repository, visitor, record, body.word_list)
    return table, [shapes.Doubt(line=it.line, message=translate(it.message)) for it in warnings]


def _open_file(
    repository: GameRepository, visitor: Caller, body: BoardBody, file: GameFile
) -> tuple[Table, list[shapes.Doubt]]:
    data = file.content(limits.GAMES_FILE_SIZE)
    with expecting(POSITION, data, file.source):
        if len(data) > limits.BODY_SIZE:
            raise too_large(limits.BODY_SIZE, file.source)
        text = decode_gcg(data, file.source)
        return _open(repository, visitor, body.model_copy(update={"text": text}), file.source)


def _opened(
    repository: GameRepository, visitor: Caller, table: Table, doubts: list[shapes.Doubt]
) -> Response:
    return state_response(repository, table, visitor, status=201, import_warnings=doubts)


def _edited(repository: GameRepository, table: Table, visitor: str, body: Edit) -> Table:
    record, game, word_list = table.record, table.game, table.word_list
    words = partial(repository.word_lists.lexicon, game.edition, word_list)
    match body:
        case HistoryEdit():
            return undoing.undone(repository, table, visitor, is_redo=body.edit == "redo")
        case MoveEdit():
            given = body.move.given
            record = edits.with_move(record, body.at, given, body.rack, body.drop_later, words)
        case RackEdit():
            record = edits.with_rack(record, body.at, body.rack, words)
        case NoteEdit():
            record = record.with_game(edits.with_note(game, body.at, body.text))
        case CutEdit():
            record = edits.truncated(record, body.at)
        case ChallengeEdit():
            record = edits.challenged(
                record, body.at, body.valid, body.seat, body.drop_later, words
            )
        case FinishEdit():
            record = record.continued(actions.accept(game))
        case SetupEdit():
            record = edits.set_up(game, placed(body.tiles), body.racks, body.scores, body.turn)
        case DetailsEdit():
            game = boards.with_names(game, body.title, body.players)
            if body.word_list is not None and body.word_list != word_list:
                renamed = replace(table, game=game)
                game, word_list = with_other_list(repository, visitor, renamed, body.word_list)
            record = record.with_game(game)
    return undoing.edited(table, record, word_list, getattr(body, "at", None))
