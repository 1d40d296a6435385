"""Each variant from its form to its end."""

import re
from itertools import chain, repeat

import pytest
from playwright.sync_api import expect

from lexiko.formats.editions import load_edition
from lexiko.play.service.moves import Placed, read_board, read_rack
from lexiko.rules.move import Play
from lexiko.rules.position import Position
from lexiko.server.views import tiles_json
from lexiko.variants import registry
from lexiko.variants.protocol import Bot
from lexiko.variants.registry import variant_named
from tests.browser.driver import PHONE, call
from tests.browser.table import BOT, LOCAL, Table
from tests.server.harness import serving
from tests.variants.longest_word import LongestWord
from tests.variants.tables import engine_for


class VariantTable(Table):
    def best_tiles(self, state):
        variant = variant_named(state["variant"]["name"], state["variant"]["settings"])
        edition = variant.edition(load_edition(state["edition"]))
        board = read_board(edition, [Placed(**tile) for tile in state["board"]])
        position = Position(edition, board, (read_rack(edition, state["rack"]),), (0,))
        move = engine_for(edition).rank(position, 1, "score")[0].move
        return tiles_json(edition, move.placements()) if isinstance(move, Play) else []


def choose(page, *labels):
    page.goto("/variants")
    expect(page.locator("#start")).to_be_enabled()
    for label in labels:
        page.get_by_label(label).check()


def start(page):
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_url("/games/*")
    return VariantTable(page)


def seeded(page, variant, *seats, seed=1, **settings):
    body = {"variant": variant, "seats": seats, "settings": settings, "seed": seed, "first": 0}
    page.goto(f"/games/{call(page, '/variants', body)['id']}")
    return VariantTable(page)


def mouse_then_elsewhere(table):
    """A way to play for each turn of a long game."""
    return chain([table.play_by_mouse] * 3, repeat(table.play_elsewhere))


def test_solo_with_two_racks_and_two_bags_is_played_to_its_end(page, check_access):
    choose(page, "Solo", "Two racks", "A bag of vowels")
    page.get_by_label("Tiles on a rack").select_option("10")
    table = start(page)
    expect(table.status).to_have_text("Draw 10 tiles")
    page.get_by_role("button", name="Vowel").click()
    expect(table.rack).to_have_text([re.compile("^[AEIOU]?$")])
    page.keyboard.press("7")
    expect(table.rack).to_have_count(2)
    check_access(page)
    plays = mouse_then_elsewhere(table)
    while (state := table.state())["status"] == "playing":
        if state["variant"]["to_draw"]:
            page.get_by_role("button", name="Fill the rack").click()
        table.take_turn(next(plays))
    solo = state["variant"]["solo"]
    assert len(state["board"]) == 100 - solo["tiles_left"] > 80
    expect(table.status).to_contain_text(f"You scored {state['players'][0]['score']}")
    expect(page.locator("#par .score")).to_have_text(str(solo["par"]["score"]))


def test_a_key_counts_once_the_last_action_shows_though_its_answer_is_late(page):
    table = seeded(page, "solo", LOCAL, split_bags=True)
    held = []
    page.route("**/actions", lambda route: held.append((route, route.fetch())), times=1)
    page.get_by_role("button", name="Vowel").click()
    expect(table.rack).to_have_count(1)
    page.keyboard.press("7")
    expect(table.rack).to_have_count(2)
    for route, response in held:
        route.fulfill(response=response)
    expect(table.rack).to_have_count(2)


