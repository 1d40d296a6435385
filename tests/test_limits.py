"""The table in ``docs/limits.md`` states the limits that the code has."""

import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

from lexiko.api.search import LIMITS
from lexiko.base.errors import InputError
from lexiko.complexity import dimacs
from lexiko.formats import saved_game
from lexiko.formats.editions import load_edition
from lexiko.services import limits
from lexiko.tournament import sides
from lexiko.tournament.files import parse_event
from lexiko.words import word_text
from lexiko.words.word_text import parse_words

PAGE = Path(__file__).parents[1] / "docs" / "limits.md"
ROWS = dict(re.findall(r"^\| ([A-Z].*?) \| (.*\d.*) \|$", PAGE.read_text("utf-8"), re.MULTILINE))
UNITS = {"": 1, " KB": 1000, " MB": 10**6, " a minute": 1 / 60}
DAY = 24 * 60 * 60
ENGLISH = load_edition("english").alphabet
SAVED_GAME = Path(__file__).parent / "stored" / "data" / "game-1.json"

# For each row, its constants in order. One without a module is of the module before it.
CONSTANTS = {
    "An edition's file": "formats.editions:MAX_FILE_SIZE",
    "A board": "rules.edition:MAX_BOARD_SIZE",
    "A rack": "rules.edition:MAX_RACK_SIZE",
    "A tile set": "rules.edition:MAX_TILES words.tiles:MAX_LETTERS "
    "formats.editions:MAX_LETTER_LENGTH",
    "Points": "rules.edition:MAX_TILE_VALUE MAX_BINGO_BONUS",
    "An edition's spelling": "formats.editions:MAX_REPLACEMENTS",
    "Players": "formats.editions:MAX_PLAYERS",
    "A player's name in the terminal": "cli.play.options:MAX_NAME_LENGTH",
    "A game": "rules.game:MAX_EVENTS",
    "A move as text": "rules.notation:MAX_MOVE_LENGTH",
    "The moves of one position": "engine.moves:MAX_MOVES",
    "Solo": "variants.solo:MAX_MINUTES",
    "Blitz": "variants.blitz:MAX_TARGET MAX_SECONDS",
    "A duplicate game": "variants.duplicate.bots:MAX_BOTS "
    "variants.duplicate.game:LONGEST_ROUND_SECONDS",
    "A game, position, formula or instance that a command reads": "cli.sources:MAX_SIZE",
    "A line of positions from a pipe": "cli.sources:MAX_LINE_SIZE",
    "GCG": "formats.gcg:MAX_FILE_SIZE",
    "CGP": "formats.cgp:MAX_LINE_LENGTH",
    "A saved game": "formats.saved_game:MAX_FILE_SIZE",
    "A saved duplicate game": "variants.duplicate.saved:MAX_FILE_SIZE",
    "A word list": "formats.word_files:MAX_FILE_SIZE words.word_text:MAX_WORDS MAX_LINE_LENGTH",
    "A word": "words.tiles:MAX_WORD_LENGTH",
    "A word list's name": "formats.installed_lists:MAX_NAME_LENGTH",
    "A KWG or KLV graph": "words.kwg:MAX_NODES MAX_DEPTH",
    "Leaves, as CSV, KLV or a model": "formats.leave_table:MAX_LEAVE_FILE MAX_ENTRIES "
    "MAX_LEAVE_VALUE",
    "The cache": "base.cache:MAX_CACHE_SIZE",
    "Threads": "threads",
    "A simulation": "candidates plies",
    "The endgame solver": "engine.pre_endgame:MOST_IN_BAG",
    "An event": "tournament.checks:MAX_DIVISIONS MAX_PLAYERS MAX_ROUNDS MAX_PLAYER_ROUNDS",
    "A format": "tournament.phases:MAX_PHASES",
    "Names in an event": "tournament.model:NAME_LENGTH TITLE_LENGTH",
    "Figures in an event": "tournament.model:MAX_RATING MAX_SCORE tournament.checks:MAX_MINUTES",
    "An event's file": "tournament.files:MAX_FILE_SIZE tournament.sides:MAX_LINE_LENGTH",
    "An entry list": "tournament.entry_lists:MAX_LIST_SIZE MAX_ROWS MAX_UNPACKED_SIZE MAX_COLUMNS",
    "A formula": "complexity.dimacs:MAX_VARIABLES MAX_LENGTH",
    "The instance of a formula": "complexity.constructions:MAX_TILES",
    "Any instance": "complexity.instance:MAX_SIDE",
    "A picture": "complexity.picture:MAX_TILES",
    "A random formula of `verify`": "cli.complexity.commands:MAX_CHECKED_VARIABLES",
    "Name, title, note": "NAME_LENGTH TITLE_LENGTH NOTE_LENGTH",
    "A request, or an uploaded game": "BODY_SIZE",
    "An analysis board": "BOARD_EVENTS BOARD_NOTES",
    "An uploaded word list": "WORD_LIST_SIZE WORD_LIST_WORDS WORD_LISTS_A_VISITOR",
    "An uploaded event": "EVENT_FILE_SIZE",
    "Games and boards": "GAMES_A_VISITOR SPECTATORS_A_GAME CLOCK_MINUTES",
    "Duplicate games": "DUPLICATES_A_HOST DUPLICATE_PLAYERS",
    "Tournaments": "EVENTS_A_VISITOR RATING_LISTS_A_VISITOR",
    "Quiz cards": "CARDS_A_VISITOR",
    "Games searched for missed bingos and puzzles": "GAMES_STUDIED",
    "One page of an answer": "PAGE_OF_GAMES PAGE_OF_RANKING PAGE_OF_WORDS",
    "A formula on the page Proof": "FORMULA_LENGTH FORMULA_TILES FORMULA_SECONDS "
    "FORMULA_REQUEST_SECONDS",
    "Think time": "ANALYSIS_SECONDS BOT_SECONDS REVIEW_SECONDS_A_TURN",
    "Analyses, reviews and lists being indexed": "ANALYSIS_WORKERS ANALYSIS_JOBS "
    "ANALYSIS_JOBS_A_VISITOR",
    "Bots' turns": "BOT_WORKERS BOT_JOBS",
    "Sockets": "SOCKETS_A_VISITOR SOCKETS",
    "Messages to a socket": "MESSAGE_SIZE MESSAGES_A_SOCKET",
    "Requests of a visitor": "REQUESTS_A_VISITOR",
    "Requests from an address": "REQUESTS_AN_ADDRESS",
    "New games from an address": "NEW_GAMES_AN_ADDRESS",
    "Word searches, new cards and puzzles from an address": "SEARCHES_AN_ADDRESS",
    "Word lists from an address": "UPLOADS_AN_ADDRESS",
}
IN_DAYS = {"LONGEST_ROUND_SECONDS": DAY, "CLOCK_MINUTES": DAY / 60}


