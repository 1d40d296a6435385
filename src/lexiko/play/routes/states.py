"""A game or a board as one visitor gets it. ``visibility`` says what may be seen."""

from contextlib import suppress
from functools import lru_cache, partial

from starlette.responses import Response

from lexiko.base.errors import StorageError
from lexiko.base.messages import language
from lexiko.play.routes.sheets import line_json
from lexiko.play.routes.variant_views import with_variant
from lexiko.play.service import chat, seating, visibility
from lexiko.play.service.board_lists import list_name
from lexiko.play.service.playing import choices
from lexiko.play.service.repository import GameRepository
from lexiko.play.service.table import Kind, Table
from lexiko.rules.choices import ending_actions
from lexiko.rules.edition import Edition
from lexiko.rules.state import State
from lexiko.server import shapes
from lexiko.server.site import Caller, json_response
from lexiko.server.views import board_json, rack_json, rules_json
from lexiko.variants.classic import is_classic

CACHED_STATES = 64
"""A player gets the state after their move twice: as the answer, and on their socket."""

_Links = tuple[tuple[str, str], ...]
"""The label and the path of each invitation, of the spectator link and of the teams' links."""


def state_response(
    repository: GameRepository,
    table: Table,
    visitor: Caller,
    at: int | None = None,
    status: int = 200,
    **more: object,
) -> Response:
    """An answer with a ``shapes.State`` and any ``more`` fields."""
    return json_response({**state_json(repository, table, visitor, at), **more}, status)


def state_json(
    repository: GameRepository, table: Table, visitor: Caller, at: int | None = None, since: int = 0
) -> shapes.State:
    """The state, without the first ``since`` lines of the history while those cannot change."""
    start = 0 if table.is_public else min(since, len(table.lines))
    links = _links(repository, table, visitor)
    state = _stored_state(table, str(visitor), at, start, links, language.get()).copy()
    if seating.is_offered_rematch(repository, table, visitor):
        state["you"] = {**state["you"], "can": [*state["you"]["can"], "decline"]}
    used = repository.seconds_on_turn(table, to_show=True)
    if (seat := state["clock_running"]) is not None:
        players = state["players"] = state["players"].copy()
        left = (players[seat]["seconds_left"] or 0) - used
        players[seat] = {**players[seat], "seconds_left": round(left, 3)}
    elif table.deadline is not None and "variant" in state:
        state["variant"] = {**state["variant"], "seconds_left": round(table.deadline - used, 3)}
    return state


@lru_cache(CACHED_STATES)
def _stored_state(
    table: Table, visitor: str, at: int | None, start: int, links: _Links, _language: str
) -> shapes.State:
    """The state as it was when the table was stored: the running clock has not moved since."""
    known = visibility.known_seats(table, visitor)
    lines = [line_json(table, index, known) for index in table.lines[start:]]
    game, edition, list_id = table.game, table.game.edition, table.word_list
    state = visibility.state_at(game, at)
    position = visibility.position_for(table, visitor, at)
    seat = visibility.rack_seat(table, visitor, at)
    rack = b"" if seat is None else position.racks[seat]
    seats = table.seats_of(visitor)
    shown: shapes.State = {
        "id": table.id,
        "kind": table.kind.value,
        "version": table.version,
        "title": game.tags.get("title", ""),
        "note": game.tags.get("note", ""),
        "edition": edition.id,
        "word_list": {"id": list_id, "name": list_name(table) or ""} if list_id else None,
        "rules": rules_json(game.rules),
        "status": table.status.value,
        "ending": game.ending,
        "winners": list(game.winners),
        "players": _players(table, links, state),
        "clock_running": game.position.turn if table.clock_runs and game.rules.clock else None,
        "turn": position.turn,
        "to_act": table.to_act if at is None and table.is_running else [position.turn],
        "bag": state.bag_size,
        "scoreless": position.scoreless,
        "board": board_json(edition, position.board),
        "last": visibility.last_squares_at(game, at),
        "rack": rack_json(edition, rack),
        "typed_rack": _typed_rack(table, at),
        "rack_seat": seat,
        "racks": [rack_json(edition, tiles) for tiles in position.racks],
        "unseen": _unseen(edition, position.board.tiles + rack),
        "history": lines,
        "history_start": start,
        "at": start + len(lines) if at is None else at,
        "you": {
            "seats": seats,
            "owner": table.is_owner(visitor),
            "hot_seat": len(seats) > 1,
            "can": choices(table, visitor),
            "ending_actions": ending_actions(game) if table.is_running and seats else [],
            "may_write": chat.may_write(table, visitor),
        },
        "watch": dict(links).get(table.watch),
        "rematch": table.rematch if table.is_host(visitor) else None,
        "set_position": table.kind is Kind.GAME and game.start is not None,
    }
    return shown if is_classic(game) else with_variant(shown, table, at, dict(links))


def _typed_rack(table: Table, at: int | None) -> list[str] | None:
    if table.kind is not Kind.BOARD:
        return None
    rack = table.record.typed_rack(visibility.event_index(table.game, at))
    return None if rack is None else rack_json(table.game.edition, rack)


def _unseen(edition: Edition, seen: bytes) -> dict[str, int]:
    counts = (count - seen.count(tile) for tile, count in enumerate(edition.counts))
    faces = ("?", *edition.alphabet.letters)
    return {face: left for face, left in zip(faces, counts, strict=True) if left > 0}


def _links(repository: GameRepository, table: Table, visitor: Caller) -> _Links:
    if table.is_host(visitor):
        labels = [table.watch, *(seat.invitation for seat in table.seats if seat.invitation)]
        seats = table.seats_of(visitor)
        labels += [label for seat, label in table.team_labels().items() if seat in seats]
        key = partial(repository.invitations.game_key, visitor.secret, table.id)
        # On a full disk no link can be issued, but the game can still be shown.
        with suppress(StorageError):
            return tuple((label, f"/join/{table.id}/{key(label)}") for label in labels)
    return ()


def _players(table: Table, links: _Links, state: State) -> list[shapes.Player]:
    game = table.game
    left = [round(seconds, 3) for seconds in game.seconds_left or ()]
    return [
        {
            "name": game.players[number],
            "kind": "human" if seat.level is None else "bot",
            "level": seat.level,
            "joined": seat.invitation is None,
            "offered": seat.offered,
            "score": state.position.scores[number],
            "tiles": state.held[number],
            "left": number in state.forfeited or seat.given_up,
            "seconds_left": left[number] if left else None,
            "invitation": seat.invitation and dict(links).get(seat.invitation),
        }
        for number, seat in enumerate(table.seats)
    ]
