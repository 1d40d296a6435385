from collections import Counter
from dataclasses import replace

import pytest

from lexiko.base.errors import IllegalMoveError, InputError
from lexiko.formats.editions import load_edition
from lexiko.rules.actions import accept, challenge, make_move, new_game, resign, undo, use_time
from lexiko.rules.bag import draw_for_first_move
from lexiko.rules.events import Ending
from lexiko.rules.game import Game
from lexiko.rules.notation import parse_move
from lexiko.rules.ruleset import CHALLENGE_RULES, HOME, NASPA, RULE_SETS, WESPA
from tests.rules.tables import ENGLISH, GERMAN, play, table, words

RACK = ENGLISH.alphabet.parse_rack


def under(challenge_rule):
    return replace(NASPA, challenge=CHALLENGE_RULES[challenge_rule])


@pytest.mark.parametrize(
    "texts",
    [
        ["8G LACK 22", "H7 H(A)NF 8", "*J5 DIR(K)", "10H (F)aX 28", "11E GRAS/(HANF)S 19"],
        ["LACK 8G 22", "H (A) NF H7 8", "*DIR(K) J5", "(F)aX 10H 28", "GRAS/(HANF)S 11E 19"],
    ],
)
def test_the_five_move_example_plays_as_written(texts):
    known = words("LACK HANF FAX GRAS HANFS", GERMAN)
    game = Game(GERMAN, RULE_SETS["german"], ("A", "B"))
    for text in texts:
        game = play(game, text, known=known)
        if text.startswith("*"):
            game = challenge(game, known)
    assert [turn.score for turn in game.turns] == [22, 8, 9, 28, 19]
    assert game.position.scores == (22 + 19, 8 + 28)
    assert game.position.board.tile_count == 13


def test_the_earliest_letter_starts_and_tied_leaders_draw_again():
    draws = [draw_for_first_move(GERMAN, 4, seed) for seed in range(200)]
    for draw in draws:
        leaders, rest = [0, 1, 2, 3], draw.draws
        while len(leaders) > 1:
            drawn, rest = dict(rest[: len(leaders)]), rest[len(leaders) :]
            assert list(drawn) == leaders
            leaders = [seat for seat in drawn if drawn[seat] == min(drawn.values())]
        assert (leaders, rest) == ([draw.seat], ())
    assert any(len(draw.draws) > 4 for draw in draws)
    assert min(Counter(draw.seat for draw in draws).values()) > 30


def test_the_seed_alone_decides_the_tiles():
    first, again, other = (new_game(ENGLISH, "AB", seed=seed) for seed in (1, 1, 2))
    assert first.state == again.state
    assert first.state.bag != other.state.bag
    assert new_game(ENGLISH, "AB").seed != new_game(ENGLISH, "AB").seed


