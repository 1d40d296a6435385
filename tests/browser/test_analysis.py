"""The analysis board and the review."""

import re

from playwright.sync_api import expect

import lexiko
from tests.browser.positions import SHORT_GAME, opening
from tests.browser.table import Table, tiles_across


def test_the_ranking_streams_in_with_previews_and_a_heat_map(page):
    page.goto("/analysis")
    page.get_by_label("Paste a CGP").fill(opening("AEINRST"))
    page.get_by_role("button", name="Open", exact=True).click()
    page.wait_for_url("/analysis/*")
    table = Table(page)
    progress = page.locator("#progress")
    expect(progress).to_contain_text("Simulation")
    expect(progress).not_to_have_text(progress.text_content())
    best = page.locator("#ranking button").first
    best.hover()
    expect(page.locator(".tile.preview")).to_have_count(7)
    page.keyboard.press("6")
    expect(page.locator(".hot").first).to_be_visible()
    page.keyboard.type("6,\n\n")
    expect(table.played).to_have_count(7)
    expect(page.locator(".hot, .tile.preview")).to_have_count(0)


def test_a_score_sheet_is_entered_corrected_annotated_and_exported(page):
    page.goto("/analysis")
    page.get_by_role("button", name="Start with an empty board").click()
    page.wait_for_url("/analysis/*")
    table = Table(page)
    page.keyboard.type("51ackl\n")
    expect(table.rack).to_have_text(list("ACKL"))
    page.keyboard.press("Enter")
    table.play_by_keyboard(tiles_across(7, 6, "LACK"))
    expect(table.lines).to_have_count(1)
    page.keyboard.type("/H7 HAT\n")
    expect(table.lines).to_have_count(2)
    page.keyboard.type("\n7<i>Too safe</i>\n")
    expect(table.lines.last).to_contain_text("<i>Too safe</i>")

    page.keyboard.press("Home")
    expect(table.played).to_have_count(0)
    page.keyboard.type("/8G CALK\n")
    expect(table.lines.first).to_contain_text("CALK")
    page.keyboard.press("Escape")
    page.keyboard.press("End")
    expect(table.played).to_have_text(list("HCALKT"))

    page.keyboard.press("9")
    files = {}
    for name in ["GCG", "CGP", "SVG"]:
        with page.expect_download() as download:
            page.get_by_role("link", name=name).click()
        files[name] = download.value.path()
    assert "<i>Too safe</i>" in files["GCG"].read_text()
    assert lexiko.read_gcg(files["GCG"]).scores == (20, 6)
    assert "/6CALK5/" in files["CGP"].read_text()
    assert files["SVG"].read_text().startswith("<svg")


def test_a_correction_asks_before_it_drops_later_turns(page):
    table = Table.new_board(page, text=SHORT_GAME)
    table.lines.first.click()
    expect(table.played).to_have_count(0)
    page.keyboard.type("/H8 STAIR\n")
    expect(table.dialog_button("Cancel")).to_be_focused()
    page.keyboard.press("Space")
    expect(page.locator("#move-field")).to_have_value("H8 STAIR")
    expect(table.lines).to_have_count(3)
    page.keyboard.press("Enter")
    table.dialog_button("Delete the later moves").click()
    expect(table.lines).to_have_text([re.compile("STAIR")])
    page.reload()
    page.get_by_role("button", name="Undo").click()
    expect(table.lines).to_have_count(3)
    page.keyboard.press("Control+Shift+Z")
    expect(table.lines).to_have_text([re.compile("STAIR")])


def test_rack_and_move_are_typed_in_turn_and_corrected_together(page):
    def turns():
        return [(x["notation"], "".join(x["rack"])) for x in table.state()["history"]]

    table = Table.new_board(page)
    page.keyboard.type("1hilltop\nH2 HILLTOP\nbervxyz\n3F VEIB\n")
    expect(table.lines).to_have_count(2)
    assert turns() == [("H2 HILLTOP", "HILLOPT"), ("3F VE(I)B", "BERVXYZ")]

    table.lines.last.click()
    expect(page.locator("#rack-field")).to_have_value("BERVXYZ")
    page.keyboard.type("1agtuvwx\n")
    expect(page.locator("#notices")).to_contain_text("both will change")
    page.keyboard.type("2F UGH\n")
    expect(table.lines.last).to_contain_text("2F UG(H)")
    assert turns() == [("H2 HILLTOP", "HILLOPT"), ("2F UG(H)", "AGTUVWX")]


