"""A whole event as JSON: the form in which it is stored, backed up and moved."""

import json
from functools import cache
from typing import TYPE_CHECKING, Any

from lexiko.base.errors import InputError
from lexiko.tournament.checks import checked
from lexiko.tournament.model import Event

if TYPE_CHECKING:
    from pydantic import TypeAdapter

FORMAT = "lexiko-tournament"
VERSION = 1


def event_to_json(event: Event) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "event": _adapter().dump_python(event, mode="json"),
    }


def event_from_json(document: object, source: str | None = None) -> Event:
    from pydantic import ValidationError

    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("is not an event that Lexiko saved", source)
    if document.get("version") != VERSION:
        raise InputError("needs a newer Lexiko", source)
    try:
        return checked(_adapter().validate_python(document.get("event")))
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, ("event", *fault["loc"])))
        raise InputError(f"{place}: {fault['msg'].removeprefix('Value error, ')}", source) from None
    except InputError as error:
        raise InputError(error.cause, source) from None


def parse_backup(text: str, source: str | None) -> Event:
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"is not valid JSON: {error.msg}", source, error.lineno) from None
    except (ValueError, RecursionError):
        raise InputError("is not valid JSON", source) from None
    return event_from_json(document, source)


@cache
def _adapter() -> "TypeAdapter[Event]":
    from pydantic import TypeAdapter

    return TypeAdapter(Event)