@pytest.mark.parametrize(("edition", "most"), [("english", 4), ("english-super", 6)])
def test_an_edition_limits_the_players(edition, most):
    edition = load_edition(edition)
    assert list(map(len, new_game(edition, "A" * most).position.racks)) == [7] * most
    for players in ("", "A" * (most + 1)):
        with pytest.raises(InputError, match=f"1 to {most} players"):
            new_game(edition, players)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("8B RTSNIAE", "RTSNIAE is not in the word list"),
        ("8G ZA", "the rack AEINRST lacks Z"),
        ("8G AA", "lacks another A"),
        ("8G at", "lacks a blank .*lower-case"),
        ("8G A.T", "gap at H8"),
        ("1A AT", "cover the star on H8"),
        ("8H A", "two letters"),
        ("-QA", "lacks Q"),
        ("-3", "name the tiles"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(text, cause):
    game, known = table("AEINRST", ""), words("AT")
    with pytest.raises(IllegalMoveError, match=cause):
        play(game, text, known=known)
    assert (game.events, game.state) == (table("AEINRST", "").events, table("AEINRST", "").state)
    # No bingo bonus is left over from seven refused tiles.
    assert play(game, "8G AT", known=known).position.scores == (4, 0)


def test_every_invalid_word_is_named():
    with pytest.raises(IllegalMoveError, match=r"^AA, TT are not"):
        play(table("AT", "", plays=["8G CAT"]), "9H AT", known=words("AT"))


def test_an_exchange_draws_before_the_old_tiles_go_back():
    game = play(table("BCDFGVV", "OOOOOOO", bag="EEEEEEE"), "-BCDFGVV")
    assert game.position.racks[0] == RACK("EEEEEEE")
    assert sorted(game.state.bag) == sorted(RACK("BCDFGVV"))
    assert (game.position.turn, game.position.scoreless) == (1, 1)


def test_an_exchange_needs_a_rackful_in_the_bag():
    with pytest.raises(IllegalMoveError, match="needs 7 tiles in the bag, which has 6"):
        play(table("BCDFGVV", "OOOOOOO", bag="EEEEEE"), "-V")
    with pytest.raises(IllegalMoveError, match="needs 8 tiles in the bag, which has 7"):
        play(table("E" * 8, "N" * 8, bag="I" * 7, edition=load_edition("german-119")), "-E")


def test_going_out_transfers_each_rack():
    game = play(table("S", "QV", "AE", plays=["8G CAT"], bag=""), "8G CATS")
    assert (game.ending, game.position.scores, game.winners) == (Ending.OUT, (22, -14, -2), (0,))


def test_going_out_may_count_the_other_rack_twice():
    game = play(table("S", "QV", plays=["8G CAT"], bag="", rules=under("void")), "8G CATS")
    assert game.position.scores == (6 + 28, 0)


@pytest.mark.parametrize(
    ("rules", "players", "passes"),
    [(HOME, "AB", 4), (HOME, "ABC", 6), (HOME, "A", 2), (NASPA, "AB", 6)],
)
def test_each_game_counts_its_own_scoreless_turns(rules, players, passes):
    for seed in (1, 2):
        game = play(new_game(ENGLISH, players, rules, seed), *"-" * (passes - 1))
        assert not game.is_over
        game = play(game, "-")
        assert game.ending is Ending.DEADLOCK
        assert game.position.scores == tuple(-ENGLISH.value_of(r) for r in game.position.racks)
        with pytest.raises(IllegalMoveError, match="over"):
            play(game, "-")


def test_six_passes_end_a_game_with_an_empty_bag():
    game = play(
        table("Q", "VV", plays=["8G CAT"], scores=(350, 340), bag="", rules=NASPA), *"------"
    )
    assert game.position.scores == (340, 332)


def test_equal_totals_are_a_draw():
    assert play(table("Q", "Z", plays=["8G CAT"], bag=""), *"----").winners == (0, 1)


def test_a_phony_that_goes_out_can_be_challenged_off():
    start = table("AEFNRST", "Q", plays=["8G CAT"], scores=(300, 340), bag="", rules=NASPA)
    out = play(start, "J2 TNRFEAS")
    assert (out.position.scores, out.is_over) == ((370, 340), False)
    game = challenge(out, words("CAT CATS"))
    assert game.position == replace(start.position, turn=1, scoreless=1)
    game = play(game, "-")
    assert (game.position.scoreless, game.is_over) == (2, False)
    assert accept(out).position.scores == play(out, "-").position.scores == (390, 340)
    assert undo(accept(out)) == out
    with pytest.raises(IllegalMoveError, match="accept that play or challenge"):
        play(out, "H7 Q(A)")


@pytest.mark.parametrize(
    ("rule", "change", "turn"),
    [
        ("single", (0, 0), 1),
        ("double", (0, 0), 0),
        ("5-point", (10, 0), 1),
        ("10-point", (20, 0), 1),
        ("german", (0, -10), 1),
    ],
)
@pytest.mark.parametrize("verdict", [True, words("CATS SO")], ids=["referee", "list"])
def test_a_failed_challenge_costs_what_the_rule_says(rule, change, turn, verdict):
    played = play(table("SO", "", plays=["8G CAT"], rules=under(rule)), "J8 SO")
    game = challenge(played, verdict)
    assert (game.position.scores, game.position.turn) == ((8 + change[0], change[1]), turn)
    assert game.position.board == played.position.board
    assert undo(game) == played
    with pytest.raises(IllegalMoveError, match="challenge"):
        challenge(game, verdict)


@pytest.mark.parametrize("verdict", [False, words("SO")], ids=["referee", "list"])
def test_one_invalid_word_takes_the_whole_play_off(verdict):
    start = table("SO", "", plays=["8G CAT"], rules=WESPA)
    game = challenge(play(start, "J8 SO"), verdict)
    assert game.position == replace(start.position, turn=1, scoreless=1)
    assert sorted(game.state.bag) == sorted(start.state.bag)
    assert game.state.bag != start.state.bag


def test_only_the_challenged_words_are_judged_and_paid_for():
    played = play(table("SO", "", plays=["8G CAT"], rules=WESPA), "J8 SO")
    assert challenge(played, words("SO"), challenged=words("SO")).position.scores == (13, 0)
    with pytest.raises(IllegalMoveError, match="words that the last play formed"):
        challenge(played, True, challenged=words("CAT"))


def test_an_unchallenged_phony_stays_and_scores():
    game = play(table("TA", "", rules=NASPA), "8G TA", "-", known=words("AT"))
    assert game.position.scores == (4, 0)
    with pytest.raises(IllegalMoveError, match="straight after a play"):
        challenge(game, False)


def test_void_rules_have_no_challenge_and_a_player_alone_cannot_bluff():
    with pytest.raises(IllegalMoveError, match="no challenges"):
        challenge(play(table("AT", ""), "8G AT"), False)
    with pytest.raises(IllegalMoveError, match="TA is not"):
        play(table("AT", rules=NASPA), "8G TA", known=words("AT"))


def test_a_later_seat_loses_its_turn_when_that_comes():
    game = challenge(play(table("AT", "S", "", rules=NASPA), "8G AT"), True, seat=2)
    assert game.position.turn == 1
    game = play(game, "8G ATS")
    assert (game.position.turn, game.turns[-1].lost) == (0, True)
    assert challenge(game, False).position.scores == (4, 0, 0)


def test_a_failed_challenge_of_the_last_play_ends_the_game():
    out = play(table("S", "Q", plays=["8G CAT"], bag="", rules=WESPA), "8G CATS")
    game = challenge(out, True)
    assert (game.ending, game.position.scores) == (Ending.OUT, (6 + 5 + 20, 0))
    assert undo(game) == out


@pytest.mark.parametrize(("over", "lost"), [(0, 0), (0.5, 10), (60, 10), (61, 20), (600, 100)])
def test_each_started_minute_of_overtime_costs_ten_points(over, lost):
    game = play(table("A", "E", plays=["8G CAT"], bag="", rules=NASPA), "-", seconds=1500 + over)
    assert game.seconds_left == (-over, 1500)
    assert play(game, *"-----").position.scores == (-1 - lost, -1)


@pytest.mark.parametrize(("rules", "limit"), [("german", 2100), ("wespa", 2100), ("naspa", 2100.5)])
def test_a_player_who_loses_on_time_ends_behind_and_the_late_move_is_not_made(rules, limit):
    start = table("AT", "", scores=(400, 100), rules=RULE_SETS[rules])
    assert not use_time(start, limit - 0.5).is_over
    game = play(start, "8G AT", seconds=limit)
    assert (game.ending, game.winners, game.position.scores) == (Ending.TIME, (1,), (99, 100))
    assert game.position.board.tile_count == 0


@pytest.mark.parametrize("seconds", [-1, float("nan"), float("inf")])
def test_time_only_runs_forward(seconds):
    with pytest.raises(IllegalMoveError, match="seconds"):
        use_time(new_game(ENGLISH, "AB", NASPA), seconds)


def test_a_player_who_resigns_cannot_win_and_the_others_play_on():
    game = resign(table("", "", "", scores=(90, 0, 5)))
    assert [turn.seat for turn in play(game, *"---").turns] == [1, 2, 1]
    game = resign(game, 2)
    assert (game.ending, game.winners) == (Ending.RESIGNED, (1,))


def test_undo_restores_bag_and_clock_so_that_the_same_tiles_come_again():
    start = table("AEINRST", "", rules=NASPA)
    for text in ("8G AT", "-AT"):
        game = play(start, text, seconds=30)
        assert undo(game).state == start.state
        assert play(undo(game), text, seconds=30) == game
    assert play(start, "8G AT").position.racks == play(start, "-AT").position.racks
    with pytest.raises(IllegalMoveError, match="no move to take back"):
        undo(start)


def test_a_record_takes_partial_racks():
    record = Game(ENGLISH, NASPA, ("A", "B"))
    move = parse_move("8G CAT", ENGLISH, record.position.board)
    record = make_move(record, move, None, rack=RACK("CATQ"))
    assert record.position.racks == (RACK("Q"), b"")
    assert record.position_at_turn(1).racks == (RACK("ACQT"), b"")
