"""A whole game as JSON: edition, rules, seed and events, and so its bag and clocks too."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from lexiko.base.documents import Json, T, convert, read_document
from lexiko.base.errors import IllegalMoveError, InputError
from lexiko.base.files import MEGABYTE, parse_json, read_text, too_large, write_whole
from lexiko.base.messages import t
from lexiko.formats.editions import (
    bundled_edition,
    edition_ids,
    load_edition,
    parse_edition,
    write_edition,
)
from lexiko.formats.saved_events import MAX_SECONDS, event_from_json, event_to_json
from lexiko.lexicon.alphabet import Alphabet
from lexiko.lexicon.earlier import earlier_name, retired_words
from lexiko.rules.board import Board
from lexiko.rules.edition import Edition
from lexiko.rules.events import Event, Turn
from lexiko.rules.game import MAX_EVENTS, Game
from lexiko.rules.move import Play
from lexiko.rules.position import Position
from lexiko.rules.ruleset import RuleSet
from lexiko.rules.scoring import words_formed

FORMAT = "lexiko-game"
VERSION = 2
MAX_FILE_SIZE = 4 * MEGABYTE


class _SavedEdition(msgspec.Struct):
    """The id of a bundled edition, or the whole text of any other."""

    id: str = ""
    toml: str | None = None


class _SavedPosition(msgspec.Struct):
    board: list[str]
    racks: list[str]
    scores: list[int]
    turn: int
    scoreless: int


class _SavedGame(msgspec.Struct):
    version: int
    edition: Json
    rules: RuleSet
    players: tuple[str, ...]
    nicknames: tuple[str, ...]
    tags: dict[str, str]
    seed: str | None
    events: list[object]
    start: _SavedPosition | None = None


def save_game(game: Game, path: Path | str, write: Callable[[Game], Json] | None = None) -> None:
    """Write a game to a file, whole or not at all. ``write`` stands in for ``game_to_json``."""
    write_whole(Path(path), write_game(game, write))


def load_game(path: Path | str, read: Callable[[object], Game] | None = None) -> Game:
    """The game in a file that ``save_game`` wrote. ``read`` stands in for ``game_from_json``."""
    return parse_game(read_text(Path(path), MAX_FILE_SIZE), str(path), read)


def write_game(game: Game, write: Callable[[Game], Json] | None = None) -> str:
    """JSON text. It gives away the bag and every rack."""
    return json.dumps((write or game_to_json)(game), indent=1) + "\n"


def parse_game(
    text: str, source: str | None = None, read: Callable[[object], Game] | None = None
) -> Game:
    """The inverse of ``write_game``. Every event is checked against the rules again."""
    if len(text) > MAX_FILE_SIZE:
        raise too_large(MAX_FILE_SIZE, source)
    data = parse_json(text, source, t("is not a saved game"))
    try:
        return (read or game_from_json)(data)
    except ValueError as error:
        cause = error.cause if isinstance(error, InputError) else t("is not a saved game")
        raise InputError(cause, source) from None


def game_to_json(game: Game) -> Json:
    """A game as a dictionary of JSON values."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "edition": edition_to_json(game.edition),
        "rules": msgspec.to_builtins(game.rules),
        "players": list(game.players),
        "nicknames": list(game.nicknames),
        "tags": dict(game.tags),
        # As text, because JavaScript and some databases round large numbers.
        "seed": None if game.seed is None else str(game.seed),
        "start": None if game.start is None else msgspec.to_builtins(_save_position(game.start)),
        "events": [event_to_json(event, game.edition.alphabet) for event in game.events],
    }


def game_from_json(data: object) -> Game:
    """The inverse of ``game_to_json``. Raises ``InputError`` for anything else."""
    saved = read_document(data, _SavedGame, t("saved game"), VERSION, format_name=FORMAT)
    return with_its_list(replayed(_empty_game(saved), saved.events, event_from_json), saved.version)


def with_its_list(game: Game, version: object) -> Game:
    """A game as it was saved, but by the earlier list if it has a word that has since gone.

    Version 1 knew only the first release's bundled lists, by the names of today's.
    """
    name = game.tags.get("lexicon", "")
    if version != 1 or game.seed is None or "lexicon-file" in game.tags:
        return game
    played = (
        game.edition.alphabet.format_word(word)
        for state, event in zip(game.states, game.events, strict=False)
        if isinstance(event, Turn) and isinstance(event.move, Play)
        for word in words_formed(state.position.board, event.move)
    )
    if not (earlier := earlier_name(name)) or retired_words(name).isdisjoint(played):
        return game
    return replace(game, tags={**game.tags, "lexicon": earlier})


def replayed(game: Game, events: Sequence[T], decode: Callable[[T, Alphabet], Event]) -> Game:
    """A game after its saved events. An error names the event."""
    if len(events) > MAX_EVENTS:
        raise InputError("a game has at most {limit:,} events", limit=MAX_EVENTS)
    for number, event in enumerate(events, 1):
        try:
            game = game.after(decode(event, game.edition.alphabet))
        except (InputError, IllegalMoveError) as error:
            raise InputError("event {number}: {error}", number=number, error=error) from None
    return game


def edition_to_json(edition: Edition) -> Json:
    if edition.id in edition_ids() and load_edition(edition.id) == edition:
        return {"id": edition.id}
    return {"toml": write_edition(edition)}


def edition_from_json(data: Json) -> Edition:
    saved = convert(data, _SavedEdition)
    if saved.toml is not None:
        try:
            return parse_edition(saved.toml, t("its edition"))
        except InputError as error:
            raise InputError(error.message) from None
    # Only a bundled id: a saved game must never name a file to open.
    return bundled_edition(saved.id)


def _empty_game(saved: _SavedGame) -> Game:
    edition = edition_from_json(saved.edition)
    if saved.nicknames and len(saved.nicknames) != len(saved.players):
        raise InputError("'nicknames' must be empty, or have one for each player")
    if (clock := saved.rules.clock) and max(clock.seconds, clock.overtime) > MAX_SECONDS:
        raise InputError("a clock runs for at most {limit:,.0f} seconds", limit=MAX_SECONDS)
    try:
        seed = None if saved.seed is None else int(saved.seed)
    except ValueError:
        raise InputError("'seed' must be a whole number in quotes") from None
    start = None if saved.start is None else _load_position(saved.start, edition)
    return Game(edition, saved.rules, saved.players, (), seed, start, saved.nicknames, saved.tags)


def _save_position(position: Position) -> _SavedPosition:
    alphabet, board = position.edition.alphabet, position.board
    starts = range(0, len(board.squares), board.size)
    rows = [alphabet.format_tiles(board.squares[at : at + board.size]) for at in starts]
    racks = [alphabet.format_rack(rack) for rack in position.racks]
    return _SavedPosition(rows, racks, list(position.scores), position.turn, position.scoreless)


def _load_position(saved: _SavedPosition, edition: Edition) -> Position:
    rows = [edition.alphabet.parse_tiles(row) for row in saved.board]
    if any(len(row) != len(rows) for row in rows):
        raise InputError("the starting board is not square")
    board = Board(len(rows), b"".join(rows))
    racks = tuple(map(edition.alphabet.parse_rack, saved.racks))
    return Position(edition, board, racks, tuple(saved.scores), saved.turn, saved.scoreless)
