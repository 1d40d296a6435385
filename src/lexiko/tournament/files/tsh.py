"""The ``.t`` files of tsh: one division, with a line for each player."""

import datetime
import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest

from lexiko.base.errors import InputError
from lexiko.base.messages import t
from lexiko.tournament.files.sides import (
    PlayerRow,
    Side,
    Warnings,
    as_latin_1,
    by_round,
    filled_lines,
    join_sides,
)
from lexiko.tournament.model.cards import CardLine, cards
from lexiko.tournament.model.checks import check_size
from lexiko.tournament.model.event import Division, Kind, Player
from lexiko.tournament.model.names import tidy

_NO_VALUE = "00"
_RATING = re.compile(r"[0-9]+(?:[.+][0-9]+)*")
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")
_FIELD = re.compile(r"((?:[^;\\]|\\.?)*);")
_ESCAPED = re.compile(r"\{U\+((?:10|[0-9A-F])?[0-9A-F]{4})\}")
"""A character outside Latin-1 in the value of a field."""
_STARTED = {1: True, 2: False}
_NOT_CARRIED = ("board", "p12", "team", "lifeg", "off", "password", "fullname")
_DERIVED = ("newr", "rrank")
"""The ratings and ranks after each round. They hold only while no result or rating changes."""


def parse_tsh(
    text: str, warnings: Warnings, name: str, taken: set[str], byes_tie: bool = False
) -> Division:
    """A division. ``taken`` collects the names in use in the event."""
    source, rows = warnings.source, list[PlayerRow]()
    for number, line in filled_lines(text, source):
        if not line.lstrip().startswith("#"):
            try:
                rows.append(_player_row(number, line.strip(), byes_tie))
                check_size(len(rows), len(rows[-1].sides))
            except InputError as error:
                raise InputError(error.cause, source, number) from None
    if not rows:
        raise InputError("holds no players", source)
    division = join_sides(name, rows, warnings, taken)
    has_derived = any(key in player.extras for player in division.players for key in _DERIVED)
    return replace(division, tsh_digest=_digest(division)) if has_derived else division


def day_played(division: Division) -> datetime.date | None:
    """The day of the first result, if tsh has noted when the results came in."""
    times = (time for player in division.players for time in player.extras.get("rtime", "").split())
    first = min((int(time) for time in times if re.fullmatch(r"[1-9][0-9]{8,9}", time)), default=0)
    return datetime.date.fromtimestamp(first) if first else None


def write_tsh(division: Division, latin_1: bool = False) -> str:
    """The lines of a division. Without a configuration that says otherwise, tsh needs Latin-1."""
    numbers = {player.name: number for number, player in enumerate(division.players, 1)}
    all_cards = cards(division)
    left_out = _NOT_CARRIED if division.tsh_digest == _digest(division) else _NOT_CARRIED + _DERIVED
    rows = ((player, by_round(all_cards[player.name], "tsh")) for player in division.players)
    return "".join(f"{_line(player, card, numbers, left_out, latin_1)}\n" for player, card in rows)


def with_passwords(text: str, old: str) -> str:
    """A division's lines with the passwords that its players have in the file it replaces."""
    passwords = {
        _name_in(line): f"; {field.strip()}"
        for line in old.splitlines()
        for field in _FIELD.findall(f"{line} ;")[2:]
        if field.split()[:1] == ["password"]
    }
    return "".join(f"{it}{passwords.get(_name_in(it), '')}\n" for it in text.splitlines())


def _name_in(line: str) -> str:
    return _split_head(_FIELD.findall(f"{line} ;")[0])[0]


def _split_head(field: str) -> tuple[str, list[str]]:
    """The name in a line's first field, and its words from the rating on, if it has one."""
    words = _unescaped(field).split()
    at = next((i for i, word in enumerate(words) if i and _RATING.fullmatch(word)), len(words))
    return tidy(" ".join(words[:at])), words[at:]


def _unescaped(field: str) -> str:
    return re.sub(r"\\(.)", r"\1", field)


