"""A table on a small phone: what matters stays on the screen, and nothing lies over it."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE
from tests.browser.positions import SHORT_GAME
from tests.browser.table import LOCAL, Table
from tests.browser.test_variants import seeded

NOTIFY = "async (text) => (await import('/static/lib/notices.js')).notify(text, 'error')"
OVERLAP = """(selectors) => {
    const [a, b] = selectors.map((it) => document.querySelector(it).getBoundingClientRect());
    return a.top < b.bottom && b.top < a.bottom && a.left < b.right && b.left < a.right;
}"""


@pytest.fixture
def phone(visit):
    return visit(**PHONE | {"viewport": {"width": 360, "height": 640}})


def test_no_notice_covers_the_scores_the_clocks_or_the_tiles(phone):
    Table.new_game(phone, *[LOCAL] * 4, minutes=25)
    expect(phone.get_by_role("timer")).to_have_count(4)
    score, clock = (phone.locator(it).first.bounding_box() for it in (".score", ".clock"))
    assert clock["y"] >= score["y"] + score["height"] - 1
    for sentences in (1, 12):
        phone.evaluate(NOTIFY, "This cannot be played. " * sentences)
        for part in ("#players", "#board", "#rack-row", "#actions"):
            assert not phone.evaluate(OVERLAP, ["#notices", part]), part
        for part in ("#notices", "#board", "#play", ".clock"):
            expect(phone.locator(part).first).to_be_in_viewport(ratio=0.99)

    phone.set_viewport_size({"width": 1024, "height": 700})
    phone.evaluate(NOTIFY, "This cannot be played. " * 12)
    for part in ("#players", "#board", "#rack-row", "#actions"):
        assert not phone.evaluate(OVERLAP, ["#notices", part]), part


def test_a_calm_game_keeps_play_on_the_screen_and_explains_its_par(phone):
    seeded(phone, "solo", LOCAL, calm=True)
    phone.get_by_role("button", name="Hint").tap()
    expect(phone.locator("#hint-text")).to_contain_text("letters fits")
    assert not phone.evaluate(OVERLAP, ["#hint-text", "#actions"])
    for part in ("#players", "#board", "#rack", "#hint-text", "#play"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=0.99)
    phone.get_by_role("button", name="How to play").tap()
    expect(phone.get_by_role("dialog")).to_contain_text("The par is what the computer made")


def test_the_board_comes_into_sight_and_a_tile_goes_where_it_is_put(phone):
    table = Table.new_board(phone, text=SHORT_GAME)
    table.lines.nth(1).tap()
    expect(table.played).to_have_count(2)
    expect(table.grid).to_be_in_viewport(ratio=0.99)
    phone.wait_for_url("**?at=1")
    phone.get_by_role("button", name="Replies").tap()
    expect(table.grid).to_be_in_viewport(ratio=0.99)
    phone.get_by_role("button", name="Engine").tap()

    table.square(7, 7).tap()
    table.slot("O").tap()
    expect(table.pending).to_have_count(0)
    table.square(8, 7).tap()
    expect(table.square(8, 7).locator(".pending .face")).to_have_text("O")


def test_the_ranking_is_on_the_first_screen_and_no_meaning_covers_it_or_the_scores(phone):
    phone.set_viewport_size({"width": 390, "height": 844})
    Table.new_board(phone, text="/".join(["15"] * 15) + " AEINRST/ 0/0 0")
    moves = phone.locator("#ranking button")
    expect(moves.nth(3)).to_be_in_viewport(ratio=0.99)
    moves.locator(".word").first.tap()
    expect(phone.locator("#meanings")).to_be_visible()
    for part in ("#players", "#board", "#ranking"):
        assert not phone.evaluate(OVERLAP, ["#meanings", part]), part

    phone.set_viewport_size({"width": 1280, "height": 800})
    expect(moves.nth(7)).to_be_in_viewport(ratio=0.99)
    assert not phone.evaluate(OVERLAP, ["#meanings", "#players"])
