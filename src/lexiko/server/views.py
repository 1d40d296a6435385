"""Tables, moves and tiles as JSON. What may be seen is for ``services.sight`` to say."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache

from lexiko.rules.board import Board
from lexiko.rules.edition import Edition
from lexiko.rules.events import Adjustment, Ending, FailedChallenge, Forfeit, Turn, Withdrawal
from lexiko.rules.legality import doubts
from lexiko.rules.move import Exchange, Move, Pass, Play
from lexiko.rules.notation import format_move
from lexiko.rules.ruleset import CHALLENGE_RULES, RuleSet
from lexiko.rules.scoring import words_formed
from lexiko.rules.state import State
from lexiko.server import shapes
from lexiko.server.variant_views import with_variant
from lexiko.services import sight
from lexiko.services.hall import Hall
from lexiko.services.playing import choices
from lexiko.services.table import Kind, Table
from lexiko.services.word_lists import OWN
from lexiko.words.tiles import AS_BLANK

CACHED_MOVES = 20_000
"""Every move sends the whole score sheet again. This holds the sheets of some 700 games."""

CACHED_BOARDS = 64
"""After a move, the same board goes to everybody at the table."""

_CHALLENGE_NAMES = {rule: name for name, rule in CHALLENGE_RULES.items()}


def rack_json(edition: Edition, rack: bytes) -> list[str]:
    return list(map(edition.alphabet.face, rack))


def tiles_json(edition: Edition, placements: Iterable[tuple[int, int, int]]) -> list[shapes.Tile]:
    face = edition.alphabet.face
    return [
        {"row": row, "column": column, "letter": face(tile), "blank": tile >= AS_BLANK}
        for row, column, tile in placements
    ]


@lru_cache(CACHED_BOARDS)
def board_json(edition: Edition, board: Board) -> list[shapes.Tile]:
    squares = enumerate(board.squares)
    return tiles_json(edition, ((*divmod(at, board.size), tile) for at, tile in squares if tile))


def move_json(edition: Edition, board: Board, move: Move) -> shapes.Move:
    """A move, given the board before it."""
    return {
        "kind": {Play: "play", Exchange: "exchange", Pass: "pass"}[type(move)],
        "notation": format_move(move, edition, board),
        "tiles": tiles_json(edition, move.placements()) if isinstance(move, Play) else [],
        "count": _count(move),
    }


def rules_json(rules: RuleSet) -> shapes.Rules:
    clock = rules.clock
    return {
        "id": rules.name,
        "challenge": _CHALLENGE_NAMES.get(rules.challenge),
        "clock": None
        if clock is None
        else {"seconds": clock.seconds, "overtime": clock.overtime, "penalty": clock.penalty},
    }


def state_json(hall: Hall, table: Table, visitor: str, at: int | None = None) -> shapes.State:
    game, edition = table.game, table.game.edition
    state = sight.state_at(game, at)
    position = sight.position_for(table, visitor, at)
    seat = sight.rack_seat(table, visitor, at)
    rack = b"" if seat is None else position.racks[seat]
    unseen = Counter(edition.tiles) - Counter(position.board.tiles + rack)
    history = _history(table, sight.known_seats(table, visitor))
    seats = table.seats_of(visitor)
    list_name = game.tags.get("lexicon", "")
    shown: shapes.State = {
        "id": table.id,
        "kind": table.kind.value,
        "version": table.version,
        "title": game.tags.get("title", ""),
        "note": game.tags.get("note", ""),
        "edition": edition.id,
        "word_list": _list_json(table.word_list, list_name),
        "rules": rules_json(game.rules),
        "status": table.status.value,
        "ending": game.ending,
        "winners": list(game.winners),
        "players": _players(hall, table, visitor, state),
        "clock_running": game.position.turn if table.clock_runs else None,
        "turn": position.turn,
        "bag": state.bag_size,
        "scoreless": position.scoreless,
        "board": board_json(edition, position.board),
        "last": sight.last_squares_at(game, at),
        "rack": rack_json(edition, rack),
        "rack_seat": seat,
        "racks": [rack_json(edition, known) for known in position.racks],
        "unseen": {edition.alphabet.face(tile): count for tile, count in unseen.items()},
        "history": history,
        "at": len(history) if at is None else at,
        "you": {
            "seats": seats,
            "owner": table.is_owner(visitor),
            "hot_seat": len(seats) > 1,
            "can": choices(table, visitor),
        },
        "watch": _link(table, visitor, table.watch),
        "rematch": table.rematch if table.is_host(visitor) else None,
    }
    return with_variant(shown, game, at)


def _list_json(list_id: str | None, named: str) -> shapes.ListName | None:
    """A record may name a list that is not here, and is then analysed with another."""
    if list_id is None:
        return None
    return {"id": list_id, "name": named if list_id.startswith(OWN) else list_id}


def _link(table: Table, visitor: str, secret: str | None) -> str | None:
    return f"/join/{table.id}/{secret}" if secret and table.is_host(visitor) else None


def _players(hall: Hall, table: Table, visitor: str, state: State) -> list[shapes.Player]:
    game = table.game
    left = list(game.seconds_left or ())
    if left:
        left[game.position.turn] -= hall.seconds_on_turn(table, to_show=True)
    return [
        {
            "name": game.players[number],
            "kind": "human" if seat.level is None else "bot",
            "level": seat.level,
            "joined": seat.invitation is None,
            "score": state.position.scores[number],
            "tiles": state.held[number],
            "left": number in state.forfeited,
            "seconds_left": round(left[number], 3) if left else None,
            "invitation": _link(table, visitor, seat.invitation),
        }
        for number, seat in enumerate(table.seats)
    ]


def _history(table: Table, known: Collection[int]) -> list[shapes.Line]:
    game, edition = table.game, table.game.edition
    lines: list[shapes.Line] = []
    for event, before, after in zip(game.events, game.states, game.states[1:], strict=False):
        if not isinstance(event, sight.Line):
            continue
        shown = event.seat in known
        move, words = _written(edition, before, event, shown)
        total = after.position.scores[event.seat]
        lines.append(
            {
                **move,
                "seat": event.seat,
                "turn": after.turns if isinstance(event, Turn) else None,
                "words": words,
                "rack": rack_json(edition, getattr(event, "rack", b"")) if shown else [],
                "leftover": rack_json(edition, getattr(event, "tiles", b"")),
                "points": total - before.position.scores[event.seat],
                "total": total,
                "note": event.note,
                "warnings": list(doubts(before, event)) if table.kind is Kind.BOARD else [],
            }
        )
    return lines


def _written(
    edition: Edition, before: State, event: sight.Line, shown: bool
) -> tuple[shapes.Move, list[str]]:
    """What a line says, and the words that it concerns."""
    match event:
        case Turn(move=Exchange()) if not shown:
            return _move_and_words(
                edition, before.position.board, Exchange(b"", _count(event.move))
            )
        case Turn(lost=False):
            return _move_and_words(edition, before.position.board, event.move)
        case Withdrawal() if last := before.last_play:
            move, words = _move_and_words(edition, last.board, last.play)
            return {**move, "kind": "withdrawal"}, words
        case FailedChallenge():
            kind = "failed-challenge"
        case Adjustment():
            kind = event.reason.value
        case Forfeit():
            kind = "out-of-time" if event.ending is Ending.TIME else "resigned"
        case _:
            kind = "lost-turn"
    return {"kind": kind, "notation": "", "tiles": [], "count": 0}, []


@lru_cache(CACHED_MOVES)
def _move_and_words(edition: Edition, board: Board, move: Move) -> tuple[shapes.Move, list[str]]:
    words = words_formed(board, move) if isinstance(move, Play) else []
    return move_json(edition, board, move), list(map(edition.alphabet.format_word, words))


def _count(move: Move) -> int:
    return len(move.tiles) + (move.unknown if isinstance(move, Exchange) else 0)
