"""A whole game as JSON: edition, rules, seed and events, and so its bag and clocks too."""

import json
from collections.abc import Callable
from dataclasses import asdict
from enum import Enum
from pathlib import Path

from lexiko.base.errors import IllegalMoveError, InputError
from lexiko.base.files import MEGABYTE, parse_json, read_text, too_large, write_whole
from lexiko.formats.editions import edition_ids, load_edition, parse_edition, write_edition
from lexiko.formats.saved_events import (
    Json,
    T,
    choice_of,
    document_of,
    event_from_json,
    event_to_json,
    seconds_of,
    value_of,
)
from lexiko.rules.board import Board
from lexiko.rules.clock import Clock
from lexiko.rules.edition import Edition
from lexiko.rules.game import MAX_EVENTS, Game
from lexiko.rules.position import Position
from lexiko.rules.ruleset import ChallengeCost, ChallengeRule, Deadlock, RuleSet, Settlement

FORMAT = "lexiko-game"
VERSION = 1
MAX_FILE_SIZE = 4 * MEGABYTE


def save_game(game: Game, path: Path | str) -> None:
    """Write a game to a file, whole or not at all."""
    write_whole(Path(path), write_game(game))


def load_game(path: Path | str) -> Game:
    """The game in a file that ``save_game`` wrote."""
    return parse_game(read_text(Path(path), MAX_FILE_SIZE), str(path))


def write_game(game: Game) -> str:
    """JSON text. It gives away the bag and every rack."""
    return json.dumps(game_to_json(game), indent=1) + "\n"


def parse_game(
    text: str, source: str | None = None, read: Callable[[object], Game] | None = None
) -> Game:
    """The inverse of ``write_game``. Every event is checked against the rules again."""
    if len(text) > MAX_FILE_SIZE:
        raise too_large(MAX_FILE_SIZE, source)
    data = parse_json(text, source, "is not a saved game")
    try:
        return (read or game_from_json)(data)
    except InputError as error:
        raise InputError(error.cause, source) from None
    except ValueError:
        raise InputError("is not a saved game", source) from None


def game_to_json(game: Game) -> Json:
    """A game as a dictionary of JSON values."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "edition": edition_to_json(game.edition),
        "rules": asdict(game.rules, dict_factory=_plain_values),
        "players": list(game.players),
        "nicknames": list(game.nicknames),
        "tags": dict(game.tags),
        # As text, because JavaScript and some databases round large numbers.
        "seed": None if game.seed is None else str(game.seed),
        "start": None if game.start is None else _position_to_json(game.start),
        "events": [event_to_json(event, game.edition.alphabet) for event in game.events],
    }


def game_from_json(data: object) -> Game:
    """The inverse of ``game_to_json``. Raises ``InputError`` for anything else."""
    data = document_of(data, FORMAT, VERSION, "saved game")
    game = _empty_game(data)
    events = value_of(data, "events", list)
    if len(events) > MAX_EVENTS:
        raise InputError(f"a game has at most {MAX_EVENTS:,} events")
    for number, event in enumerate(events, 1):
        try:
            game = game.after(event_from_json(event, game.edition.alphabet))
        except (InputError, IllegalMoveError) as error:
            raise InputError(f"event {number}: {error}") from None
    return game


def _empty_game(data: Json) -> Game:
    edition = edition_from_json(value_of(data, "edition", dict))
    players, nicknames = _items(data, "players", str), _items(data, "nicknames", str)
    if nicknames and len(nicknames) != len(players):
        raise InputError("'nicknames' must be empty, or have one for each player")
    tags = value_of(data, "tags", dict)
    return Game(
        edition,
        _rules_from_json(value_of(data, "rules", dict)),
        players,
        seed=_seed_from_json(data),
        start=None if data.get("start") is None else _position_from_json(data["start"], edition),
        nicknames=nicknames,
        tags={name: value_of(tags, name, str) for name in tags},
    )


def _plain_values(pairs: list[tuple[str, object]]) -> Json:
    return {key: value.value if isinstance(value, Enum) else value for key, value in pairs}


def _items(data: object, key: str, kind: type[T]) -> tuple[T, ...]:
    return tuple(value_of({key: item}, key, kind) for item in value_of(data, key, list))


def _seed_from_json(data: Json) -> int | None:
    if data.get("seed", "") is None:
        return None
    text = value_of(data, "seed", str)
    try:
        return int(text)
    except ValueError:
        raise InputError("'seed' must be a whole number in quotes") from None


def edition_to_json(edition: Edition) -> Json:
    if edition.id in edition_ids() and load_edition(edition.id) == edition:
        return {"id": edition.id}
    return {"toml": write_edition(edition)}


def edition_from_json(data: Json) -> Edition:
    if "toml" in data:
        try:
            return parse_edition(value_of(data, "toml", str), "its edition")
        except InputError as error:
            raise InputError(str(error)) from None
    edition_id = value_of(data, "id", str)
    # Only a bundled id: a saved game must never name a file to open.
    if edition_id not in edition_ids():
        raise InputError(f"there is no edition {edition_id!r}")
    return load_edition(edition_id)


def _rules_from_json(data: Json) -> RuleSet:
    challenge = value_of(data, "challenge", dict)
    return RuleSet(
        value_of(data, "name", str),
        choice_of(data, "deadlock", Deadlock),
        choice_of(data, "settlement", Settlement),
        ChallengeRule(
            choice_of(challenge, "cost", ChallengeCost),
            value_of(challenge, "points", int),
            value_of(challenge, "per_word", bool),
        ),
        None if data.get("clock") is None else _clock_from_json(value_of(data, "clock", dict)),
    )


def _clock_from_json(data: Json) -> Clock:
    return Clock(
        seconds_of(data, "seconds"),
        seconds_of(data, "overtime"),
        value_of(data, "penalty", int),
        value_of(data, "lost_at_limit", bool),
    )


def _position_to_json(position: Position) -> Json:
    alphabet, board = position.edition.alphabet, position.board
    starts = range(0, len(board.squares), board.size)
    return {
        "board": [alphabet.format_tiles(board.squares[at : at + board.size]) for at in starts],
        "racks": [alphabet.format_rack(rack) for rack in position.racks],
        "scores": list(position.scores),
        "turn": position.turn,
        "scoreless": position.scoreless,
    }


def _position_from_json(data: object, edition: Edition) -> Position:
    rows = [edition.alphabet.parse_tiles(row) for row in _items(data, "board", str)]
    if any(len(row) != len(rows) for row in rows):
        raise InputError("the starting board is not square")
    return Position(
        edition,
        Board(len(rows), b"".join(rows)),
        tuple(map(edition.alphabet.parse_rack, _items(data, "racks", str))),
        _items(data, "scores", int),
        value_of(data, "turn", int),
        value_of(data, "scoreless", int),
    )