def test_typed_text_outlasts_a_reload_and_a_network_cut(page):
    table = Table.new_board(page, text=SHORT_GAME)
    table.lines.nth(1).click()
    expect(table.played).to_have_count(2)
    page.locator("#move-field").fill("H8 TOU")
    page.locator("#note-field").fill("half a thought")
    page.reload()
    expect(table.lines.nth(1)).to_contain_text("half a thought")
    expect(page.locator("#move-field")).to_have_value("H8 TOU")

    page.route("**/edits", lambda route: route.abort())
    page.locator("#note-field").fill("the whole thought")
    page.keyboard.press("Enter")
    expect(page.locator("#unsent")).to_be_visible()
    page.unroute("**/edits")
    expect(table.lines.nth(1)).to_contain_text("the whole thought")
    expect(page.locator("#unsent")).to_be_hidden()


def test_a_position_is_set_up_by_hand(page):
    table = Table.new_board(page)
    page.keyboard.press("8")
    table.type_tiles(tiles_across(7, 7, "CaTX"))
    table.square(7, 10).click()
    page.keyboard.press("Enter")
    page.get_by_label("Rack of Player 1").fill("s?")
    page.get_by_label("Score of Player 2").fill("12")
    table.dialog_button("Save").click()
    expect(table.played).to_have_text(list("CAT"))
    state = table.state()
    assert state["board"] == tiles_across(7, 7, "CaT")
    assert (sorted(state["rack"]), state["players"][1]["score"]) == (["?", "S"], 12)


def test_a_dropped_file_opens_and_a_bad_one_is_explained(page):
    def drop(text):
        make = """(text) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "game.gcg"));
            return transfer;
        }"""
        page.dispatch_event("main", "drop", {"dataTransfer": page.evaluate_handle(make, text)})

    page.goto("/analysis")
    expect(page.locator("[data-square]").first).to_be_visible()
    drop(SHORT_GAME.replace("8G AT", "8Z AT"))
    expect(page.locator("#notices")).to_contain_text("game.gcg, line 5: ")
    drop(SHORT_GAME)
    page.wait_for_url("/analysis/*")
    expect(Table(page).lines).to_have_count(3)


def test_the_review_finds_the_missed_bingo_and_judges_a_second_try(page, check_access):
    table = Table.new_board(page, text=SHORT_GAME)
    page.get_by_role("link", name="Review").click()
    expect(page.locator("#chart polyline")).to_be_visible()
    page.locator("#mistakes button", has_text="8G AT").click()
    expect(table.status).to_contain_text("8G")
    expect(page.locator(".tile.preview .face")).to_have_text(list("AT"))
    check_access(page)

    page.get_by_role("button", name="Try that turn again").click()
    table.play_by_keyboard(tiles_across(7, 1, "RETAINS"))
    expect(page.locator("#verdict")).to_contain_text(re.compile("RETAINS.* (is|beats) "))
    page.get_by_role("button", name="Show the best move").click()
    expect(page.locator("#verdict")).to_contain_text("Missed the bingo")

    page.get_by_role("button", name="Open in analysis").click()
    page.wait_for_url("/analysis/*?at=0")
    expect(table.lines.nth(2).locator("[data-turn]")).to_have_attribute("data-turn", "3")
    page.go_back()
    expect(table.status).to_contain_text("8G")

    page.get_by_role("button", name="Play on from here").click()
    page.wait_for_url(re.compile(r"/games/[^/]+$"))
    expect(Table(page).rack).to_have_text(list("AEINRST"))


def test_play_is_in_sight_on_a_small_laptop(visit):
    page = visit(locale="de", viewport={"width": 1366, "height": 650})
    Table.new_board(page, text=SHORT_GAME).lines.last.click()
    for button in ("#first", "#challenge", "#play"):
        expect(page.locator(button)).to_be_in_viewport(ratio=0.99)
    assert page.locator(".play").evaluate("(it) => it.scrollWidth <= it.clientWidth")
