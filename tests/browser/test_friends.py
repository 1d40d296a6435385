"""Friends at a game: their messages, one who leaves, and the files that they share."""

from datetime import datetime, timedelta

from playwright.sync_api import expect

from lexiko.base import limits
from tests.browser.driver import PHONE, call
from tests.browser.table import FRIEND, LOCAL, Table
from tests.server.harness import invitation_path


def test_a_message_is_sent_once_and_noticed_on_a_phone(visit, check_access):
    host, guest = visit(), visit(**PHONE | {"viewport": {"width": 390, "height": 480}})
    table = Table.new_game(host, LOCAL | {"name": "A"}, FRIEND)
    call(guest, invitation_path(table.state()["players"][1]["invitation"]), {})
    guest.goto(f"/games/{table.id}")
    expect(table.status).to_have_text("Your turn")
    field = host.get_by_label("Write a message")
    expect(field).to_have_attribute("maxlength", str(limits.CHAT_LENGTH))

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    host.route("**/messages", lose_the_answer, times=1)
    field.press_sequentially("<i>2?\n")
    expect(field).to_have_value("")
    expect(host.get_by_role("dialog")).to_have_count(0)
    assert len(call(host, f"/games/{table.id}/messages")["messages"]) == 1
    messages = guest.locator("#chat-messages p")
    expect(messages).to_have_text(["A <i>2?"])
    unread = guest.get_by_role("button", name="1 new message")
    badge, scores = unread.bounding_box(), guest.locator("#players").bounding_box()
    assert badge["y"] + badge["height"] <= scores["y"]
    unread.tap()
    expect(unread).to_be_hidden()
    expect(messages).to_be_in_viewport()
    check_access(guest)


def test_the_host_is_told_that_a_friend_has_left_and_invites_again(visit):
    host, guest = visit(), visit()
    table = Table.new_game(host, LOCAL, FRIEND, FRIEND)
    call(guest, invitation_path(table.state()["players"][1]["invitation"]), {"name": "B"})
    expect(table.status).to_have_text("Waiting for Player 3 to join.")
    guest.request.delete(f"/api/v1/games/{table.id}")
    expect(table.status).to_have_text("B has left the game. Waiting for Player 3 to join.")
    again = host.get_by_label("B has left. Send this new link").input_value()
    call(guest, invitation_path(again[again.index("/join") :]), {"name": "C"})
    expect(table.status).to_have_text("Waiting for Player 3 to join.")
    expect(host.locator("#invitations input")).to_have_count(1)
    expect(host.locator("#invitations h2")).to_have_text("Waiting for Player 3 to join.")


def test_share_offers_what_a_variant_has_and_a_failed_download_says_why(page):
    dash, solo = (
        call(page, "/variants", {"variant": name, "seats": [LOCAL] * seats})["id"]
        for name, seats in [("dash", 2), ("solo", 1)]
    )
    files = page.locator("dialog a[download]")
    page.goto(f"/games/{dash}")
    expect(page.locator("#about")).not_to_be_empty()
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("dialog")).to_contain_text("cannot be saved as a file")
    expect(files).to_have_count(0)
    expect(page.locator("#chat")).to_be_hidden()

    page.goto("/games")
    expect(page.get_by_role("button", name="Delete")).to_have_count(2)
    export = page.get_by_role("button", name="Export")
    expect(export).to_have_count(1)
    export.click()
    expect(files).to_have_text(["Picture (SVG)"])
    with page.expect_download() as download:
        files.click()
    assert download.value.suggested_filename == f"lexiko-{solo[:8]}.svg"
    page.route("**/export?*", lambda route: route.abort())
    files.click()
    expect(page.get_by_role("dialog")).to_contain_text("The server cannot be reached.")


def test_days_later_an_offered_rematch_is_on_the_first_page_and_messages_are_dated(visit):
    host, guest = visit(), visit(**PHONE)
    game = call(host, "/games", {"seats": [LOCAL, FRIEND]})
    path = f"/games/{game['id']}"
    version = call(guest, invitation_path(game["players"][1]["invitation"]), {})["version"]
    call(host, f"{path}/actions", {"action": "resign", "version": version})
    call(host, f"{path}/messages", {"text": "Again tonight?"})
    again = call(host, f"{path}/rematch", {})
    guest.clock.set_fixed_time(datetime.now().astimezone() + timedelta(days=2))
    guest.goto("/")
    expect(guest).to_have_title("(1) Play · Lexiko")
    guest.get_by_role("link", name="Rematch offered").tap()
    expect(guest.locator("#chat-messages time")).to_contain_text("day, ")
    expect(guest.get_by_role("button", name="Join the rematch")).to_be_in_viewport()
    host.goto(f"/games/{again['id']}")
    expect(host.locator("#invitations")).to_contain_text("Player 2 sees the offer")
    guest.get_by_role("button", name="Decline").tap()
    expect(guest.locator("#decline")).to_be_hidden()
    expect(host.locator("#status")).to_have_text("Player 2 has declined the rematch.")


def test_the_first_page_tells_of_an_end_and_of_a_message_until_they_are_seen(visit):
    host, guest = visit(), visit()
    game = call(host, "/games", {"seats": [LOCAL, FRIEND]})
    path = f"/games/{game['id']}"
    version = call(guest, invitation_path(game["players"][1]["invitation"]), {})["version"]
    call(host, f"{path}/actions", {"action": "resign", "version": version})
    guest.goto("/")
    expect(guest.locator("#resume .pill")).to_have_text("Game over")
    call(host, f"{path}/messages", {"text": "Well played"})
    guest.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    guest.get_by_role("link", name="New message").click()
    expect(guest.locator("#chat-messages")).to_contain_text("Well played")
    call(guest, "/games", {"seats": [LOCAL, LOCAL], "title": "Another"})
    guest.goto("/")
    expect(guest.locator("#resume li")).to_contain_text(["Another"])
    assert guest.locator("#resume li").count() == 1


def test_the_invitation_to_a_duplicate_game_can_be_answered_on_a_small_phone(visit):
    host, guest = visit(), visit(**PHONE | {"viewport": {"width": 360, "height": 640}})
    game = call(host, "/duplicates", {"shared": True, "name": "A"})
    guest.goto(f"/duplicate/{game['id']}")
    expect(guest.get_by_role("button", name="Join the game")).to_be_in_viewport(ratio=1)
    assert guest.get_by_label("Your name").bounding_box()["width"] > 300


def test_a_refusal_goes_with_the_next_move_and_an_exchange_is_told_in_good_french(visit):
    host, guest = visit(locale="fr"), visit()
    game = call(host, "/games", {"seats": [LOCAL, FRIEND], "first": 0})
    call(guest, invitation_path(game["players"][1]["invitation"]), {"name": "B"})
    path = f"/games/{game['id']}"
    host.goto(path)
    table, notices = Table(host), host.locator("#notices")
    # No notice may go merely because its time is up.
    host.evaluate("window.setTimeout = () => 0")
    table.drag(table.rack.first, table.square(0, 0))
    host.locator("#play").click()
    expect(notices.locator(".error")).to_be_visible()
    table.pass_turn()
    expect(table.lines).to_have_count(1)
    assert notices.inner_text() == ""
    state = call(guest, path)
    move = {"notation": f"-{state['rack'][0]}"}
    call(guest, f"{path}/actions", {"action": "move", "move": move, "version": state["version"]})
    expect(notices).to_have_text("B : Échange de 1 lettre")
