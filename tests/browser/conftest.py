"""Fixtures for any page's tests: ``page``, ``visit`` for more visitors, and ``check_access``."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driver import DESKTOP, Server, find_chromium, open_chromium

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PATIENCE_MILLISECONDS = 30_000


def need(found, what):
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{what} is missing")


# Playwright keeps an event loop running, which must end before tests elsewhere start their own.
@pytest.fixture(scope="package")
def browser():
    need(find_chromium(), "Chromium")
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with open_chromium() as chromium:
        yield chromium


@pytest.fixture(scope="package")
def server(browser):
    with Server(os.environ["LEXIKO_HOME"]) as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Open a page as a new visitor. Options go to Playwright's ``new_context``.

    A script's error, a missing message, a breach of the content security policy or a request to
    another host fails the test.
    """
    contexts, faults, own = [], [], [server.url, "data:"]

    def note_message(message):
        # The browser logs each refusal and each lost connection, which tests cause on purpose.
        expected = message.text.startswith(("Failed to load resource", "WebSocket connection"))
        if message.type == "error" and not expected:
            faults.append(message.text)

    def note_request(request):
        if not request.url.startswith(tuple(own)):
            faults.append(f"a request to {request.url}")

    def open_page(**options):
        usual = {"base_url": server.url, "locale": "en", "reduced_motion": "reduce"}
        context = browser.new_context(**usual | DESKTOP | options)
        contexts.append(context)
        own.append(options.get("base_url", server.url))
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        context.on("console", note_message)
        context.on("request", note_request)
        context.on("weberror", lambda it: faults.append(str(it.error)))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(visit):
    return visit()


@pytest.fixture(scope="package")
def check_access():
    """Assert that axe finds no serious fault in a page as it stands, in light and in dark."""
    need(AXE.is_file(), "axe (npm install)")
    source = AXE.read_text("utf-8")

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        # Only colours differ in the dark.
        for scheme, rules in [("light", {}), ("dark", {"runOnly": ["color-contrast"]})]:
            page.emulate_media(color_scheme=scheme)
            options = rules | {"resultTypes": ["violations"], "preload": False}
            found = page.evaluate("async (it) => (await axe.run(it)).violations", options)
            serious = [
                (fault["id"], node["html"], node["failureSummary"])
                for fault in found
                for node in fault["nodes"]
                if node["impact"] in ("serious", "critical")
            ]
            assert serious == [], f"{page.url} in {scheme}"

    return check
