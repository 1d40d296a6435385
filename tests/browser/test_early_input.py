"""What is pressed on a slow network, before the page's script has run."""

from playwright.sync_api import expect

from tests.browser.driver import call
from tests.browser.positions import SHORT_GAME


def test_a_form_that_is_sent_twice_before_the_messages_arrive_is_dealt_with_once(page):
    held = []
    page.route("**/locales/*", lambda route: held.append(route), times=1)
    with page.expect_request("**/locales/*"):
        page.goto("/analysis", wait_until="commit")
    page.locator("#pasted textarea").fill(SHORT_GAME)
    page.locator("#pasted button").first.click(click_count=2)
    held[0].continue_()
    expect(page.locator("#sheet button").first).to_be_visible()
    assert call(page, "/games")["total"] == 1
