"""The read-only commands. Each takes a file as well as a stored event."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from typing import Annotated

import msgspec
import typer

from lexiko.base.errors import InputError
from lexiko.base.messages import all_of, t
from lexiko.base.tables import write_csv
from lexiko.cli.options import DatabaseOption, JsonOption
from lexiko.cli.output import print_document, say
from lexiko.tournament.commands import common
from lexiko.tournament.commands.common import DivisionOption, PlayerArgument, RoundOption, Target
from lexiko.tournament.files.tables import rating_rows
from lexiko.tournament.model import ratings as systems
from lexiko.tournament.model.cards import cards, prize_lists, round_by_name
from lexiko.tournament.model.event import Division, Event, Kind
from lexiko.tournament.model.ranking import Standing, rank, team_standings
from lexiko.tournament.model.rating_lists import rating_list
from lexiko.tournament.model.ratings import SYSTEMS
from lexiko.tournament.model.stage import Stage, stage_of

_USUAL = "the rating list's, else the rules'"
SystemOption = Annotated[str | None, typer.Option(metavar="|".join(SYSTEMS), show_default=_USUAL)]


@common.with_target
def standings(
    target: Target,
    division: DivisionOption = None,
    round: RoundOption = None,
    teams: Annotated[bool, typer.Option("--teams", help="Rank the teams.")] = False,
) -> None:
    """Show the standings."""
    found = _read_up_to(target, division, round)
    if not teams:
        for part in target.divisions(found, division):
            stage = stage_of(found, part, round)
            _show_standings(target, rank(part, round), part.name, stage)
            _show_final(target, stage)
            _show_missing(target, [part], round)
    elif (lines := team_standings(found, round)) or target.as_json:
        _show_standings(target, lines, None, Stage({}, []))
        _show_missing(target, found.divisions, round)
    else:
        raise InputError("no player has a team; name one with 'lexiko tournament amend --team'")


@common.with_target
def pairings(
    target: Target,
    division: DivisionOption = None,
    round: RoundOption = None,
    by_name: Annotated[bool, typer.Option("--by-name", help="In alphabetical order.")] = False,
) -> None:
    """Show a round's pairings and results."""
    found = _read_up_to(target, division, round or 1)
    show = _show_by_name if by_name and not target.as_json else show_round
    for part in target.divisions(found, division):
        if len(part.rounds) >= (round or 1):
            show(target, found, part, round or part.current_round)


def show_round(target: Target, event: Event, division: Division, number: int) -> None:
    pairings, stage = division.rounds[number - 1].pairings, stage_of(event, division, number)
    rows, gone = [], division.withdrawn
    for pairing in pairings:
        sign = "" if pairing.kind is Kind.GAME else "+"
        scores = " – ".join(f"{score:{sign}}" for score in pairing.scores or ())
        scores += " (unfinished)" * pairing.unfinished
        first, *others = (_marked(name, name in gone) for name in pairing.players)
        row = (pairing.table or None, first, " / ".join(others) or "(no game)", scores)
        rows.append((pairing.players[0], row))
    fields = {"division": division.name, "round": number, "pairings": [*map(asdict, pairings)]}
    target.note(f"Round {number}")
    _show_table(target, stage, fields, ["Table", "First", "Second", "Result"], rows)
    _show_final(target, stage)


def _show_by_name(target: Target, event: Event, division: Division, number: int) -> None:
    stage, rows = stage_of(event, division, number), []
    for x in round_by_name(division, number):
        opponents, starts = " / ".join(x.opponents) or "(no game)", "yes" if x.started else None
        rows.append((x.name, (x.name, x.table or None, opponents, starts)))
    target.note(f"Round {number}")
    _show_table(target, stage, {}, ["Name", "Table", "Opponent", "Starts"], rows)


@common.with_target
def card(target: Target, player: PlayerArgument) -> None:
    """Show a player's games."""
    division, found = target.read().find(player)
    lines = cards(division)[found.name]
    rows = []
    for x in lines:
        opponents, started = " / ".join(x.opponents) or "(no game)", "yes" if x.started else None
        spread = None if x.spread is None else f"{x.spread:+}"
        rows.append((x.round, opponents, started, x.score, max(x.against, default=None), spread))
    headers = ["Round", "Opponent", "Started", "For", "Against", "Spread"]
    target.note(_marked(found.name, found.withdrawn is not None))
    target.table({"name": found.name, "rounds": [*map(vars, lines)]}, headers, rows)


