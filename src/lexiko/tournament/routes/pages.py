"""The pages of tournaments. They are drawn here, so that they print and need no script to read."""

import datetime
from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from lexiko.base.errors import InputError
from lexiko.base.refusals import NotFoundError
from lexiko.formats.editions import edition_ids
from lexiko.rules.clock import MINUTE, Clock
from lexiko.rules.ruleset import CHALLENGE_RULES, RULE_SETS
from lexiko.server.fields import Count, Id, Title
from lexiko.server.pages import render
from lexiko.server.site import Caller, Visitor
from lexiko.tournament.model.cards import cards, prize_lists, round_by_name
from lexiko.tournament.model.checks import rules_of
from lexiko.tournament.model.entries import removable
from lexiko.tournament.model.event import Division, Event
from lexiko.tournament.model.forfeits import has_result
from lexiko.tournament.model.pairing import next_phase
from lexiko.tournament.model.phases import format_text
from lexiko.tournament.model.qualifying import misplaced
from lexiko.tournament.model.ranking import rank, team_standings
from lexiko.tournament.model.ratings import SYSTEMS
from lexiko.tournament.model.stage import stage_of
from lexiko.tournament.routes.site import TheSite, TournamentSite
from lexiko.tournament.service.links import Links
from lexiko.tournament.service.repository import Logged, StoredEvent

router = APIRouter(include_in_schema=False)

LOG_LINES = 500
_CASUAL_CLOCK = Clock(25 * MINUTE)

Context = dict[str, Any]

_PUBLIC_VIEWS = (
    "pairings",
    "by-name",
    "standings",
    "cross-table",
    "card",
    "prizes",
    "ratings",
    "players",
)
_DIRECTOR_VIEWS = ("slips", "log", "setup")


@dataclass(frozen=True)
class EventPage:
    """A visitor's request for one view of a division."""

    site: TournamentSite
    visitor: Caller
    stored: StoredEvent
    division: Division
    round: int
    usual_round: int
    """The round that is shown when the address names none."""
    directs: bool

    def show(self, request: Request, view: str, player: str, system: str) -> Response:
        players = {player.name: player for player in self.division.players}
        if view == "card" and player not in players:
            raise NotFoundError("player")
        context = self._content(view, system) | {"stored": self.stored}
        context |= {"division": self.division, "round": self.round, "directs": self.directs}
        context |= {"players": players, "name": player, "misplaced": misplaced(self.division)}
        context |= {"view": view, "link": self._link, "usual_round": self.usual_round}
        return _show(request, "event", **context)

    def _content(self, view: str, system: str) -> Context:
        event, repository = self.stored.event, self.site.tournaments
        match view:
            case "pairings" | "slips":
                return self._pairings() | {"stage": stage_of(event, self.division, self.round)}
            case "by-name":
                lines = round_by_name(self.division, self.round) if self.round else []
                return {"lines": lines, "stage": stage_of(event, self.division, self.round)}
            case "players":
                return {"removable": removable(self.division), "latest": self._latest()}
            case "standings":
                teams = team_standings(event) if event.team_event else []
                stage = stage_of(event, self.division, None)
                return {"lines": rank(self.division), "teams": teams, "stage": stage}
            case "cross-table":
                return self._cards()
            case "card":
                names = removable(self.division) if self.directs else set()
                return self._cards() | {"removable": names}
            case "prizes":
                return {"prizes": prize_lists(self.division)}
            case "ratings":
                return self._ratings(system or self.site.rating_lists.system_for(self.stored))
            case "log":
                return {"log": repository.log(self.stored.id, LOG_LINES)}
            case "setup":
                offers = self.site.games.word_lists.offers(self.visitor)
                fitting = [offer for offer in offers if event.edition in offer.editions]
                link = Links(repository, self.stored.id).for_director(self.visitor.secret)
                return {"word_lists": fitting, "director_link": link}
        return {}

    def _pairings(self) -> Context:
        division, repository, event_id = self.division, self.site.tournaments, self.stored.id
        phase, paths = next_phase(division), {}
        pairings = division.rounds[self.round - 1].pairings if self.round else ()
        if self.directs:
            links = Links(repository, event_id)
            paths = links.for_tables(self.visitor.secret, self.round, pairings)
        return {
            "pairings": pairings,
            "pending_of": self.site.reports.pending(event_id),
            "table_link": paths.get,
            "next_method": None if phase is None else division.phases[phase].method,
            "before": {line.name: line for line in rank(division, max(0, self.round - 1))},
            "decided": {pairing for pairing in pairings if has_result(division, pairing)},
            "latest": self._latest(),
        }

    def _cards(self) -> Context:
        """Every player may be watching their own, so they are made once for each revision."""
        made, division = self.stored.score_cards, self.division
        if division.name not in made:
            lines = {line.name: line for line in rank(division)}
            made[division.name] = {"lines": lines, "cards": cards(division)}
        return made[division.name]

    def _latest(self) -> Logged | None:
        """The last change, which a director is offered to undo."""
        log = self.site.tournaments.log(self.stored.id, 1) if self.directs else []
        return next(iter(log), None)

    def _ratings(self, system: str) -> Context:
        lists, stored = self.site.rating_lists, self.stored
        return {
            "system": system,
            "listing": lists.load(stored.rating_list) if stored.rating_list else None,
            "lines": sorted(lists.rate(stored, system, self.division.name), key=lambda x: -x.new),
            "own_lists": lists.find(visitor=self.visitor) if self.directs else [],
        }

    def _link(self, to: str, **query: object) -> str:
        if len(self.stored.event.divisions) > 1:
            query = {"division": self.division.name, **query}
        return f"/tournaments/{self.stored.id}/{to}?{urlencode(query)}".removesuffix("?")


