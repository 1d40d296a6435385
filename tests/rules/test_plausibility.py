from dataclasses import replace

import pytest

from lexiko.base.errors import InputError
from lexiko.rules.board import Board
from lexiko.rules.plausibility import check_position
from lexiko.rules.position import Position
from tests.rules.tables import ENGLISH, board_after

RACK = ENGLISH.alphabet.parse_rack
POSSIBLE = Position(ENGLISH, board_after("8G ZaP"), (RACK("?AB"), b""), (26, 0))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"racks": (b"", RACK("Z"))}, "too many Z tiles: 2 .* has 1"),
        ({"racks": (RACK("?"), RACK("?"))}, "too many blanks: 3"),
        ({"racks": (RACK("AAAAEEEE"), b"")}, "8 tiles"),
        ({"racks": (b"\x30", b"")}, "no letter"),
        ({"racks": (b"",) * 5, "scores": (0,) * 5}, "1 to 4 players"),
        ({"scores": (0,)}, "2 racks but 1 scores"),
        ({"turn": 2}, "no player 3"),
        ({"scoreless": -1}, "negative"),
        ({"board": Board.empty(21)}, "21 rows"),
    ],
)
def test_an_impossible_position_names_its_cause(change, cause):
    check_position(POSSIBLE)
    with pytest.raises(InputError, match=cause):
        check_position(replace(POSSIBLE, **change))
