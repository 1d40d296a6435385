"""Starting, showing, exporting and deleting games, and joining them."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from lexiko.api.rules import rule_set
from lexiko.base import limits
from lexiko.base.messages import translate
from lexiko.engine.players.bots import DEFAULT_LEVEL, LEVELS
from lexiko.formats.editions import MAX_PLAYERS
from lexiko.play.routes.site import TheSite
from lexiko.play.routes.states import state_response
from lexiko.play.routes.variant_views import title_of
from lexiko.play.service import seating
from lexiko.play.service.exports import Format, export
from lexiko.play.service.repository import GameRepository
from lexiko.play.service.table import SPECTATOR, Table
from lexiko.rules.ruleset import RuleSet
from lexiko.server import shapes
from lexiko.server.fields import Body, Count, Id, Name, Title
from lexiko.server.site import NEW_GAME, Visitor
from lexiko.server.views import rules_json
from lexiko.variants.classic import is_classic
from lexiko.variants.protocol import Variant

router = APIRouter(tags=["games"])

Minutes = Annotated[float, Field(ge=0, le=limits.CLOCK_MINUTES)]

_MEDIA_TYPES = {Format.SVG: "image/svg+xml", Format.JSON: "application/json"}


class SeatBody(Body):
    kind: seating.Sitter
    name: Name = ""
    level: Annotated[int, Field(ge=min(LEVELS), le=max(LEVELS))] = DEFAULT_LEVEL
    bot: Id | None = None
    """One of the `bots` of the options, in the place of a level."""


class Place(Body):
    """A position in a finished game or on an analysis board."""

    game: Id
    at: Count | None = None


class NewTable(Body):
    """What a new game of any variant is given."""

    seats: Annotated[list[SeatBody], Field(min_length=1, max_length=MAX_PLAYERS)]
    edition: Id | None = None
    word_list: Id | None = None
    first: Count | None = None
    seed: Annotated[int, Field(ge=0, lt=2**64)] | None = None
    title: Title = ""

    def setup(self, games: GameRepository, visitor: str) -> seating.Setup:
        edition = games.word_lists.edition(visitor, self.edition)
        return seating.new_setup(games, visitor, edition, self.word_list)

    def started(
        self, games: GameRepository, visitor: str, setup: seating.Setup, rules: RuleSet | Variant
    ) -> Table:
        seats = [seating.NewSeat(**vars(seat)) for seat in self.seats]
        details = self.model_dump(include={"title", "first", "seed"})
        return seating.start_game(games, visitor, setup, rules, seats, **details)


class NewGame(NewTable):
    rules: Id = "home"
    challenge: Id | None = None
    minutes: Minutes | None = None
    overtime: Minutes | None = None
    start: Place | None = None


class Joining(Body):
    name: Name = ""


@router.post("/games", status_code=201, response_model=shapes.State, dependencies=NEW_GAME)
def start_game(body: NewGame, site: TheSite, visitor: Visitor) -> Response:
    """Start a game. Several `local` seats share one screen."""
    games, start = site.games, body.start
    if start:
        setup = seating.setup_at(games.load(start.game, visitor), start.at)
    else:
        setup = body.setup(games, visitor)
    rules = rule_set(body.rules, **body.model_dump(include={"challenge", "minutes", "overtime"}))
    return state_response(games, body.started(games, visitor, setup, rules), visitor, status=201)


@router.get("/games/{game_id}", response_model=shapes.State)
def show_game(game_id: str, site: TheSite, visitor: Visitor, at: Count | None = None) -> Response:
    """A game or a board as you may see it, now or after `at` lines of its history."""
    return state_response(site.games, site.games.load(game_id, visitor), visitor, at)


@router.delete("/games/{game_id}", status_code=204)
def delete_game(game_id: str, site: TheSite, visitor: Visitor) -> None:
    """Take a game off your list, and resign if it still runs. The other players keep it."""
    seating.leave(site.games, game_id, visitor)


@router.get("/games/{game_id}/export", response_class=Response)
def export_game(
    game_id: str,
    site: TheSite,
    visitor: Visitor,
    wanted: Annotated[Format, Query(alias="format")] = Format.GCG,
    at: Count | None = None,
) -> Response:
    """A file with as much of the game as you may see."""
    table = site.games.load(game_id, visitor)
    return Response(
        export(table, visitor, wanted, at),
        media_type=_MEDIA_TYPES.get(wanted, "text/plain"),
        headers={"Content-Disposition": f'attachment; filename="lexiko-{table.id[:8]}.{wanted}"'},
    )


@router.post("/games/{game_id}/rematch", response_model=shapes.State, dependencies=NEW_GAME)
def rematch(game_id: str, site: TheSite, visitor: Visitor) -> Response:
    """The next game of the same players. It starts when each has asked for it."""
    return state_response(site.games, seating.rematch(site.games, game_id, visitor), visitor)


@router.delete("/games/{game_id}/rematch", status_code=204)
def decline_rematch(game_id: str, site: TheSite, visitor: Visitor) -> None:
    """Turn down the rematch that another player has offered."""
    seating.decline_rematch(site.games, game_id, visitor)


@router.get("/games/{game_id}/invitations/{secret}")
def show_invitation(
    game_id: str, secret: str, site: TheSite, visitor: Visitor
) -> shapes.Invitation:
    """What an invitation is for. Looking at it does not use it up."""
    table = site.games.load(game_id, None)
    seats = table.seats_of(visitor)
    label = site.games.invitations.label_of(game_id, secret)
    seat = seats[0] if seats else seating.invited_seat(table, label)
    return {
        "seat": None if seat == SPECTATOR else seat,
        "member": bool(seats) or (seat == SPECTATOR and table.admits(visitor)),
        "teammate": label in table.team_labels().values(),
        "edition": table.game.edition.id,
        "rules": rules_json(table.game.rules),
        "players": list(table.game.players),
        "set_position": table.game.start is not None,
        "variant_title": None if is_classic(table.game) else title_of(table.variant.name),
        "instructions": list(map(translate, table.variant.instructions)),
    }


@router.post("/games/{game_id}/invitations/{secret}", response_model=shapes.State)
def accept_invitation(
    game_id: str, secret: str, site: TheSite, visitor: Visitor, body: Joining | None = None
) -> Response:
    """Take the seat, or become a spectator."""
    table = seating.join(site.games, game_id, visitor, secret, body.name if body else "")
    return state_response(site.games, table, visitor)
