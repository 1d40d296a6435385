import datetime
import math

import pytest

from lexiko.tournament import Player, new_event, pair, rate, rating_list, read_event, record
from lexiko.tournament.files.events import parse_event
from lexiko.tournament.model.event import Division, Event, Pairing, Round, bye
from lexiko.tournament.model.ratings import Strength, after_pause, pieces, rate_division
from tests.tournament.events import field, play_out

WORKED = [(1800, 30), (1650, -45), (1500, 120), (1900, 10), (1700, 60)]


def gauntlet(rating, opponents, games=100):
    """A plays each opponent, given as a rating and A's spread, and then has a bye."""
    players = [Player(f"O{n}", other, games=100) for n, (other, _) in enumerate(opponents)]
    rounds = [
        Round((Pairing(("A", f"O{n}"), (400 + x[1], 400), 1),)) for n, x in enumerate(opponents)
    ]
    everyone = (Player("A", rating, games=games), *players)
    division = Division(players=everyone, rounds=(*rounds, Round((bye("A", 50),))))
    return Event("Test", divisions=(division,))


@pytest.mark.parametrize(
    ("system", "new"), [("naspa", 1737), ("german", 1737), ("wespa", 1719), ("naspa-club", 1710)]
)
def test_the_worked_example_of_each_elo_form(system, new):
    assert rate(gauntlet(1700, WORKED), system)[0].new == new


def test_the_worked_example_of_the_german_performance():
    assert rate(gauntlet(1700, WORKED), "german")[0].performance == 2070


def test_the_worked_example_of_the_spread_form():
    division = gauntlet(1700, WORKED).divisions[0]
    before = {
        x.name: Strength(x.rating, 100, 80 if x.name == "A" else 70) for x in division.players
    }
    after = rate_division(division, "wespa-spread", before)["A"]
    assert (after.rating, round(after.deviation, 2)) == (1725, 74.46)
    assert after_pause(Strength(1700, 100, 80), 36).deviation == 100
    assert after_pause(after, 1000).deviation == 150


def test_opponents_get_feedback_from_an_acceleration():
    # A gains 30 x 0.9604 = 28.8, of which 23.8 is acceleration. O0 loses 10 x 0.9604, less 1.19.
    assert [x.new for x in rate(gauntlet(1100, [(2100, 10)], games=0))] == [1153, 2092]


def test_k_changes_at_the_edge_of_a_band():
    # Two excess wins: 5 points up to the edge, 1.75 x 16 beyond it, and 33 - 20 of acceleration.
    assert rate(gauntlet(1795, [(1795, 1)] * 4), "naspa")[0].new == 1795 + 33 + 13
    # WESPA has no acceleration, and four games count half.
    assert rate(gauntlet(1795, [(1795, 1)] * 4), "wespa")[0].new == 1795 + 17
    assert rate(gauntlet(2004, [(2004, -1)] * 8), "naspa")[0].new == 1999 - 3.5 * 16


@pytest.mark.parametrize(
    ("rounds", "lengths"),
    [(16, [16]), (17, [9, 8]), (35, [18, 17]), (36, [12, 12, 12]), (37, [13, 12, 12])],
)
def test_a_long_event_is_rated_in_pieces(rounds, lengths):
    assert [len(piece) for piece in pieces(rounds)] == lengths


@pytest.mark.parametrize(
    ("opponents", "new"),
    [
        ([(1500, 1), (1500, -1)], 1500),
        ([(1500, 1), (1500, -1), (1500, -1), (1500, -1)], round(1500 - math.log(3) / 0.0031879)),
        ([(1500, 1), (1400, 1)], 1900),
        ([(1500, -1)], round(1500 - math.log(19) / 0.0031879)),
        ([(900, -1)], 500),
    ],
)
def test_a_newcomer_gets_the_rating_that_expects_their_wins_within_bounds(opponents, new):
    first = rate(gauntlet(0, opponents))[0]
    assert (first.old, first.new) == (0, new)


@pytest.mark.parametrize("system", ["naspa", "german", "wespa", "wespa-spread"])
def test_a_field_of_newcomers_is_rated_in_order_around_1500(system):
    event = play_out(new_event("Test", "round-robin", [f"P{number}" for number in range(1, 7)]))
    ratings = [line.new for line in rate(event, system)]
    assert ratings == sorted(ratings, reverse=True)
    assert ratings[0] > 1500 > ratings[-1] >= 500
    assert abs(sum(ratings) / 6 - 1500) < 30


def test_a_newcomer_who_met_no_rated_player_stays_near_the_field():
    event = play_out(new_event("Test", "koth 1", [Player("P1", 1200), "P2", "P3", "P4"]))
    assert [line.new for line in rate(event)][2] == 1200 + 400


def test_a_list_carries_ratings_on_by_date_and_follows_a_correction():
    def night(day, scores):
        return record(pair(field(2, date=datetime.date(2026, 1, day))), scores)

    first, second = night(1, {"P1": 400, "P2": 300}), night(8, {"P1": 400, "P2": 400})
    assert rating_list([first, second, first]) == rating_list([first, second])
    top = rating_list([second, first])[0]
    assert [(step.old, step.new) for step in top.history] == [(2099, 2104), (2104, 2104)]
    corrected = record(first, {"P1": 300, "P2": 400}, correct=True)
    top = rating_list([second, corrected])[0]
    assert (top.name, top.rating, top.games) == ("P2", 2103, 102)


def test_naspa_reproduces_a_real_event(reference_data):
    event = read_event(reference_data / "tournament-samples/naspa-26x23.t")
    official = [int(player.extras["newr"].split()[-1]) for player in event.divisions[0].players]
    assert len(official) == 26
    assert [line.new for line in rate(event, "naspa")] == official


def test_wespa_rates_each_player_against_the_new_ratings_of_those_before():
    text = f"A 1500 {'2 ' * 8}; {'400 ' * 8}\nB 1500 {'1 ' * 8}; {'300 ' * 8}\n"
    # A gains 20 x 4. B then expects 8 / (1 + e^(80 / 250)) = 3.37 wins.
    assert [x.new for x in rate(parse_event(text.encode(), "a.t"), "wespa")] == [1580, 1433]