@router.get("/tournaments")
def events_page(request: Request, site: TheSite, visitor: Visitor) -> Response:
    events, lists = site.tournaments.headings(visitor), site.rating_lists.find(visitor=visitor)
    usual, today = site.games.word_lists.defaults(visitor).edition, datetime.date.today()
    context = {"events": events[::-1], "own_lists": lists, "today": today, "default_edition": usual}
    return _show(request, "home", **context)


@router.get("/tournaments/{event_id}/director")
def director_page(request: Request, event_id: str, site: TheSite) -> Response:
    return _show(request, "director", stored=site.tournaments.load(event_id))


@router.get("/tournaments/{event_id}/tables/{table}/{key}")
def table_page(request: Request, event_id: str, table: int, key: str, site: TheSite) -> Response:
    link = Links(site.tournaments, event_id).open_table(table, key)
    stored = site.tournaments.load(event_id)
    games = link.games(stored.event)
    context = {"stored": stored, "games": games, "link": link, "game_of": site.games.find}
    context["pending_of"] = site.reports.pending(event_id)
    context["seat_key"] = partial(site.games.invitations.game_key, request.state.secret)
    # The director may have moved the game since its slip was printed.
    shown = games[0][1].table if games else table
    return _show(request, "table", **context, table=shown, address=request.url.path)


@router.get("/tournaments/{event_id}")
@router.get("/tournaments/{event_id}/{view}")
async def event_page(
    request: Request,
    site: TheSite,
    visitor: Visitor,
    event_id: str,
    view: str = "pairings",
    division: Title = "",
    round: Count = 0,
    player: Title = "",
    system: Id = "",
) -> Response:
    if view not in _PUBLIC_VIEWS + _DIRECTOR_VIEWS:
        raise NotFoundError("page")

    def latest() -> tuple[StoredEvent, Hashable]:
        reader = visitor if view in _DIRECTOR_VIEWS else None
        stored = site.tournaments.load_as_director(event_id, reader)
        in_list = view == "ratings" and stored.rating_list
        return stored, (stored.revision, in_list and site.tournaments.revisions(in_list))

    def draw() -> tuple[Hashable, Response]:
        stored, version = latest()
        divisions = stored.event.divisions
        # A page stays open while its division or round is taken back, and then shows another.
        part = next((part for part in divisions if part.name == division), divisions[0])
        # The director enters the earliest missing results; players want the latest round in play.
        in_play = max((n for n, x in part.pairings() if x.is_open), default=len(part.rounds))
        usual = part.current_round if directs and view not in ("slips", "by-name") else in_play
        number = round if 0 < round <= len(part.rounds) else usual
        page = EventPage(site, visitor, stored, part, number, usual, directs)
        return version, page.show(request, view, player, system)

    directs, version = await site.pages.ask(
        lambda: (site.tournaments.directs(event_id, visitor), latest()[1])
    )
    if directs:
        return (await run_in_threadpool(draw))[1]
    name = (event_id, view, division, round, player, system)
    return await site.pages.show(request, name, version, draw)


@router.get("/ratings/{list_id}")
async def rating_list_page(
    request: Request, list_id: str, site: TheSite, visitor: Visitor, player: Title = ""
) -> Response:
    def draw() -> tuple[Hashable, Response]:
        version = site.tournaments.revisions(list_id)
        players = site.rating_lists.players_of(listing)
        chosen = next((listed for listed in players if listed.name == player), None)
        context = {"players": players, "chosen": chosen, "listing": listing, "own": own}
        events = site.tournaments.headings(None, list_id)
        return version, _show(request, "rating_list", **context, events=events)

    listing = await run_in_threadpool(site.rating_lists.load, list_id)
    own = listing in await run_in_threadpool(site.rating_lists.find, visitor=visitor)
    version = await run_in_threadpool(site.tournaments.revisions, list_id)
    return await site.pages.show(request, (list_id, player, own), version, draw)


@router.get("/clock")
def clock_page(request: Request, rules: Id = "naspa", minutes: int | None = None) -> Response:
    try:
        clock = rules_of(Event("Clock", rules=rules, minutes=minutes or None)).clock
    except InputError:
        raise NotFoundError("clock") from None
    return _show(request, "clock", rules=rules, clock=clock or _CASUAL_CLOCK)


def _show(request: Request, name: str, /, **context: Any) -> Response:
    context |= {"systems": SYSTEMS, "rule_sets": RULE_SETS, "challenges": CHALLENGE_RULES}
    context |= {"editions": edition_ids(), "format_text": format_text}
    if stored := context.get("stored"):
        context |= {"event": stored.event, "path": f"/tournaments/{stored.id}"}
    return render(request, f"tournament/{name}", **context)
