"""Every release must open the databases of the releases before it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from tests.server.harness import PASS, Visitor, hear, serving

SAMPLE = Path(__file__).parent / "data" / "database-001.sql"
SCORES = {"board": [10, 0], "over": [0, 0], "waiting": [0, 0, 0], "running": [72, 0]}


def test_the_games_of_the_first_release_go_on(tmp_path):
    path = tmp_path / "sample.sqlite3"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(SAMPLE.read_text(encoding="utf-8"))
    with serving(f"sqlite:///{path}") as site:
        a, b = Visitor(site.url, "A" * 43), Visitor(site.url, "B" * 43)
        games = {game["title"]: a.show(game) for game in a.get("/games")["games"]}
        scores = {title: [it["score"] for it in game["players"]] for title, game in games.items()}
        assert scores == SCORES
        assert len(b.move(a.move(games["running"], PASS), PASS)["history"]) == 4
        assert b.join(games["waiting"]["players"][1]["invitation"])["status"] == "playing"
        with a.socket(games["over"], "review") as socket:
            assert len(hear(socket)["review"]["turns"]) == 1
        board = games["board"]
        assert board["history"][0]["note"] == "Früh"
        preview = a.post(f"/games/{board['id']}/preview", move={"notation": "8H ZZQ"}, at=0)
        assert preview["words"] == [{"word": "ZZQ", "valid": True}]
