"""The commands for an event as a whole."""

import datetime
import os
import shlex
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import Annotated, Any

import typer

from lexiko.base.errors import InputError
from lexiko.base.files import decode_text
from lexiko.base.messages import t
from lexiko.cli.options import DEFAULT_URL, DatabaseOption, JsonOption
from lexiko.cli.output import print_document, print_json, print_table, say
from lexiko.rules.ruleset import CHALLENGE_RULES, RULE_SETS
from lexiko.tournament.commands import common
from lexiko.tournament.commands.common import DivisionOption, EventArgument, Target
from lexiko.tournament.files import events as files
from lexiko.tournament.model import entries
from lexiko.tournament.model.event import BYE_SPREAD, Event
from lexiko.tournament.model.names import tidy
from lexiko.tournament.model.phases import PRESETS

_FORMAT_HELP = f"{', '.join(PRESETS)}, or phases such as 'swiss 5, koth 1'."
_FORMAT = typer.Option("--format", metavar="FORMAT", help=_FORMAT_HELP)
_BYE_HELP = "The spread of a bye or a forfeit."
_CAP_HELP = "The most spread that a game counts; several are for a round each, and 0 is none."
_TEAMS_HELP = "A team event, in which team mates do not meet."
_REVOKE_HELP = "First end all director's links and their rights."
_REPLACE_HELP = "Put it in place of this event, whose links and slips stay valid."
_TO = typer.Option(metavar="|".join(files.SUFFIXES), show_default="the file's ending, else json")
_MAX_LOG_NUMBER = 2**31 - 1

_DATE = typer.Option(metavar="YYYY-MM-DD", formats=["%Y-%m-%d"])
DateOption = Annotated[datetime.datetime | None, _DATE]
NameOption = Annotated[str | None, typer.Option("--name", metavar="NAME", help="The event's name.")]


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text)