@common.with_target
def prizes(target: Target, division: DivisionOption = None) -> None:
    """Show the high games, best upsets and other prizes."""
    for part in target.divisions(target.read(), division):
        lists = {
            prize: [{"figure": n, "name": x.name, "round": x.round} for n, x in best]
            for prize, best in prize_lists(part).items()
        }
        rows = [
            ("" if place else prize.replace("_", " ").capitalize(), *line.values())
            for prize, best in lists.items()
            for place, line in enumerate(best)
        ]
        if rows or target.as_json:
            fields = {"division": part.name, **lists}
            target.table(fields, ["Prize", "Points", "Name", "Round"], rows)
        else:
            say("No game has a result yet.")


@common.with_target
def rate(target: Target, system: SystemOption = None, division: DivisionOption = None) -> None:
    """Show the ratings before and after an event."""
    found = target.read()
    rate_part = partial(systems.rate, found) if target.is_file else target.open().rate
    for part in target.divisions(found, division):
        lines = rate_part(system and system.lower(), part.name)
        rows = [
            (x.name, x.old or None, x.new or None, f"{x.new - x.old:+}" if x.old else None)
            for x in lines
        ]
        fields = {"division": part.name, "ratings": [*map(vars, lines)]}
        target.table(fields, ["Name", "Old", "New", "Change"], rows)


def ratings(
    events: Annotated[list[str], typer.Argument(metavar="EVENT...")],
    system: SystemOption = None,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
) -> None:
    """Show the rating list of several events. They count in the order of their dates."""
    targets = [Target(event, database, as_json) for event in events]
    found = [target.read() for target in targets]
    players = rating_list(found, (system or _common_system(targets, found)).lower())
    headings, *rows = rating_rows(players)
    if as_csv:
        print_document(write_csv([headings, *rows]))
        return
    listed = msgspec.json.decode(msgspec.json.encode(players))
    targets[0].table({"players": listed}, ["Place", "Name", "Rating", "Games", "Events"], rows)


def _common_system(targets: list[Target], events: list[Event]) -> str:
    both = zip(targets, events, strict=True)
    found = {systems.system_of(event) if x.is_file else x.open().rating_system for x, event in both}
    if len(found) > 1:
        cause = t("the events are rated by {found}; choose with --system")
        raise InputError(cause, found=all_of(sorted(found)))
    return found.pop()


def _marked(name: str, withdrawn: bool) -> str:
    return f"{name} (withdrawn)" if withdrawn else name


def _read_up_to(target: Target, division: str | None, number: int | None) -> Event:
    """The event, provided that this round is paired."""
    event = target.read()
    chosen = [event.division(division)] if division and number else event.divisions
    if number and all(len(part.rounds) < number for part in chosen):
        raise InputError("round {number} is not paired yet", number=number)
    common.warn_of_misplaced(event)
    return event


def _show_missing(target: Target, parts: Iterable[Division], after: int | None) -> None:
    """Standings that lack a result look final, and prizes may be given by them."""
    rounds = (entry for part in parts for entry in enumerate(part.rounds[:after], 1))
    lacking = Counter(number for number, round_ in rounds for x in round_.pairings if x.is_open)
    for number, missing in sorted(lacking.items()):
        target.note(f"Round {number} still lacks {missing} result{'s' * (missing > 1)}.")


def _show_table(
    target: Target,
    stage: Stage,
    fields: Mapping[str, object],
    headers: Sequence[str],
    rows: Iterable[tuple[str, Sequence[object]]],
) -> None:
    """Print rows, each given with a player. If there are groups, a column has that player's."""
    if stage.groups:
        headers = [*headers, "Group"]
        rows = ((name, [*row, stage.groups.get(name)]) for name, row in rows)
    of_stage = {name: value for name, value in asdict(stage).items() if value}
    target.table({**fields, **of_stage}, headers, [row for _, row in rows])


def _show_final(target: Target, stage: Stage) -> None:
    if totals := [f"{x.name} {x.total}" for x in stage.final]:
        target.note(f"Total points of the final: {' – '.join(totals)}")


def _show_standings(
    target: Target, lines: list[Standing], division: str | None, stage: Stage
) -> None:
    rows = []
    for x in lines:
        figures = (f"{x.wins:g}", f"{x.losses:g}", f"{x.spread:+}")
        rows.append((x.name, (x.place, _marked(x.name, x.withdrawn), *figures)))
    fields = {"division": division, "standings": [*map(vars, lines)]}
    _show_table(target, stage, fields, ["Place", "Name", "Wins", "Losses", "Spread"], rows)
