"""A player's hands and eyes at a page with the board widget."""

from playwright.sync_api import expect

import lexiko
from tests.browser.driver import call

LOCAL = {"kind": "local"}
FRIEND = {"kind": "friend"}
BOT = {"kind": "bot", "level": 1}


def tiles_across(row, column, letters):
    """Placements as the API writes them, with lower case for a blank."""
    return [
        {"row": row, "column": column + step, "letter": letter.upper(), "blank": letter.islower()}
        for step, letter in enumerate(letters)
    ]


class Table:
    def __init__(self, page):
        self.page = page
        self.grid = page.get_by_role("grid")
        self.pending = page.locator(".tile.pending .face")
        self.played = page.locator(".tile.played .face, .tile.marked .face")
        self.rack = page.locator(".rack .tile .face")
        self.lines = page.locator("#sheet button")
        self.status = page.locator("#status")
        expect(self.grid).to_be_visible()
        self.id = page.locator("main").get_attribute("data-game")
        self.size = self.grid.get_by_role("row").count()

    @classmethod
    def new_game(cls, page, *seats, **settings):
        game = call(page, "/games", {"seats": seats, "first": 0} | settings)
        page.goto(f"/games/{game['id']}")
        return cls(page)

    @classmethod
    def new_board(cls, page, **settings):
        page.goto(f"/analysis/{call(page, '/boards', settings)['id']}")
        return cls(page)

    @classmethod
    def from_position(cls, page, cgp, *seats, **settings):
        """A live game that goes on from a position, so that the test chooses the rack."""
        board = call(page, "/boards", {"text": cgp})
        return cls.new_game(
            page, *seats, start={"game": board["id"], "at": 0}, first=None, **settings
        )

    def state(self):
        return call(self.page, f"/games/{self.id}")

    def square(self, row, column):
        return self.page.locator(f'[data-square="{row * self.size + column}"]')

    def slot(self, letter):
        """The first place on the rack that holds this letter, or ``?`` for a blank."""
        name = '="Blank"' if letter == "?" else f'^="{letter},"'
        return self.page.locator(f".rack [aria-label{name}]:has(.tile)").first

    def dialog_button(self, name):
        return self.page.get_by_role("dialog").get_by_role("button", name=name, exact=True)

    def best_tiles(self, state):
        """The tiles of the highest-scoring play, or none if there is no play."""
        cgp = call(self.page, f"/games/{self.id}/export?format=cgp")
        # At a shared screen the file has no rack.
        board, racks, rest = cgp.split(" ", 2)
        rack = "".join(tile if len(tile) == 1 else f"[{tile}]" for tile in state["rack"])
        cgp = f"{board} {rack}{'/' * racks.count('/')} {rest}"
        position = lexiko.Position.from_cgp(cgp, edition=state["edition"])
        plays = position.legal_plays(1, "score")
        if not plays:
            return []
        move = {"notation": plays[0].notation}
        return call(self.page, f"/games/{self.id}/preview", {"move": move})["tiles"]

    def centre(self, locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, source, target):
        mouse = self.page.mouse
        mouse.move(*self.centre(source))
        mouse.down()
        mouse.move(*self.centre(target))
        mouse.up()

    def swipe(self, source, target):
        """Drag with a finger. Playwright itself only taps."""
        session = self.page.context.new_cdp_session(self.page)
        start, end = ([dict(zip("xy", self.centre(it), strict=True))] for it in (source, target))
        for kind, points in [("touchStart", start), ("touchMove", end), ("touchEnd", [])]:
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            # A finger that leaves at speed makes a fling, and Chromium spends the next tap on it.
            self.page.wait_for_timeout(200)
        session.detach()

    def play_by_mouse(self, tiles):
        for tile in tiles:
            slot = self.slot("?" if tile["blank"] else tile["letter"])
            self.drag(slot, self.square(tile["row"], tile["column"]))
            if tile["blank"]:
                self.dialog_button(tile["letter"]).click()
                expect(self.square(tile["row"], tile["column"])).to_have_text(tile["letter"])
        self.page.mouse.click(*self.centre(self.page.locator("#play")))

    def play_by_touch(self, tiles):
        tap = self.page.touchscreen.tap
        for tile in tiles:
            tap(*self.centre(self.slot("?" if tile["blank"] else tile["letter"])))
            tap(*self.centre(self.square(tile["row"], tile["column"])))
            if tile["blank"]:
                self.dialog_button(tile["letter"]).tap()
                expect(self.square(tile["row"], tile["column"])).to_have_text(tile["letter"])
        tap(*self.centre(self.page.locator("#play")))

    def type_tiles(self, tiles):
        """Walk from the star to the first tile and type. The board must have the focus."""
        first, middle = tiles[0], self.size // 2
        rows, columns = first["row"] - middle, first["column"] - middle
        keys = ["Escape", "ArrowUp"]
        keys += ["ArrowDown" if rows > 0 else "ArrowUp"] * abs(rows)
        keys += ["ArrowRight" if columns > 0 else "ArrowLeft"] * abs(columns)
        keys += ["Space"] * (first["row"] != tiles[-1]["row"])
        for key in keys:
            self.page.keyboard.press(key)
        for tile in tiles:
            self.type_letters(tile["letter"].lower(), shift=tile["blank"])

    def type_letters(self, letters, shift=False):
        for key in letters:
            if key.isascii():
                self.page.keyboard.press("Shift+" * shift + key)
            else:
                # Playwright has real key presses only for an American keyboard.
                self.grid.dispatch_event("keydown", {"key": key, "shiftKey": shift})

    def play_by_keyboard(self, tiles):
        self.type_tiles(tiles)
        self.page.keyboard.press("Enter")

    def play_elsewhere(self, tiles):
        """Move as from the visitor's other device, which is much quicker. The page follows."""
        action = {"version": self.state()["version"], "action": "move", "move": {"tiles": tiles}}
        call(self.page, f"/games/{self.id}/actions", action)

    def pass_turn(self):
        self.page.keyboard.press("2")
        self.page.locator("dialog .primary").press("Enter")

    def take_turn(self, play):
        """Wait for the turn, and make the best play with ``play``. False if the game is over."""
        ready = self.page.locator("#pass:enabled:visible, #rematch:visible")
        expect(ready).to_be_visible()
        state = self.state()
        if state["status"] == "over":
            return False
        if tiles := self.best_tiles(state):
            play(tiles)
        else:
            self.pass_turn()
        expect(self.lines.nth(len(state["history"]))).to_be_attached()
        assert self.state()["history"][len(state["history"])]["tiles"] == tiles
        return True