def figures_of(names):
    module = "services.limits"
    for word in names.split():
        named, _, name = word.rpartition(":")
        module = named or module
        value = LIMITS[name][1] if name in LIMITS else resolve_name(f"lexiko.{module}:{name}")
        if isinstance(value, limits.Rate):
            yield from (value.burst, value.per_second)
        else:
            yield value / IN_DAYS.get(name, 1)


@pytest.mark.parametrize("row", ROWS)
def test_a_row_states_its_constants(row):
    stated = re.findall(r"(\d[\d,]*(?:\.\d+)?)( KB| MB| a minute|)", ROWS[row])
    figures = [float(digits.replace(",", "")) * UNITS[unit] for digits, unit in stated]
    assert figures == list(figures_of(CONSTANTS[row]))


def test_no_row_and_no_limit_of_the_app_is_missing():
    assert ROWS.keys() == CONSTANTS.keys()
    named = {word for names in CONSTANTS.values() for word in names.split()}
    assert set(filter(str.isupper, vars(limits))) - named == {"MEGABYTE"}


@pytest.mark.parametrize(
    ("read", "start", "limit"),
    [
        (lambda text: parse_event(text.encode(), "a.t"), "A 1700", sides.MAX_LINE_LENGTH),
        (lambda text: parse_words(text, ENGLISH, "a.txt"), "cat", word_text.MAX_LINE_LENGTH),
        (saved_game.parse_game, SAVED_GAME.read_text("utf-8"), saved_game.MAX_FILE_SIZE),
    ],
    ids=["tsh", "words", "saved game"],
)
def test_a_text_at_its_limit_is_read_and_a_longer_one_is_refused(read, start, limit):
    assert read(start.ljust(limit)) is not None
    with pytest.raises(InputError, match=r"(longer|larger) than"):
        read(start.ljust(limit + 1))


def test_a_formula_is_refused_as_soon_as_it_is_too_long(monkeypatch):
    monkeypatch.setattr(dimacs, "MAX_LENGTH", 5)
    assert dimacs.parse_formula("p cnf 2 2\n1 2 0\n-1 0").clauses == ((1, 2), (-1,))
    for text, line in (("p cnf 2 2\n1 2 0\n-1 2 0", 3), ("p cnf 2 6", 1)):
        with pytest.raises(InputError, match=f"line {line}: too large"):
            dimacs.parse_formula(text)
