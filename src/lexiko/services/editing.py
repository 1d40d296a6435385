"""Changing the record on an analysis board. No edit ever invents a tile."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from lexiko.base.errors import IllegalMoveError, InputError
from lexiko.rules import actions
from lexiko.rules.endings import ending_due, finish
from lexiko.rules.events import Adjustment, End, Ending, Event, RackShown, Reason, Turn
from lexiko.rules.game import Game
from lexiko.rules.legality import refuse_doubts
from lexiko.rules.move import Play
from lexiko.rules.position import Position
from lexiko.rules.scoring import check_placement, play_from_placements, score_play, whole_word
from lexiko.rules.state import State
from lexiko.services.boards import check_size, player_names
from lexiko.services.errors import ConflictError, ForbiddenError
from lexiko.services.hall import Hall
from lexiko.services.moves import GivenMove, Letters, Placed, read_board, read_move, read_rack
from lexiko.services.sight import Line, event_index, line_indexes
from lexiko.services.table import Kind, Table
from lexiko.words.tiles import without

_SETTLEMENTS = (Reason.OWN_RACK, Reason.OTHER_RACKS)


def edit(
    hall: Hall,
    game_id: str,
    visitor: str,
    version: int,
    request: object,
    change: Callable[[Table], Table],
) -> Table:
    """Apply one of this module's changes, once, to a board of the visitor's."""

    def checked(table: Table) -> Table:
        if table.kind is not Kind.BOARD or not table.is_owner(visitor):
            raise ForbiddenError("not_allowed", "only your own analysis boards can be edited")
        changed = change(table)
        check_size(changed.game)
        return changed

    return hall.change_once(game_id, visitor, version, request, checked)


def with_move(
    game: Game, at: int | None, given: GivenMove, letters: Letters | None, drop_later: bool
) -> Game:
    """Add a turn at the end, or put one in the place of another and score the rest again."""
    index = event_index(game, at)
    old = _turn_at(game, index)
    before = game.before(index)
    position = before.position
    move = read_move(game.edition, position.board, given)
    seat = old.seat if old else position.turn
    if letters is None:
        rack = (old.rack if old else b"") or _rack_given(before, seat)
    else:
        rack = read_rack(game.edition, letters)
    rack = _rack_with(before.state, seat, rack, move.tiles)
    turn = _scored(before, Turn(seat, move, rack=rack, note=old.note if old else ""))
    if before.awaits_acceptance:
        raise IllegalMoveError(
            "a player has gone out: accept that play or challenge it", "must_accept"
        )
    _refuse_doubts(before.state, turn)
    changed = before.after(turn)
    if not drop_later:
        changed = _followed_by(changed, game, index + 1)
    return _ended(changed)


def with_rack(game: Game, at: int | None, letters: Letters) -> Game:
    """Say what the player of a turn held, or at the end what the player to move holds."""
    index = event_index(game, at)
    rack = read_rack(game.edition, letters)
    turn, before = _turn_at(game, index), game.before(index)
    seat = turn.seat if turn else game.position.turn
    if turn:
        rack = _rack_with(before.state, seat, rack, turn.move.tiles)
        _refuse_doubts(before.state, RackShown(seat, rack))
        if without(turn.move.tiles, rack) and rack:
            raise InputError("this rack lacks tiles that the turn used; correct the turn first")
        return before.after(replace(turn, rack=rack), *game.events[index + 1 :])
    _refuse_doubts(game.state, RackShown(seat, rack))
    if game.start is not None and not game.events:
        game = _without_start_rack(game, game.start)
    last = game.events[-1] if game.events else None
    if isinstance(last, RackShown) and last.seat == seat and not last.note:
        game = game.before(index - 1)
    return game.after(RackShown(seat, rack)) if rack else game


def with_note(game: Game, line: int | None, text: str) -> Game:
    """A note on a line, or with None on the whole game."""
    if line is None:
        return with_tag(game, "note", text)
    index = event_index(game, line)
    if index == len(game.events):
        raise InputError(f"the game has no line {line}")
    return game.with_note(text, index)


def with_tag(game: Game, name: str, text: str) -> Game:
    tags = {**game.tags, name: text}
    return replace(game, tags={name: text for name, text in tags.items() if text})


def with_players(game: Game, names: Sequence[str]) -> Game:
    if len(names) != len(game.players):
        raise InputError(f"the game has {len(game.players)} players")
    return replace(game, players=player_names(names), nicknames=())


def with_details(
    hall: Hall,
    table: Table,
    visitor: str,
    title: str | None,
    players: Sequence[str] | None,
    list_id: str | None,
) -> Table:
    """A board with those of its details changed that are given."""
    game = table.game if title is None else with_tag(table.game, "title", title)
    if players is not None:
        game = with_players(game, players)
    if list_id in (None, table.word_list):
        return replace(table, game=game)
    offer = hall.word_lists.choose(visitor, game.edition, list_id)
    game = with_tag(game, "lexicon", offer.name if offer else "")
    return replace(table, game=game, word_list=offer.id if offer else None)


def cut(game: Game, at: int | None) -> Game:
    """Remove a line, by default the last, and all after it. The rack of that turn stays."""
    index = event_index(game, max(0, len(line_indexes(game)) - 1) if at is None else at)
    removed = game.events[index] if index < len(game.events) else None
    game = game.before(index)
    if game.is_over and not (isinstance(removed, Adjustment) and removed.reason is Reason.TIME):
        game = game.before(next(n for n, x in enumerate(game.events) if isinstance(x, End)))
    if isinstance(removed, Turn) and removed.rack:
        return game.after(RackShown(removed.seat, removed.rack))
    return game


def challenged(hall: Hall, table: Table, valid: bool | None) -> Game:
    """Challenge the last play. Unless a ruling is given, the word list decides."""
    if valid is not None:
        return actions.challenge(table.game, valid)
    lexicon = hall.word_lists.lexicon(table.game.edition, table.word_list)
    return actions.challenge(table.game, lexicon)


def set_up(
    game: Game,
    tiles: Sequence[Placed],
    racks: Sequence[Letters] | None,
    scores: Sequence[int] | None,
    turn: int | None,
) -> Game:
    """Begin again from tiles laid by hand."""
    edition, present = game.edition, game.position
    given = [*(racks or ()), *[""] * (len(game.players) - len(racks or ()))]
    start = Position(
        edition,
        read_board(edition, tiles),
        tuple(read_rack(edition, letters) for letters in given),
        present.scores if scores is None else tuple(scores),
        present.turn if turn is None else turn,
    )
    return replace(game, start=start, events=())


def _turn_at(game: Game, index: int) -> Turn | None:
    """The turn at an index, or None at the end."""
    if index == len(game.events):
        return None
    event = game.events[index]
    if not isinstance(event, Turn):
        raise InputError("that line is no play, exchange or pass")
    return event


def _rack_given(game: Game, seat: int) -> bytes:
    """The rack given for a seat's next turn. A leave is not: its turn may yet be corrected."""
    for event in reversed(game.events):
        if isinstance(event, Turn | RackShown) and event.seat == seat:
            return game.position.racks[seat] if isinstance(event, RackShown) else b""
    return game.position.racks[seat]


