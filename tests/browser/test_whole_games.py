"""Games from the first page to the last tile, in each way that people play."""

from playwright.sync_api import expect

from tests.browser.driver import PHONE
from tests.browser.table import BOT, Table


def play_out(table, play):
    while table.take_turn(play):
        pass
    assert_result_is_shown(table)


def assert_result_is_shown(table):
    state = table.state()
    assert state["status"] == "over"
    scores = [str(player["score"]) for player in state["players"]]
    expect(table.page.locator(".player .score")).to_have_text(scores)
    expect(table.played).to_have_text([tile["letter"] for tile in state["board"]])
    expect(table.status).to_contain_text(state["players"][state["winners"][0]]["name"])
    assert len(state["board"]) > 80


def test_a_game_by_mouse_and_its_rematch(page):
    table = Table.new_game(page, {"kind": "local", "name": "A"}, BOT, seed=1)
    play_out(table, table.play_by_mouse)
    page.get_by_role("button", name="Rematch").click()
    expect(page.locator("main")).not_to_have_attribute("data-game", table.id)
    expect(Table(page).rack).to_have_count(7)


def test_a_game_by_keyboard_alone(page):
    page.goto("/")
    expect(page.locator("#start")).to_be_enabled()
    tab_to(page, "#seats input")
    page.keyboard.type("A\n")
    page.wait_for_url("/games/*")
    table = Table(page)
    tab_to(page, "[role=grid]")
    play_out(table, table.play_by_keyboard)
    expect(page.get_by_role("log")).to_contain_text("Total:")


def tab_to(page, selector):
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.evaluate("(it) => document.activeElement.matches(it)", selector):
            return
    raise AssertionError(f"Tab never reaches {selector}")


def test_a_game_by_touch_with_racks_hidden_between_turns(visit):
    page = visit(**PHONE)
    page.goto("/")
    page.get_by_label("Together at this screen").tap()
    page.get_by_role("button", name="Start the game").tap()
    page.wait_for_url("/games/*")
    table = Table(page)
    while (state := table.state())["status"] == "playing":
        cover = page.locator("#uncover:visible")
        expect(cover).to_contain_text(state["players"][state["turn"]]["name"])
        assert page.locator(".rack .tile, #unseen li").count() == 0
        page.touchscreen.tap(*table.centre(cover))
        table.take_turn(table.play_by_touch)
    assert_result_is_shown(table)


def test_two_browsers_play_a_game_and_a_third_watches(visit):
    host, guest, watcher = visit(), visit(), visit()
    host.goto("/")
    host.get_by_label("Invite a friend").click()
    host.get_by_role("button", name="Start the game").click()
    guest.goto(host.get_by_label("Send this link to Player 2").input_value())
    guest.get_by_label("Your name").fill("<b>B</b>")
    guest.get_by_role("button", name="Join the game").click()
    guest.wait_for_url("/games/*")
    expect(host.locator(".player .name")).to_have_text(["Player 1", "<b>B</b>"])

    host.get_by_role("button", name="Share").click()
    watcher.goto(host.get_by_label("Link for spectators").input_value())
    host.keyboard.press("Escape")
    tables, watching = [Table(host), Table(guest)], Table(watcher)
    expect(watching.rack).to_have_count(0)
    expect(watcher.locator("#actions")).to_be_hidden()

    for table in tables:
        table.grid.focus()
    while (state := tables[0].state())["status"] == "playing":
        mover = tables[state["turn"]]
        mover.take_turn(mover.play_by_keyboard)
    for table in [*tables, watching]:
        assert_result_is_shown(table)
