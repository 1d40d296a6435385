from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexiko.base.errors import IllegalMoveError, InputError
from lexiko.formats.editions import edition_ids, load_edition
from lexiko.rules.actions import challenge, new_game
from lexiko.rules.events import Draw, Turn
from lexiko.rules.move import Exchange, Pass
from lexiko.rules.ruleset import NASPA, RULE_SETS
from tests.rules.tables import ENGLISH, play, random_game, table


@settings(max_examples=30)
@given(
    st.sampled_from(edition_ids()),
    st.integers(1, 6),
    st.sampled_from(list(RULE_SETS)),
    st.integers(0, 10**6),
)
def test_tiles_are_conserved_and_the_events_alone_give_the_game(edition_id, players, rules, seed):
    edition = load_edition(edition_id)
    game = random_game(edition, min(players, edition.max_players), RULE_SETS[rules], seed)
    for state in game.states:
        position = state.position
        everywhere = position.board.tiles + b"".join(position.racks) + state.bag
        assert bytes(sorted(everywhere)) == edition.tiles
    assert game.is_over
    assert game.position.bag_size == len(game.state.bag)
    assert replace(game).states == game.states


def test_a_turn_is_numbered_from_one_and_shows_only_the_movers_rack():
    start = table("AEINRST", "BCDFGVV", rules=NASPA)
    game = play(challenge(play(start, "8G AT"), False), "-VV", "8G TA")
    first, second, third, present = map(game.position_at_turn, (1, 2, 3, 4))
    assert first.racks == third.racks == (start.position.racks[0], b"")
    assert second.racks == (b"", start.position.racks[1])
    assert (third.scoreless, third.board.tile_count, present.board.tile_count) == (2, 0, 2)
    for number in (0, 5):
        with pytest.raises(InputError, match="turns 1 to 4"):
            game.position_at_turn(number)


def test_a_players_view_holds_no_other_rack_and_no_bag():
    game = play(table("AEINRST", "BCDFGVV", rules=NASPA), "8G AT", "-VV")
    view = game.as_record(visible=[0])
    assert (view.seed, view.state.bag) == (None, None)
    assert not any(isinstance(event, Draw) for event in view.events)
    assert view.turns[1] == Turn(1, Exchange(b"", 2))
    assert {state.position.racks[1] for state in view.states} == {b""}
    assert view.position == replace(game.position, racks=(game.position.racks[0], b""))


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (Turn(1, Pass()), "out of turn"),
        (Turn(0, Pass(), score=5), "scores 0"),
        (Turn(0, Pass(), rack=b"\1"), "not the one"),
        (Turn(2, Pass()), "no player 3"),
        (Draw(0, b"\5"), "room"),
    ],
)
def test_a_live_game_refuses_an_event_that_cannot_follow(event, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        new_game(ENGLISH, "AB", seed=1, first=0).after(event)


def test_a_note_after_a_move_belongs_to_that_move():
    game = play(table("AT", ""), "8G AT").with_note("Too short.")
    assert game.turns[0].note == "Too short."