def test_a_calm_game_has_large_letters_no_clock_and_hints_in_steps(visit, check_access):
    page = visit(**PHONE)
    table = seeded(page, "solo", LOCAL, calm=True, rack_size=10)
    expect(page.locator("html")).to_have_attribute("data-letters", "large")
    expect(table.rack).to_have_count(10)
    expect(page.get_by_role("timer")).to_have_count(0)
    for text in ("letters fits", "It takes these tiles"):
        page.get_by_role("button", name="Hint").tap()
        expect(page.locator("#hint-text")).to_contain_text(text)
        expect(table.pending).to_have_count(0)
    page.get_by_role("button", name="Hint").tap()
    page.locator("#play").tap()
    expect(table.lines).to_have_count(1)
    check_access(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("button", name="Take back", exact=True).tap()
    expect(table.played).to_have_count(0)


def test_blitz_is_played_to_200(page, check_access):
    choose(page, "Blitz dice")
    page.get_by_label("Seconds a turn").fill("3600")
    table = start(page)
    assert table.size == 9
    expect(page.locator("#pass")).to_be_enabled()
    expect(page.get_by_role("timer").filter(visible=True)).to_have_count(1)
    expect(page.get_by_role("button", name="How to play")).to_be_visible()
    check_access(page)
    while table.take_turn(table.play_by_mouse):
        pass
    expect(table.status).to_contain_text("Winner: ")
    assert sorted(player["score"] >= 200 for player in table.state()["players"]) == [False, True]
    page.goto("/games")
    expect(page.locator("#games")).to_contain_text("Blitz dice")


def test_cards_are_played_to_the_end_with_their_premiums(page, check_access):
    table = seeded(page, "cards", LOCAL, BOT | {"level": 6})
    check_access(page)

    def play(tiles):
        if (card := page.locator(".premium").last).count():
            card.click()
            expect(card).to_have_attribute("aria-pressed", "true")
        table.grid.focus()
        table.play_by_keyboard(tiles)

    while table.take_turn(play):
        pass
    state = table.state()
    assert (state["bag"], state["status"]) == (0, "over")
    assert any(line["note"] == "×2" for line in state["history"] if line["seat"] == 0)
    expect(table.status).to_contain_text(state["players"][state["winners"][0]]["name"])
    expect(table.played).to_have_text([tile["letter"] for tile in state["board"]])


def test_a_covered_hand_hides_its_premium_cards(page):
    body = {"variant": "cards", "seats": [LOCAL, LOCAL], "first": 0}
    games = (call(page, "/variants", body | {"seed": seed}) for seed in range(50))
    page.goto(f"/games/{next(it for it in games if it['variant']['premiums'])['id']}")
    expect(page.locator("#uncover")).to_be_visible()
    expect(page.locator(".premium").first).to_be_hidden()
    expect(page.get_by_text("Premium cards")).to_be_hidden()
    page.locator("#uncover").click()
    expect(page.locator(".premium").first).to_be_visible()


@pytest.fixture
def outside_site(tmp_path, monkeypatch):
    """A server in this process, where one more variant is registered."""
    registry.register(LongestWord)
    # The form sends no seed, and some racks hold no word.
    monkeypatch.setattr("lexiko.variants.seeded.random_seed", lambda: 1)
    with serving(f"sqlite:///{tmp_path / 'games.sqlite3'}") as site:
        yield site
    del registry.VARIANTS[LongestWord.name]


def test_a_variant_from_outside_the_package_is_played_against_a_bot(
    visit, outside_site, check_access
):
    page = visit(base_url=outside_site.url)
    choose(page, "Longest word")
    page.get_by_label("Tiles each").select_option("9")
    page.get_by_role("button", name="Start the game").click()
    rack = page.locator(".rack .tile .face")
    expect(rack).to_have_count(9)
    expect(page.locator("#sheet")).to_contain_text("has a word")
    expect(page.locator("#board, #play, #pass, .score").filter(visible=True)).to_have_count(0)
    check_access(page)
    field = page.get_by_role("textbox", name="Say a word")
    field.fill("ZZZZ")
    field.press("Enter")
    expect(page.locator("#notices")).to_contain_text("no word from your rack")
    game = outside_site.game({"id": page.locator("main").get_attribute("data-game")})
    action = LongestWord().bot_action(game, 0, Bot(engine_for(game.edition)))
    field.fill(action.options["word"])
    field.press("Enter")
    expect(page.locator("#status")).to_contain_text("Longest word: ")
    expect(page.locator("#unseen")).to_contain_text(f"Player 1: {action.options['word']}")


def play_with_others(page, players):
    """Start the ordinary game that the form shows, with more bots, and play it to its end."""
    for _ in range(players - 2):
        page.get_by_role("button", name="Add a player").click()
    start(page)
    table = Table(page)
    plays = mouse_then_elsewhere(table)
    while table.take_turn(next(plays)):
        pass
    expect(page.get_by_role("link", name="Review")).to_be_visible()
    return table.state()


def test_a_historical_set_is_one_click_away_and_has_racks_of_eight(page):
    page.goto("/variants")
    page.get_by_role("link", name="German, 1955").click()
    expect(page.get_by_label("Tiles and board")).to_have_value("german-1955")
    state = play_with_others(page, 4)
    assert (state["edition"], len(state["history"][0]["rack"])) == ("german-1955", 8)


def test_the_page_of_variants_leads_to_a_super_game_for_six(page, check_access):
    page.goto("/variants")
    expect(page.locator("#start")).to_be_enabled()
    check_access(page)
    page.get_by_role("link", name="English Super").click()
    expect(page.get_by_label("Tiles and board")).to_have_value("english-super")
    state = play_with_others(page, 6)
    assert {line["seat"] for line in state["history"]} == set(range(6))
    assert len(state["board"]) > 150


def test_the_bots_of_a_duplicate_game_are_named_in_the_visitors_language(visit):
    page = visit(locale="de")
    game = call(page, "/duplicates", {"name": "Casual", "bots": [1, 1, 3]})
    page.goto(f"/duplicate/{game['id']}")
    names = page.locator("#ranking bdi")
    expect(names).to_have_count(4)
    assert set(names.all_inner_texts()) == {"Casual", "Anfänger 1", "Anfänger 2", "Geübt"}
    page.goto("/duplicate")
    page.locator("#start").click()
    expect(names).to_have_text("Spieler 1")


def test_a_variant_without_tiles_in_the_visitors_language_offers_english(visit):
    page = visit(locale="fr")
    choose(page)
    expect(page.get_by_label("Lettres et grille")).to_have_value("french")
    page.get_by_label("Dés express").check()
    expect(page.get_by_label("Lettres et grille")).to_have_value("english")
