"""The pages of tournaments. They are drawn here, so that they print and need no script to read."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from lexiko.base.errors import InputError
from lexiko.formats.editions import edition_ids
from lexiko.rules.clock import MINUTE, Clock
from lexiko.rules.ruleset import CHALLENGE_RULES, RULE_SETS
from lexiko.server.fields import Count, Id, Title
from lexiko.server.pages import render
from lexiko.server.site import Site, TheSite, Visitor
from lexiko.services import rating_lists, slips
from lexiko.services.desk import Stored
from lexiko.services.errors import NotFoundError
from lexiko.tournament.cards import cards, prize_lists
from lexiko.tournament.checks import rules_of
from lexiko.tournament.model import Division, Event, Pairing
from lexiko.tournament.pairing import next_phase
from lexiko.tournament.phases import format_text
from lexiko.tournament.ranking import rank, team_standings
from lexiko.tournament.ratings import SYSTEMS, rate

router = APIRouter(include_in_schema=False)

FORMATS = {
    "swiss": "swiss",
    "club-night": "club-night",
    "round-robin": "round-robin",
    "open": "open",
    "knockout": "knockout",
    "knockout-3": "knockout size=3",
    "german-championship": "german-championship",
}
"""Those that a new event is offered, under the names of their messages."""
LOG_LINES = 500
_CASUAL_CLOCK = Clock(25 * MINUTE)

Context = dict[str, Any]


@dataclass(frozen=True)
class Look:
    """Who looks at which part of an event."""

    site: Site
    visitor: str
    stored: Stored
    division: Division
    round: int
    directs: bool
    player: str
    system: str


def _pairings(look: Look) -> Context:
    division = look.division
    phase = next_phase(division)
    latest = look.site.desk.log(look.stored.id, 1) if look.directs else []
    return _tables(look.site, look.stored) | {
        "pairings": division.rounds[look.round - 1].pairings if look.round else (),
        "next_method": None if phase is None else division.phases[phase].method,
        "before": {line.name: line for line in rank(division, max(0, look.round - 1))},
        "latest": latest[0] if latest else None,
    }


def _standings(look: Look) -> Context:
    return {"lines": rank(look.division), "teams": team_standings(look.stored.event)}


def _cards(look: Look) -> Context:
    lines = {line.name: line for line in rank(look.division)}
    return {"lines": lines, "cards": cards(look.division)}


def _card(look: Look) -> Context:
    if all(player.name != look.player for player in look.division.players):
        raise NotFoundError("player")
    return _cards(look) | {"name": look.player}


def _ratings(look: Look) -> Context:
    desk, stored = look.site.desk, look.stored
    listing = rating_lists.load(desk, stored.rating_list) if stored.rating_list else None
    by_rules = stored.event.rules if stored.event.rules in SYSTEMS else SYSTEMS[0]
    system = look.system or (listing.system if listing else by_rules)
    lines = rate(stored.event, system, look.division.name)
    return {
        "system": system,
        "listing": listing,
        "lines": sorted(lines, key=lambda line: -line.new),
        "own_lists": rating_lists.lists_of(desk, look.visitor),
    }


def _setup(look: Look) -> Context:
    offers = look.site.hall.word_lists.offers(look.visitor)
    return {"word_lists": [x for x in offers if look.stored.event.edition in x.editions]}


_PUBLIC: dict[str, Callable[[Look], Context]] = {
    "pairings": _pairings,
    "standings": _standings,
    "cross-table": _cards,
    "card": _card,
    "prizes": lambda look: {"prizes": prize_lists(look.division)},
    "ratings": _ratings,
    "players": lambda look: {},
}
_DIRECTORS: dict[str, Callable[[Look], Context]] = {
    "slips": _pairings,
    "log": lambda look: {"log": look.site.desk.log(look.stored.id, LOG_LINES)},
    "setup": _setup,
}


@router.get("/tournaments")
def events_page(request: Request, site: TheSite, visitor: Visitor) -> Response:
    events, lists = site.desk.headings(visitor), rating_lists.lists_of(site.desk, visitor)
    return _show(request, "home", events=events[::-1], own_lists=lists, today=datetime.date.today())


@router.get("/tournaments/{event_id}/director")
def director_page(request: Request, event_id: str, site: TheSite) -> Response:
    return _show(request, "director", **_about(site.desk.load(event_id)))


@router.get("/tournaments/{event_id}/tables/{table}/{key}")
def table_page(request: Request, event_id: str, table: int, key: str, site: TheSite) -> Response:
    stored = slips.load_at_table(site.desk, event_id, table, key)
    games = slips.games_at(stored.event, table)
    return _show(
        request, "table", **_about(stored), **_tables(site, stored), table=table, games=games
    )


@router.get("/tournaments/{event_id}")
@router.get("/tournaments/{event_id}/{view}")
def event_page(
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
    stored = site.desk.load_as_director(event_id, visitor if view in _DIRECTORS else None)
    if view not in _PUBLIC | _DIRECTORS:
        raise NotFoundError("page")
    divisions = stored.event.divisions
    # A page stays open while its division or round is taken back, and then shows another.
    part = next((part for part in divisions if part.name == division), divisions[0])
    number = round if 0 < round <= len(part.rounds) else part.current_round
    directs = site.desk.directs(event_id, visitor)

    def link(to: str, **query: object) -> str:
        query = ({"division": part.name} if len(divisions) > 1 else {}) | query
        return f"/tournaments/{event_id}/{to}?{urlencode(query)}".removesuffix("?")

    look = Look(site, visitor, stored, part, number, directs, player, system)
    context = _about(stored) | (_PUBLIC | _DIRECTORS)[view](look)
    players = {player.name: player for player in part.players}
    context |= {"division": part, "round": number, "players": players, "directs": directs}
    return _show(request, view.replace("-", "_"), **context, view=view, link=link)


@router.get("/ratings/{list_id}")
def rating_list_page(
    request: Request, list_id: str, site: TheSite, visitor: Visitor, player: Title = ""
) -> Response:
    listing = rating_lists.load(site.desk, list_id)
    players = rating_lists.players_of(site.desk, listing)
    return _show(
        request,
        "rating_list",
        listing=listing,
        players=players,
        chosen=next((listed for listed in players if listed.name == player), None),
        events=site.desk.headings(None, list_id),
        own=listing in rating_lists.lists_of(site.desk, visitor),
    )


@router.get("/clock")
def clock_page(request: Request, rules: Id = "naspa", minutes: int | None = None) -> Response:
    try:
        clock = rules_of(Event("Clock", rules=rules, minutes=minutes or None)).clock
    except InputError:
        raise NotFoundError("clock") from None
    return _show(request, "clock", rules=rules, clock=clock or _CASUAL_CLOCK)


def _about(stored: Stored) -> Context:
    return {"stored": stored, "event": stored.event, "path": f"/tournaments/{stored.id}"}


def _tables(site: Site, stored: Stored) -> Context:
    known = slips.slips_of(site.desk, stored.id)

    def slip_of(round: int, pairing: Pairing) -> slips.Slip:
        slip = known.get((round, frozenset(pairing.players))) if pairing.is_open else None
        return slip or slips.Slip()

    key = partial(slips.table_key, stored)
    return {
        "slip_of": slip_of,
        "game_of": site.hall.find,
        "table_link": lambda table: f"/tournaments/{stored.id}/tables/{table}/{key(table)}",
    }


def _show(request: Request, name: str, /, **context: object) -> Response:
    choices = {
        "formats": FORMATS,
        "systems": SYSTEMS,
        "rule_sets": RULE_SETS,
        "challenges": CHALLENGE_RULES,
        "editions": edition_ids(),
        "format_text": format_text,
    }
    return render(request, f"desk/{name}", **choices, **context)
