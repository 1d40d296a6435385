"""Analysis boards: made from nothing, from a file or from a game."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lexiko.base import limits
from lexiko.base.errors import InputError
from lexiko.base.messages import t, tc
from lexiko.base.refusals import TooLargeError
from lexiko.formats.cgp import read_cgp
from lexiko.formats.editions import bundled_edition
from lexiko.formats.gcg.lines import KEPT_PRAGMAS
from lexiko.formats.gcg.reader import GcgWarning
from lexiko.formats.saved_game import parse_game
from lexiko.installed.records import import_gcg
from lexiko.play.service.board_lists import LIST_TAGS, with_list, with_list_of
from lexiko.play.service.board_positions import POSITION_TAGS, tags_for
from lexiko.play.service.repository import GameRepository
from lexiko.play.service.table import OWNER, Seat, Table, default_name
from lexiko.play.service.visibility import record_for
from lexiko.rules.edition import Edition
from lexiko.rules.events import TimeUsed
from lexiko.rules.game import Game
from lexiko.rules.ruleset import CHALLENGE_RULES, ChallengeCost, RuleSet

_HALF_A_CHARACTER = re.compile(r"[\ud800-\udfff]")
_BOM = "\N{ZERO WIDTH NO-BREAK SPACE}"
_KEPT_TAGS = (*KEPT_PRAGMAS, *LIST_TAGS, *POSITION_TAGS, "note")


def player_names(given: Sequence[str]) -> tuple[str, ...]:
    return tuple(name or default_name(number) for number, name in enumerate(given, 1))


def with_tag(game: Game, name: str, text: str) -> Game:
    tags = {**game.tags, name: text}
    return replace(game, tags={name: text for name, text in tags.items() if text})


def with_names(game: Game, title: str | None, players: Sequence[str] | None) -> Game:
    """A game with another title and other names of its players, as far as they are given."""
    if players is not None:
        if len(players) != len(game.players):
            raise InputError("the game has {count} players", count=len(game.players))
        game = replace(game, players=player_names(players), nicknames=())
    return game if title is None else with_tag(game, "title", title)


def read_record(
    text: str, source: str | None, edition: Edition | None, usual: Edition, rules: RuleSet
) -> tuple[Game, tuple[GcgWarning, ...]]:
    """The game in GCG, in a saved game or in a line of CGP, whatever its file is called."""
    text = text.removeprefix(_BOM).replace("\r\n", "\n").replace("\r", "\n")
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if text.lstrip().startswith("{"):
        game = parse_game(text, source)
        texts = (*game.players, *game.tags.values(), *(event.note for event in game.events))
        if _HALF_A_CHARACTER.search("".join((*texts, *game.nicknames, game.rules.name))):
            raise InputError("has a name or a note that is not Unicode", source)
        return game.as_record(), ()
    # A file that holds neither is refused for what its name claims.
    claims_gcg = "/" not in text and (source or "").lower().endswith(".gcg")
    if claims_gcg or any(line.lower().startswith((">", "#player")) for line in lines):
        found = import_gcg(text, source, edition, usual)
        return found.game, found.warnings
    # A title or a comment may stand above the position.
    line = max(lines, key=lambda line: min(line.count("/"), 2), default="")
    cgp = read_cgp(line, edition, source, fallback=usual)
    tags = tags_for(cgp.operations)
    names = player_names([""] * len(cgp.seen.racks))
    return Game(cgp.seen.edition, rules, names, start=cgp.seen, tags=tags), ()


def open_board(
    repository: GameRepository, visitor: str, record: Game, list_id: str | None
) -> Table:
    """A board with the list that was chosen, or that the record names, or the default."""
    edition = record.edition
    usual = bundled_edition(edition.id)
    if replace(edition, bingo_bonus=usual.bingo_bonus) != usual:
        raise InputError("the app knows only the bundled {edition} edition", edition=edition.id)
    return _add(repository, visitor, *with_list(repository, visitor, record, list_id))


def copy_to_board(repository: GameRepository, visitor: str, game_id: str) -> Table:
    """A board with as much of a game as the visitor may see."""
    table = repository.load(game_id, visitor)
    record = with_list_of(table, record_for(table, visitor))
    return _add(repository, visitor, record, table.word_list)


def check_size(record: Game) -> None:
    if len(record.events) > limits.BOARD_EVENTS:
        raise TooLargeError("a board", limits.BOARD_EVENTS, tc("of a game", "events"))
    if sum(len(event.note) for event in record.events) > limits.BOARD_NOTES:
        raise TooLargeError("the notes of a board", limits.BOARD_NOTES, t("characters"))


def _add(repository: GameRepository, visitor: str, record: Game, word_list: str | None) -> Table:
    rules = replace(record.rules, clock=None)
    if rules.challenge.cost is ChallengeCost.VOID:
        # A board takes any word, so it must be able to take one back.
        rules = replace(rules, challenge=CHALLENGE_RULES["single"])
    record = replace(
        record,
        rules=rules,
        players=tuple(name[: limits.NAME_LENGTH] for name in record.players),
        events=tuple(event for event in record.events if not isinstance(event, TimeUsed)),
        # Other tags can name files, which means something to the command line.
        tags={name: text for name, text in record.tags.items() if name in _KEPT_TAGS},
    )
    check_size(record)
    seats = (Seat(),) * len(record.players)
    return repository.add(Table(record, seats, frozenset({(visitor, OWNER)}), word_list), visitor)