def _digest(division: Division) -> str:
    """A fingerprint of all that ratings and ranks are worked out from."""
    numbers = {player.name: number for number, player in enumerate(division.players)}
    results = [
        (x.round, [numbers[name] for name in x.opponents], x.score, x.margin, numbers[x.name])
        for card in cards(division).values()
        for x in card
        if x.spread is not None
    ]
    entries = [(player.rating, player.games) for player in division.players]
    return hashlib.sha256(repr((entries, results)).encode()).hexdigest()


def _player_row(number: int, line: str, byes_tie: bool) -> PlayerRow:
    head, *escaped = _FIELD.findall(f"{line} ;")
    (name, figures), fields = _split_head(head), [*map(_unescaped, escaped)]
    if not figures:
        raise InputError("a player's line begins with a name and a rating")
    opponents = _numbers(figures[1:], t("an opponent's number"))
    scores = _numbers(fields[0].split() if fields else [], t("a score"))
    if any(score is not None for score in scores[len(opponents) :]):
        cause = t("there are {count} scores for {other} opponents")
        raise InputError(cause, count=len(scores), other=len(opponents))
    fields = [tidy(_ESCAPED.sub(lambda found: chr(int(found[1], 16)), it)) for it in fields[1:]]
    extras = dict(field.partition(" ")[::2] for field in fields if field)
    starts, tables, games, off, _ = (
        _numbers(extras.get(key, "").split(), t("a value for {key}", key=key))
        for key in ("p12", "board", "lifeg", "off", "penalty")
    )
    player = Player(
        extras.get("fullname") or name,
        int(re.split(r"[.+]", figures[0])[0][:9]),
        extras.get("team", ""),
        games[0] if games else None,
        ((off[0] or 0) if off else 0) if "off" in extras else None,
        {key: value for key, value in extras.items() if key not in _NOT_CARRIED},
    )
    sides: list[Side | None] = []
    for opponent, score, start, table in zip_longest(opponents, scores, starts, tables):
        if opponent is None and score is not None:
            raise InputError("round {count} has a score but no opponent", count=len(sides) + 1)
        side = Side(opponent or 0, score, _STARTED.get(start or 0), table or 0)
        if byes_tie and not opponent and (score or 0) > 0:
            side = replace(side, wins=0.5)
        sides.append(None if opponent is None else side)
    return PlayerRow(number, player, sides[: len(opponents)])


def _numbers(words: Iterable[str], what: str) -> list[int | None]:
    values: list[int | None] = []
    for word in words:
        if not _NUMBER.fullmatch(word):
            raise InputError("{word!r} is not {what}", word=word[:20], what=what)
        values.append(None if word == _NO_VALUE else int(word))
    return values


def _line(
    player: Player,
    card: Sequence[CardLine | None],
    numbers: dict[str, int],
    omit: Sequence[str],
    latin_1: bool,
) -> str:
    games = [line if line and line.kind is Kind.GAME else None for line in card]
    # A number would end the name, and a # would make it a comment.
    name = re.sub(r" (?=[0-9])|[;\\]|^#", "_", as_latin_1(player.name) if latin_1 else player.name)
    extras = {key: value for key, value in player.extras.items() if key not in omit} | {
        "board": _values(x.table if x else 0 for x in games),
        "p12": _values({True: 1, False: 2, None: 4}[x.started] if x else 0 for x in games),
        "team": player.team,
        "lifeg": _values([player.games]),
        "off": _values([player.withdrawn]),
        "fullname": "" if name == player.name else player.name,
    }
    met = ((numbers[x.opponents[0]] if x.kind is Kind.GAME else 0) if x else None for x in card)
    scores = _values((x.score if x.kind is Kind.GAME else x.margin) if x else None for x in card)
    fields = (
        re.sub(r"([;\\])", r"\\\1", tidy(f"{key} {value}"))
        for key, value in sorted(extras.items())
        if value or key not in _NOT_CARRIED
    )
    line = "; ".join((f"{name:<22} {player.rating:>4} {_values(met)}", scores, *fields)).rstrip()
    return re.sub("[^\0-\xff]", lambda it: f"{{U+{ord(it[0]):04X}}}", line) if latin_1 else line


def _values(values: Iterable[int | None]) -> str:
    words = [_NO_VALUE if value is None else str(value) for value in values]
    while words and words[-1] == _NO_VALUE:
        words.pop()
    return " ".join(words)