def new(
    name: Annotated[str, typer.Argument(metavar="NAME")],
    format: Annotated[str, _FORMAT] = "swiss",
    date: DateOption = None,
    bye_spread: Annotated[int, _option("N", _BYE_HELP)] = BYE_SPREAD,
    spread_cap: Annotated[str, _option("N", _CAP_HELP)] = "0",
    teams: Annotated[bool, typer.Option("--teams", help=_TEAMS_HELP)] = False,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Start an event."""
    day = date.date() if date else None
    event = entries.new_event(name, format, date=day, bye_spread=bye_spread, team_event=teams)
    _store(entries.set_spread_cap(event, spread_cap), database, as_json)


def import_(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE...")],
    name: NameOption = None,
    date: DateOption = None,
    into: Annotated[
        str | None, typer.Option("--replace", metavar="EVENT", help=_REPLACE_HELP)
    ] = None,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Store a backup, a .TOU file, tsh's config.tsh, or a .t file for each division."""
    event = reduce(entries.add_divisions, map(common.read_file, paths))
    event = replace(event, name=tidy(name or event.name), date=date.date() if date else event.date)
    if into is None:
        _store(event, database, as_json)
    else:
        target = Target(into, database, as_json)
        found = target.open()
        found.restore(event)
        target.tell({"id": found.id, "name": event.name}, f"Restored {event.name} as {found.id}.")
    if not (date or as_json):
        remedy = f"lexiko tournament set {shlex.quote(event.name)} --date YYYY-MM-DD"
        say(f"It is dated {event.date}. If it was played on another day: {remedy}")


def list_(database: DatabaseOption = None, as_json: JsonOption = False) -> None:
    """List the stored events."""
    from lexiko.tournament.api import open_repository

    headings = open_repository(database).headings(None)
    if as_json:
        for heading in headings:
            print_json(vars(heading))
    elif not headings:
        say("There is no event yet. Start one with: lexiko tournament new NAME")
    else:
        print_table(["Id", "Date", "Name"], [(x.id, x.date, x.name) for x in headings])


@common.changing
def set_(
    event: Event,
    format: Annotated[str | None, _FORMAT] = None,
    first_table: Annotated[int | None, _option("N", "A division's first table.")] = None,
    division: DivisionOption = None,
    name: NameOption = None,
    date: DateOption = None,
    bye_spread: Annotated[int | None, _option("N", _BYE_HELP)] = None,
    spread_cap: Annotated[str | None, _option("N", _CAP_HELP)] = None,
    edition: Annotated[str | None, _option("ID", "The tiles, for games in the app.")] = None,
    lexicon: Annotated[str | None, _option("NAME", "The word list, for games in the app.")] = None,
    rules: Annotated[str | None, _option("NAME", f"{', '.join(RULE_SETS)}.")] = None,
    challenge: Annotated[str | None, _option("RULE", f"{', '.join(CHALLENGE_RULES)}.")] = None,
    minutes: Annotated[int | None, _option("N", "On each player's clock; 0 is no clock.")] = None,
    teams: Annotated[bool | None, typer.Option("--teams/--no-teams", help=_TEAMS_HELP)] = None,
) -> Event:
    """Change an event's format, details or rules."""
    details = {"name": name and tidy(name), "date": date and date.date(), "team_event": teams}
    scoring = {"bye_spread": bye_spread, "rules": rules, "challenge": challenge, "minutes": minutes}
    given = {**details, **scoring, "edition": edition, "word_list": lexicon}
    event = entries.set_up(event, **{key: x for key, x in given.items() if x is not None})
    if spread_cap is not None:
        event = entries.set_spread_cap(event, spread_cap)
    if format is not None:
        for part in [event.division(division)] if division else event.divisions:
            event = entries.set_format(event, format, part.name)
    return event if first_table is None else entries.set_first_table(event, first_table, division)


@common.with_target
def link(
    target: Target, revoke: Annotated[bool, typer.Option("--revoke", help=_REVOKE_HELP)] = False
) -> None:
    """Show an event's public link, and issue a director's link. Earlier ones stay valid."""
    found = target.open()
    if revoke:
        found.revoke_directors()
    paths = {"public": f"/tournaments/{found.id}", "director": found.director_link}
    rows = [(f"{who.capitalize()}:", DEFAULT_URL + path) for who, path in paths.items()]
    target.table(paths, [], rows)
    target.note("They work while 'lexiko serve' runs.")
    if revoke:
        target.note("Earlier director's links no longer work. Send the new one to the directors.")


@common.with_target
def log(target: Target) -> None:
    """List every change to an event."""
    for entry in reversed(target.open().log()):
        moment = datetime.datetime.fromtimestamp(entry.time).astimezone()
        text = f"{entry.number:>4}  {moment:%Y-%m-%d %H:%M}  {common.summary_text(entry.summary)}"
        fields = {"number": entry.number, "time": moment.isoformat(), **vars(entry.summary)}
        target.tell(fields, text)


@common.with_target
def undo(
    target: Target,
    number: Annotated[int | None, typer.Argument(metavar="[N]", min=1, max=_MAX_LOG_NUMBER)] = None,
) -> None:
    """Take back the latest change, or result N of the log."""
    found = target.open()
    found.undo(number)
    summary = found.log()[0].summary
    target.tell(vars(summary), common.summary_text(summary))


def export(
    event: EventArgument,
    path: Annotated[Path | None, typer.Argument(metavar="[FILE]")] = None,
    to: Annotated[str | None, _TO] = None,
    division: DivisionOption = None,
    database: DatabaseOption = None,
) -> None:
    """Write a backup, a tsh event, a .t or .TOU file, or CSV."""
    found = Target(event, database).read()
    if path is None and (to or "").lower() == "tsh":
        raise InputError("a tsh event is several files; name a folder or a .zip file")
    if path is None:
        print_document(decode_text(files.export(found, to or "json", division)))
    else:
        tells_format = path.suffix or os.path.isdir(path)  # noqa: PTH112
        files.write_event(found, path, to or (None if tells_format else "json"), division)
        say(f"Wrote {path}.")


def delete(
    event: EventArgument,
    sure: Annotated[bool, typer.Option("--sure", help="It cannot be undone.")] = False,
    database: DatabaseOption = None,
) -> None:
    """Delete a stored event."""
    found = Target(event, database).open()
    name = found.event.name
    if not sure:
        raise InputError("this deletes {name} for good; confirm it with --sure", name=name)
    found.delete()
    say(f"Deleted {name}.")


def _store(event: Event, database: str | None, as_json: bool) -> None:
    from lexiko.tournament.api import open_repository

    repository = open_repository(database)
    if repository.namesakes(event.name, None):
        cause = t("there is an event {name!r} already; choose another name", name=event.name)
        if event.players:
            cause += t(" with --name, or restore it with --replace")
        raise InputError(cause)
    event_id = repository.add(event, None).id
    stored = Target(event_id, database, as_json)
    stored.tell({"id": event_id, "name": event.name}, f"Stored {event.name} as {event_id}.")
    if not event.players:
        name = shlex.quote(event.name)
        stored.note(f"Enter its players with: lexiko tournament enter {name} ...")
