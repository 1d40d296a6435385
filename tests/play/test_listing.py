"""The games that wait for a visitor, of every kind."""

import time
from datetime import datetime

import pytest
from sqlalchemy import event

from lexiko.play.routes import listing
from tests.server.harness import BOT, FRIEND, LOCAL, PASS, friends

DAY = 24 * 60 * 60


def open_games(visitor):
    return visitor.get("/me/games")["games"]


def test_games_that_wait_lead_by_their_deadline_and_then_those_with_people(site):
    a, b = site.visitor(), site.visitor()
    friends(a, b, title="friend")
    a.start(LOCAL, BOT, title="bot")
    friends(a, b, title="two days", minutes=2 * DAY / 60, overtime=0)
    a.move(friends(a, b, title="theirs"), PASS)
    a.act(friends(a, b, title="over"), "resign")
    a.post("/boards")
    postal = a.post("/duplicates", title="postal", shared=True, name="A", terms={"seconds": DAY})
    a.post(f"/duplicates/{postal['id']}/actions", action="start", round=1)

    games = open_games(a)
    assert [it["title"] for it in games] == ["postal", "two days", "friend", "bot", "theirs"]
    assert [it["your_turn"] for it in games] == [True] * 4 + [False]
    assert [it["shared"] for it in games] == [True, True, True, False, True]
    assert games[0]["path"] == f"/duplicate/{postal['id']}"
    left = [datetime.fromisoformat(it["deadline"]).timestamp() - time.time() for it in games[:2]]
    assert left == pytest.approx([DAY, 2 * DAY], rel=0.01)
    assert [it["title"] for it in open_games(b) if it["your_turn"]] == ["theirs"]


def test_a_duplicate_game_waits_for_its_host_and_then_for_whoever_has_not_handed_in(site):
    host, guest = site.visitor(), site.visitor()
    path = f"/duplicates/{host.post('/duplicates', shared=True, name='A')['id']}"
    assert [it["your_turn"] for it in open_games(host)] == [False]
    guest.post(f"{path}/players", name="B")

    def awaited():
        listed = [game["your_turn"] for it in (host, guest) for game in open_games(it)]
        assert listed == [it.get(path)["you"]["awaited"] for it in (host, guest)]
        return listed

    assert awaited() == [True, False]
    host.post(f"{path}/actions", action="start", round=1)
    assert awaited() == [True, True]
    host.post(f"{path}/entries", round=1, move=PASS)
    assert awaited() == [False, True]
    host.post(f"{path}/actions", action="end", round=1)
    assert open_games(host) == open_games(guest) == []


def test_a_game_that_one_only_watches_is_not_listed(site):
    host, spectator = site.visitor(), site.visitor()
    spectator.join(host.start(LOCAL, FRIEND)["watch"])
    assert [it["status"] for it in open_games(host)] == ["waiting"]
    assert open_games(spectator) == []


def test_a_rematch_waits_for_each_player_until_they_join_or_leave_it(stored_site, monkeypatch):
    a, b, c, spectator = (stored_site.visitor() for _ in range(4))
    old = a.start(LOCAL, FRIEND, FRIEND)
    spectator.join(old["watch"])
    for seat, friend in [(1, b), (2, c)]:
        friend.join(old["players"][seat]["invitation"])
    for loser in (b, c):
        loser.act(loser.show(old), "resign")

    def calls(visitor):
        return [(it["path"], it["status"]) for it in open_games(visitor) if it["your_turn"]]

    assert open_games(b) == []
    offer = (f"/games/{old['id']}", "over")
    new = a.post(f"{offer[0]}/rematch")
    assert [calls(it) for it in (a, b, c, spectator)] == [[], [offer], [offer], []]
    b.post(f"{offer[0]}/rematch")
    assert [calls(b), calls(c)] == [[], [offer]]
    b.http.delete(f"/games/{new['id']}")
    assert [calls(b), calls(c)] == [[], [offer]]
    with monkeypatch.context() as later:
        later.setattr(listing, "RECENT_SECONDS", -DAY)
        assert calls(c) == []
    a.http.delete(f"/games/{new['id']}")
    assert calls(c) == []


@pytest.mark.parametrize("way", ["/rematch", ""])
def test_a_rematch_is_declined_by_saying_so_or_by_deleting_the_game(a, b, c, way):
    old = a.act(friends(a, b), "resign")
    c.join(old["watch"])
    path = f"/games/{old['id']}"
    new = a.post(f"{path}/rematch")

    def seats():
        return [(it["joined"], it["offered"], it["left"]) for it in a.show(new)["players"]]

    for other in (a, c):
        assert "decline" not in other.show(old)["you"]["can"]
        other.http.delete(f"{path}/rematch")
    assert seats() == [(True, False, False), (False, True, False)]
    assert "decline" in b.show(old)["you"]["can"]
    assert b.http.delete(path + way).status_code == 204
    assert (seats()[1], open_games(b)) == ((False, True, True), [])
    if way:
        assert "decline" not in b.show(old)["you"]["can"]
        assert b.post(f"{path}/rematch")["status"] == "playing"
        assert seats()[1] == (True, False, False)


def test_a_rematch_is_not_offered_to_a_player_who_has_deleted_the_game(a, b):
    old = friends(a, b)
    b.http.delete(f"/games/{old['id']}")
    assert [it["offered"] for it in a.post(f"/games/{old['id']}/rematch")["players"]] == [False] * 2


def test_the_others_messages_and_the_games_that_ended_lately_are_listed(stored_site, monkeypatch):
    a, b = stored_site.visitor(), stored_site.visitor()
    running = friends(a, b)
    for writer in (b, a):
        writer.post(f"/games/{running['id']}/messages", text="hello")
    assert [game["last_message"] for it in (a, b) for game in open_games(it)] == [1, 2]
    a.act(a.start(LOCAL, BOT), "resign")
    b.act(friends(a, b, title="resigned"), "resign")
    b.http.delete(f"/games/{friends(a, b, title='deleted')['id']}")
    assert [it["title"] for it in a.get("/me/games")["finished"]] == ["deleted", "resigned"]
    monkeypatch.setattr(listing, "RECENT_SECONDS", -DAY)
    assert (a.get("/me/games")["finished"], len(open_games(a))) == ([], 1)


def test_the_open_games_take_one_query_also_with_a_rematch_on_offer(site, a, b):
    friends(a, b)
    a.post(f"/games/{a.act(friends(a, b), 'resign')['id']}/rematch")
    queries = []
    event.listen(site.games.database.engine, "before_execute", lambda *it: queries.append(it[1]))
    assert [it["status"] for it in open_games(b)] == ["over", "playing"]
    assert sum("members" in str(query) for query in queries) == 1