def _without_start_rack(game: Game, start: Position) -> Game:
    racks = (b"" if seat == start.turn else rack for seat, rack in enumerate(start.racks))
    return replace(game, start=replace(start, racks=tuple(racks)))


def _rack_with(state: State, seat: int, rack: bytes, used: bytes) -> bytes:
    """A partial rack with the tiles that a move shows, if it has room for them."""
    whole = bytes(sorted(rack + without(used, rack)))
    return whole if rack and len(whole) <= state.held[seat] else rack


def _refuse_doubts(state: State, event: Turn | RackShown) -> None:
    """A file may hold what cannot be, but nothing of that kind is entered here."""
    state = replace(state, position=replace(state.position, turn=event.seat))
    refuse_doubts(state, event)


def _scored(game: Game, turn: Turn) -> Turn:
    """A turn that puts the same tiles on the same squares of the board as it now is."""
    board, play = game.position.board, turn.move
    if not isinstance(play, Play):
        return turn
    try:
        play = whole_word(board, play)
        check_placement(game.edition, board, play)
    except IllegalMoveError:
        play = play_from_placements(board, play.placements())
        check_placement(game.edition, board, play)
    return replace(turn, move=play, score=score_play(game.edition, board, play))


def _followed_by(game: Game, old: Game, first: int) -> Game:
    """A corrected game with the events that followed in the old one."""
    for index, event in enumerate(old.events[first:], first):
        tiles_changed = game.state.off_board != old.states[index].off_board
        try:
            if isinstance(event, End) and event.ending is Ending.OUT and tiles_changed:
                if game.state.went_out is None:
                    return game
                game = finish(game, Ending.OUT)
            elif not (tiles_changed and game.ending is Ending.OUT and _is_settlement(event)):
                game = game.after(_scored(game, event) if isinstance(event, Turn) else event)
        except IllegalMoveError as error:
            line = sum(isinstance(earlier, Line) for earlier in old.events[:index])
            message = f"line {line + 1} would no longer fit: {error}"
            raise ConflictError("later_turns", message, line=line) from None
    return game


def _is_settlement(event: Event) -> bool:
    return isinstance(event, Adjustment) and event.reason in _SETTLEMENTS


def _ended(game: Game) -> Game:
    ending = None if game.is_over else ending_due(game)
    return game if ending is None else finish(game, ending)
