import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiko.base.errors import InputError
from lexiko.formats.cgp import last_move_operand, read_cgp, write_cgp
from lexiko.formats.editions import edition_ids, load_edition
from lexiko.lexicon.tiles import AS_BLANK, BLANK
from lexiko.rules.board import Board
from lexiko.rules.move import Exchange, Pass, Play
from lexiko.rules.position import Position


def line(row="6CAT6", rest="DGIIOUV/ 0/10 0", size=15):
    empty = [str(size)] * (size // 2)
    return "/".join([*empty, row, *empty]) + " " + rest


def test_the_first_rack_and_score_belong_to_the_player_to_move():
    position = read_cgp(line("6CaT6", "VU?/E -3/10 2")).position
    assert position.edition.id == "english"
    assert [position.board[7, column] for column in (5, 6, 7, 8)] == [0, 3, 1 | AS_BLANK, 20]
    assert (position.rack, position.racks[1]) == (bytes([0, 21, 22]), bytes([5]))
    assert (position.scores, position.scoreless) == ((-3, 10), 2)


def test_writing_starts_with_the_player_to_move():
    position = replace(read_cgp(line(rest="A/B/C 1/2/3 0")).position, turn=1)
    assert write_cgp(position) == line(rest="B/C/A 2/3/1 0")


def test_every_operation_survives_reading_and_writing():
    text = line(
        rest="A/B 0/10 0 bb 35; bdn CrosswordGame; cr 5pt; etl 1; gid x1; ld english; lex NWL23; "
        "lm 8g.CAT; mcnz 4; oru; ti 0; tmr 10000/-2500; to 60000; var classic; new 1 2;"
    )
    cgp = read_cgp(text)
    assert write_cgp(cgp.position, cgp.operations) == text
    assert cgp.position.edition.bingo_bonus == 35
    assert cgp.seen.racks == (bytes([1]), b"")
    assert cgp.last_squares == {(7, 6), (7, 7), (7, 8)}


def test_a_changed_bingo_bonus_is_written():
    assert write_cgp(read_cgp(line(rest="A/ 0/0 0 bb 35;")).position).endswith(" 0 bb 35;")


@pytest.mark.parametrize(
    ("operations", "size", "edition"),
    [
        ("ld German;", 15, "german"),
        ("-ld french -lex FRA20", 15, "french"),
        ("lex RD28;", 15, "german"),
        ("ld english_super;", 21, "english-super"),
        ("bdn SuperCrosswordGame;", 21, "english-super"),
        ("ld german; var classic_super;", 21, "german-super"),
    ],
)
def test_operations_name_the_edition(operations, size, edition):
    cgp = read_cgp(line(str(size), f"A/ 0/0 0 {operations}", size))
    assert cgp.position.edition.id == edition


def test_the_callers_edition_comes_before_that_of_the_line():
    german = load_edition("german")
    assert read_cgp(line(rest="A/ 0/0 0 ld klingon;"), german).position.edition is german


def test_an_unknown_board_is_not_taken_for_the_standard_one():
    text = line(rest="A/ 0/0 0 bdn Diamond;")
    with pytest.raises(InputError, match="the board 'Diamond'"):
        read_cgp(text)
    assert read_cgp(text, load_edition("german")).operations == {"bdn": "Diamond"}
    assert read_cgp(line(rest="A/ 0/0 0 bdn standard15;")).position.edition.id == "english"


def test_brackets_are_optional_where_the_text_is_clear():
    bare = read_cgp(line("6CEL·LA5", "NYQU/ 0/0 0 ld catalan;"))
    assert write_cgp(bare.position) == line("6CE[L·L]A5", "[NY][QU]/ 0/0 0 ld catalan;")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "ends before its board"),
        (line(rest="A/"), "ends before its scores"),
        (line("6CAT5"), r"row 8 \(6CAT5\) has 14 squares, not 15$"),
        (line("99999999"), "row 8: more empty squares"),
        (line("6C#T6"), "row 8: .*no tile '#'"),
        (line("6BÄR6"), "row 8: .*no tile 'Ä'.*would fit the edition german"),
        (line("21", size=21), "has 21 rows.*would fit the edition english-super"),
        (
            line("6QAT6", "Q/ 0/0 0"),
            "too many Q tiles: 2 on the board and racks, but the english set has 1",
        ),
        (line("6caT6", "?/ 0/0 0"), "too many blanks"),
        (line(rest="AEINRSTU/ 0/0 0"), "8 tiles.*would fit the edition german-1"),
        (line(rest="A 0/0 0"), "differ in number"),
        (line(rest="//// 0/0/0/0/0 0"), "4 players, not 5"),
        (line(rest="A/ 0/x 0"), "whole numbers"),
        (line(rest="A/ 0/0 -1"), "scoreless"),
        (line(rest="A/ 0/0 0 bb lots;"), "bb takes a number"),
        (line(rest="A/ 0/0 0 bb 5000;"), "at most 1000"),
        (line(rest="A/ 0/0 0 lm pass; lm ex.2;"), "lm is given twice"),
        (line(rest="A/ 0/0 0 ld klingon;"), "klingon"),
        ("1" * 20_000, "at most 10,000 characters"),
    ],
    ids=lambda value: value[-24:],
)
def test_an_impossible_position_names_the_cause(text, cause):
    with pytest.raises(InputError, match=f"^a.cgp, line 3: .*{cause}"):
        read_cgp(text, source="a.cgp", line=3)


def test_the_last_move_is_written_with_its_through_tiles():
    position = read_cgp(line()).position
    hook = Play(7, 6, True, bytes([0, 0, 0, 19 | AS_BLANK]))
    moves = [hook, Exchange(bytes([17, 26])), Exchange(b"", 2), Pass()]
    written = [last_move_operand(move, position.edition, position.board) for move in moves]
    assert written == ["8g.CATs", "ex.QZ", "ex.2", "pass"]
    assert last_move_operand(hook, position.edition, position.board, True) == "phony.8g.CATs"


@given(st.sampled_from(edition_ids()), st.randoms(use_true_random=True), st.integers(1, 4))
def test_a_written_position_reads_back_equal(edition_id, chance, players):
    edition = load_edition(edition_id)
    size, letters = edition.layout.size, len(edition.alphabet)
    bag = chance.sample(edition.tiles, len(edition.tiles))
    racks = tuple(
        bytes(sorted(bag.pop() for _ in range(chance.randrange(8)))) for _ in range(players)
    )
    squares = [chance.randint(1, letters) | AS_BLANK if tile == BLANK else tile for tile in bag]
    squares += [0] * (size * size - len(squares))
    chance.shuffle(squares)
    position = Position(edition, Board(size, bytes(squares)), racks, tuple(range(players)))
    assert read_cgp(write_cgp(position)).position == position


@pytest.mark.parametrize("edition_id", ["english", "catalan"])
def test_other_programs_positions_are_written_as_they_write_them(reference_data, edition_id):
    rows = (reference_data / f"reference/plays-{edition_id}.jsonl").read_text("utf-8").splitlines()
    for text in (json.loads(row)["cgp"] for row in rows):
        written = write_cgp(read_cgp(text, load_edition(edition_id)).position).split()
        board, racks, *numbers = text.split()
        assert [written[0], sorted(written[1]), *written[2:4]] == [board, sorted(racks), *numbers]
