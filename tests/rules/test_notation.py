import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiko.base.errors import IllegalMoveError, NotationError
from lexiko.formats.editions import edition_ids, load_edition
from lexiko.rules.events import Turn
from lexiko.rules.move import Exchange, Pass, Play
from lexiko.rules.notation import format_move, parse_move
from lexiko.rules.ruleset import HOME
from tests.rules.tables import ENGLISH, GERMAN, board_after, random_game

BOARD = board_after("8G LACK", "H7 H(A)NF", edition=GERMAN)


def reread(text):
    return format_move(parse_move(text, GERMAN, BOARD), GERMAN, BOARD)


@pytest.mark.parametrize(
    "text",
    [
        *("10H (F)aX", "10h (F)aX 28", "(F)aX 10H", "(F)aX 10H +28", "*10H (F)aX", "*(F)aX 10H"),
        *("10H ( F ) aX", " ( F )aX  10H  28 ", "10H .aX", "10H FaX", "10H faX", "10I aX"),
        *("10H (F)?AX", "10H (F)aX / (HAN)F 28", "(F)aX/(HAN)F 10H 28", "10H (F)aX*"),
    ],
)
def test_every_way_to_write_a_play_reads_the_same(text):
    assert reread(text) == "10H (F)aX"


def test_one_tile_takes_the_direction_in_which_it_makes_a_word():
    assert reread("11H S") == reread("H11 S") == "H7 (HANF)S"


@pytest.mark.parametrize(
    ("text", "move"),
    [
        *((text, Pass()) for text in ("-", "pass", "PASS", "- +0", "- 0", "-0")),
        *((text, Exchange(b"\0\1\2")) for text in ("-AB?", "-?ba", "- A B ?", "-AB? +0")),
        *((text, Exchange(b"", 3)) for text in ("-3", "- 3", "-3 0")),
    ],
)
def test_a_dash_passes_or_exchanges(text, move):
    assert parse_move(text, ENGLISH, board_after()) == move


@pytest.mark.parametrize(
    "text", ["", "LACK", "8G", "1A LA CK", "1A (LA", "1A L)A(", "1A L4", "1A L?", "-A%", "A" * 999]
)
def test_text_that_is_no_move_is_a_notation_error(text):
    with pytest.raises(NotationError):
        reread(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("10H (T)AX", "H10 holds F, not T"),
        ("10H TAX", "H10 holds F, not T"),
        ("10H F.X", "gap at I10"),
        ("10H (FA)X", "gap at I10"),
        ("16A AB", "16A is outside the board"),
        ("Z1 AB", "Z1 is outside the board"),
        ("8N ABC", "run off the board"),
    ],
)
def test_a_word_that_contradicts_the_board_says_where(text, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        reread(text)


@given(st.text("8GHLACK.()[]/*-?a1 ", max_size=14))
def test_any_text_gives_a_move_or_a_clear_error(text):
    try:
        move = parse_move(text, GERMAN, BOARD)
    except (NotationError, IllegalMoveError):
        return
    assert isinstance(move, Play | Exchange | Pass)
    assert parse_move(format_move(move, GERMAN, BOARD), GERMAN, BOARD) == move


@pytest.mark.parametrize("edition_id", edition_ids())
def test_a_written_move_reads_back_in_every_edition(edition_id):
    game = random_game(load_edition(edition_id), 2, HOME, seed=3, steps=30)
    for event, state in zip(game.events, game.states, strict=False):
        if isinstance(event, Turn):
            context = (game.edition, state.position.board)
            assert parse_move(format_move(event.move, *context), *context) == event.move
