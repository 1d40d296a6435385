"""Messages: English text that remembers its msgid and parameters, so that it can be translated.

A message is a string, and Python programs and ``--json`` get it in English. The terminal and the
app pass it through ``translate`` at the moment when they show it.
"""

import os
import re
from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from copy import copy
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, SupportsIndex

if TYPE_CHECKING:
    from lexiko.base.catalogue import Catalogue

ENGLISH = "en"
LOCALES = Path(__file__).parents[1] / "locales"

language: ContextVar[str] = ContextVar("language", default=ENGLISH)
"""The language of the terminal, or of the request that is being answered."""
in_app: ContextVar[bool] = ContextVar("in_app", default=False)
"""Whether a request is being answered, whose reader has no command line."""


class Message(str):
    """English text with what it was made from. ``+`` and ``*`` keep that; an f-string loses it."""

    msgid: str
    params: Mapping[str, object]
    context: str | None = None
    plural: str | None = None
    app_wording: "Message | None" = None
    """What the app says instead, if this or a message within it names a flag or a command."""

    def format(self, /, **params: object) -> "Message":  # type: ignore[override]
        """This message with its placeholders filled, for one that was made without parameters."""
        message = _message(self.msgid, self.msgid, params, self.context)
        if self.app_wording is not None:
            message.app_wording = t(self.app_wording, **params)
        return message

    def __add__(self, other: str) -> "Message":
        return joined("", [self, other])

    def __mul__(self, times: SupportsIndex) -> "Message":
        return joined("", [self] * times)

    def __radd__(self, other: str) -> "Message":
        return joined("", [other, self])


def t(msgid: str, /, **params: object) -> Message:
    """A message, in the syntax of ``str.format``. A parameter may itself be a message."""
    if isinstance(msgid, Message):
        return msgid.format(**params) if params and not msgid.params else msgid
    return _message(msgid, msgid, params)


def tn(singular: str, plural: str, /, *, count: float, **params: object) -> Message:
    """A message whose form depends on a count."""
    english = singular if count == 1 else plural
    return _message(english, singular, {"count": count, **params}, plural=plural)


def tc(context: str, msgid: str, /, **params: object) -> Message:
    """A message whose English has several meanings, which the context tells apart."""
    return _message(msgid, msgid, params, context)


def terminal_or_app(terminal: Message, app: Message) -> Message:
    """A message that names a flag or a command, with what the app says in its place."""
    message = copy(terminal)
    message.app_wording = app
    return message


def for_app(value: object) -> object:
    """A message or an error as the app words it, in English. Anything else is left as it is."""
    message = getattr(value, "message", value)
    wording = message.app_wording if isinstance(message, Message) else None
    return value if wording is None else for_app(wording)


def joined(separator: str, parts: Iterable[object]) -> Message:
    """``separator.join(parts)``, with the messages among them still translatable."""
    params = {f"_{index}": part for index, part in enumerate(parts)}
    return t("{separator}".join(f"{{{name}}}" for name in params), separator=separator, **params)


def all_of(names: Iterable[object]) -> Message:
    return _series(t(" and "), names)


def one_of(names: Iterable[object]) -> Message:
    return _series(t(" or "), names)


def translate(text: object) -> str:
    """A message in the current language. Anything else, such as a user's text, is left as it is."""
    if in_app.get():
        text = for_app(text)
    if not isinstance(text, Message) or language.get() == ENGLISH:
        return str(text)
    params = {name: _localised(value) for name, value in text.params.items()}
    wording = catalogue().wording(text.msgid, text.plural, text.context, text.params.get("count"))
    return catalogue().vformat(wording, (), params) if params else wording


def language_of_locale() -> str:
    """The language that the environment asks for, in gettext's order of the variables."""
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    wishes = next(filter(None, map(os.environ.get, names)), "")
    codes = (re.split("[_.@-]", wish)[0] for wish in wishes.split(":"))
    return next((code for code in codes if code in languages()), ENGLISH)


@cache
def languages() -> list[str]:
    """English, and every language that has a catalogue."""
    return sorted([ENGLISH, *(path.stem for path in LOCALES.glob("*.po"))])


def _series(conjunction: str, names: Iterable[object]) -> Message:
    """Names as in "A, B and C"."""
    parts = list(names)
    return joined(conjunction, [joined(", ", parts[:-1]), parts[-1]] if len(parts) > 2 else parts)


def _localised(value: object) -> object:
    """A parameter in the current language, if it is a message or an error that has one."""
    message = getattr(value, "message", value)
    return translate(message) if isinstance(message, Message) else value


def catalogue() -> "Catalogue":
    """The catalogue of the current language, which is not English."""
    # Babel takes longer to load than most commands take to run.
    from lexiko.base.catalogue import read_catalogue

    return read_catalogue(LOCALES / f"{language.get()}.po")


def _message(
    english: str,
    msgid: str,
    params: Mapping[str, object],
    context: str | None = None,
    plural: str | None = None,
) -> Message:
    message = Message(english.format_map(params) if params else english)
    message.msgid, message.params, message.context, message.plural = msgid, params, context, plural
    if any(for_app(it) is not it for it in params.values()):
        reworded = {name: for_app(it) for name, it in params.items()}
        message.app_wording = _message(english, msgid, reworded, context, plural)
    return message
