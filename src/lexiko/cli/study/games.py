"""The games that a player learns from: files, or those played in this terminal."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from lexiko.base.errors import InputError
from lexiko.base.home import data_folder
from lexiko.cli.output import complain
from lexiko.cli.sources import game_files, parse_record, read_source
from lexiko.rules.edition import Edition

if TYPE_CHECKING:
    from lexiko.rules.game import Game

GameFiles = Annotated[
    list[str] | None,
    typer.Option(
        "--game", metavar="FILE", help="Learn from a game, or a folder of them; repeatable."
    ),
]
MyGames = Annotated[
    bool, typer.Option("--my-games", help="Learn from the games finished with 'lexiko play'.")
]
PlayerOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Whose turns count.", show_default="every person's"),
]


def own_games(
    edition: Edition, files: list[str] | None, my_games: bool, player: str | None
) -> list[tuple["Game", list[int]]]:
    """Each game, with the seats whose turns count."""
    from lexiko.cli.play.saves import computer_seats

    def counts(game: "Game", seat: int) -> bool:
        if player is None:
            return seat not in computer_seats(game)
        names = (game.players[seat], *game.nicknames[seat : seat + 1])
        return player.casefold() in map(str.casefold, names)

    games = [game for named in files or () for game in _named(named, edition)]
    games += _finished(edition, my_games)
    found = [(game, [n for n in range(len(game.players)) if counts(game, n)]) for game in games]
    if player is not None and not any(seats for _, seats in found):
        raise InputError(f"no player of these games is called {player}")
    return found


def _named(argument: str, edition: Edition) -> Iterator["Game"]:
    """One file of a folder that cannot be used does not spoil the others."""
    for file in game_files(argument):
        try:
            yield _read(file, edition)
        except InputError as error:
            if file == argument:
                raise
            complain(f"skipped {error}")


def _read(file: str, edition: Edition) -> "Game":
    source, text = read_source(file)
    game = parse_record(text, source, None).game
    if game.edition == edition:
        return game
    # A file that names no edition is read as English. Any other really is another edition's.
    with suppress(InputError):
        if game.edition.id == "english" and not game.tags.get("lexicon"):
            return parse_record(text, source, edition).game
    raise InputError(f"is a game of {game.edition.id}; use --edition {game.edition.id}", source)


def _finished(edition: Edition, wanted: bool) -> Iterator["Game"]:
    from lexiko.formats.saved_game import load_game

    for path in sorted((data_folder() / "games").glob("*.json"), reverse=True) if wanted else ():
        # The variants' games lie in the same folder.
        with suppress(InputError):
            game = load_game(path)
            if game.is_over and game.edition == edition:
                yield game
