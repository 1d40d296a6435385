"""A whole tsh event: ``config.tsh`` with the ``.t`` file of each division.

The configuration is Perl. Only plain values are read from it, and nothing in it is run.
"""

import codecs
import datetime
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from string import ascii_lowercase

from lexiko.base.errors import InputError
from lexiko.base.files import decode_text
from lexiko.base.messages import t
from lexiko.tournament.files.sides import Warnings, as_latin_1, filled_lines
from lexiko.tournament.files.tsh import day_played, parse_tsh, with_passwords, write_tsh
from lexiko.tournament.model.event import BYE_SPREAD, MAX_DIVISIONS, Division, Event
from lexiko.tournament.model.names import NAME_LENGTH, TITLE_LENGTH, tidy
from lexiko.tournament.model.phases import MAX_ROUNDS, parse_format

CONFIG = "config.tsh"

_DIVISION = re.compile(r"division\s+(\S+)\s+(.+)", re.IGNORECASE)
_SETTING = re.compile(r"config\s+(\w+)\s*(?:\{['\"]?([^}'\"]+)['\"]?\})?\s*=(.*)", re.IGNORECASE)
_ENCODING = re.compile(rb"(?im)^\s*encoding[ \t]+(\S+)")
_QUOTED = re.compile(r"""(['"])((?:\\.|[^\\])*?)\1""")
_EMBEDDED = re.compile(r"#begin_file\s+name=['\"]?([^\s'\"]+)")
_PRIVATE = re.compile(r"password|^(?:#|perl\s)", re.IGNORECASE)
_PLAIN_NAME = re.compile(r"(?!(?:con|prn|aux|nul|com\d|lpt\d)$)[a-z][a-z0-9]*")
"""One that tsh takes for a division, and any system for a file."""
_WRITTEN = ("event_name", "event_date", "bye_spread", "tfile_encoding", "division_label")
_CAPS = ("spread_cap", "standings_spread_cap")
"""tsh caps the spread itself by the first. Without that, it caps the standings by the second."""
_REALMS = {
    "absp": {"bye_spread": "100", "rating_system": "absp"},
    "deu": {"rating_system": "deu"},
    "ken": {"bye_spread": "100", "rating_system": "ken"},
    "pol": {"bye_spread": "300", "all_byes_tie": "1", "tfile_encoding": "utf8"},
    "thai": {"bye_spread": "100", "spread_cap": "350", "tfile_encoding": "cp874"},
    "wespa": {"bye_spread": "100", "rating_system": "wespa"},
}
"""What tsh assumes in each realm, as far as it bears on the results."""
_RULES = {"deu": "german", "wespa": "wespa"}
_NASPA_SYSTEMS = ("", "nsa", "nsa2008", "naspa", "naspa-csw")
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905

_Places = dict[str, tuple[str, str]]
"""For each division, its name in tsh and its file."""


@dataclass
class _Config:
    source: str
    divisions: list[tuple[int, str, str]] = field(default_factory=list)
    """The line, name and file of each."""
    values: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    embedded: dict[str, list[str]] = field(default_factory=dict)
    """The files of an archive, which tsh writes into the configuration."""
    others: list[str] = field(default_factory=list)
    """The lines that Lexiko does not write itself, private ones included."""
    texts: dict[str, str] = field(default_factory=dict)
    """The content of each division's file, once it is read."""

    def text(self, key: str) -> str:
        defaults = _REALMS.get(self.values.get("realm", "").lower(), {})
        return self.values.get(key, defaults.get(key, ""))

    def numbers(self, key: str) -> tuple[int, ...]:
        words = self.text(key).strip("[]").replace(",", " ").split()
        if not all(re.fullmatch("[0-9]{1,4}", word) for word in words):
            cause = t("{key} must be a plain number, not {value!r}")
            raise InputError(cause, self.source, self.lines.get(key), key=key, value=self.text(key))
        return tuple(map(int, words))


def parse_config(
    data: bytes, source: str, read: Callable[[str], bytes], saved: datetime.date, warnings: Warnings
) -> Event:
    """The event. ``read`` gives the content of a file in the configuration's folder."""
    return _event(_config(data, source), read, saved, warnings)


def write_config(event: Event) -> dict[str, bytes]:
    """The files of a tsh event, by name. They are in Latin-1 unless a name needs UTF-8."""
    return _files(event, {}, event.tsh_config, {})


def rewrite_config(
    event: Event, data: bytes, source: str, read: Callable[[str], bytes]
) -> tuple[dict[str, bytes], set[str]]:
    """The files that bring a tsh event up to date, and the names of those that it has so far.

    It keeps what Lexiko does not store: the names of its files, its comments, Perl and passwords.
    """
    config = _config(data, source)
    old = _event(config, read, event.date, Warnings(source))
    if not {it.name for it in old.players} & {it.name for it in event.players}:
        raise InputError(
            "is another event, with none of these players; name another folder", source
        )
    places = {it.name: line[1:] for it, line in zip(old.divisions, config.divisions, strict=True)}
    return _files(event, places, config.others, config.texts), {CONFIG, *config.texts}


def _event(
    config: _Config, read: Callable[[str], bytes], saved: datetime.date, warnings: Warnings
) -> Event:
    source = config.source
    if not config.divisions:
        raise InputError("names no division, as in: division a a.t", source)
    taken: set[str] = set()
    divisions = tuple(_division(config, *it, read, taken, warnings) for it in config.divisions)
    date = _date(config.text("event_date"))
    if config.text("event_date") and date is None:
        doubt = t("the date {date!r} is unclear; write it as YYYY-MM-DD")
        warnings.add(config.lines["event_date"], doubt.format(date=config.text("event_date")))
    date = date or min(filter(None, map(day_played, divisions)), default=saved)
    name = tidy((config.text("event_name") or PurePosixPath(source).parent.name)[:TITLE_LENGTH])
    carried = tuple(tidy(line) for line in config.others if not _PRIVATE.search(line))
    event = Event(name or "Event", date, divisions, tsh_config=carried)
    system = config.text("rating_system").lower()
    if system not in (*_RULES, *_NASPA_SYSTEMS):
        doubt = t("Lexiko lacks the rating system {system!r}, and rates by NASPA's", system=system)
        warnings.add(config.lines.get("rating_system") or config.lines.get("realm"), doubt)
    bye_spread = max(config.numbers("bye_spread"), default=0) or BYE_SPREAD
    return replace(event, bye_spread=bye_spread, rules=_RULES.get(system, event.rules))


def _files(
    event: Event, known: _Places, others: Sequence[str], old_texts: dict[str, str]
) -> dict[str, bytes]:
    places = list(zip(_places(event, known), event.divisions, strict=True))
    lines = [f"division {name} {file}" for (name, file), _ in places]
    lines += [
        f"config division_label{{{name.upper()}}} = {_quoted(division.name)}"
        for (name, _), division in places
        if name.upper() != division.name
    ]
    lines += [
        f"config event_name = {_quoted(event.name)}",
        f"config event_date = '{event.date}'",
        *_with_spreads(event, others),
    ]
    systems = {rules: system for system, rules in _RULES.items()}
    if event.rules in systems and not any("rating_system" in line for line in others):
        lines.append(f"config rating_system = '{systems[event.rules]}'")
    texts = {
        file: with_passwords(write_tsh(division), old_texts.get(file, ""))
        for (_, file), division in places
    }
    is_latin = all(text == as_latin_1(text) for text in (*lines, *texts.values()))
    lines.append(f"config tfile_encoding = '{'isolatin1' if is_latin else 'utf8'}'")
    texts[CONFIG] = "".join(f"{line}\n" for line in ["encoding utf8"] * (not is_latin) + lines)
    return {name: text.encode("latin-1" if is_latin else "utf-8") for name, text in texts.items()}


def _with_spreads(event: Event, others: Sequence[str]) -> list[str]:
    """The carried lines, with the event's spread of a bye and its caps.

    tsh can say more of these than an event holds, so its lines stay until the director differs.
    """
    carried, changes = _config("\n".join(others).encode(), CONFIG), dict[str, object]()
    if carried.text("bye_spread") != "0" or event.bye_spread != BYE_SPREAD:
        changes["bye_spread"] = event.bye_spread
    key, old = _caps(carried)
    if (caps := event.divisions[0].spread_cap) != old:
        # Leaving a cap out would not lift it, if a realm or the other key has one.
        changes |= {it: "undef" for it in _CAPS if not caps and carried.text(it)}
        if caps:
            changes[key] = caps[0] if len(caps) == 1 and key == "spread_cap" else list(caps)
    kept = (it for it in others if not ((found := _SETTING.fullmatch(it)) and found[1] in changes))
    return [*(f"config {key} = {value}" for key, value in changes.items()), *kept]


def _caps(config: _Config) -> tuple[str, tuple[int, ...]]:
    """The key by which the standings are capped, and its cap for each round."""
    found = ((key, config.numbers(key)) for key in _CAPS)
    return next(((key, caps) for key, caps in found if any(caps)), (_CAPS[0], ()))


def _is_written(key: str, value: str) -> bool:
    """Whether Lexiko writes a setting from the event, which cannot hold a bye without spread."""
    return key in _WRITTEN and (key, value) != ("bye_spread", "0")


def _config(data: bytes, source: str) -> _Config:
    declared = _ENCODING.search(data)
    legacy = _codec(declared[1].decode("latin-1") if declared else "", source)
    text = decode_text(data, source, legacy)
    config, embedding = _Config(source), None
    for number, line in ((n, line.strip()) for n, line in filled_lines(text, source)):
        if embedding is not None:
            embedding = None if line.startswith("#end_file") else embedding
            if embedding is not None:
                embedding.append(line)
        elif found := _EMBEDDED.match(line):
            embedding = config.embedded.setdefault(found[1].lower(), [])
        elif found := _DIVISION.fullmatch(line):
            config.divisions.append((number, found[1], found[2].replace("\\", "/")))
            if len(config.divisions) > MAX_DIVISIONS:
                cause = t("an event has at most {limit} divisions")
                raise InputError(cause, source, number, limit=MAX_DIVISIONS)
        else:
            if found := _SETTING.fullmatch(line):
                key = found[1] + (f" {found[2].upper()}" if found[2] else "")
                config.values[key], config.lines[key] = _value(found[3].strip()), number
                if _is_written(found[1], config.values[key]):
                    continue
            if not _ENCODING.match(line.encode()):
                config.others.append(line)
    return config


def _value(perl: str) -> str:
    if found := _QUOTED.match(perl):
        return re.sub(r"\\(.)", r"\1", found[2])
    return perl.partition("#")[0].strip("; \t").replace("undef", "")


def _division(
    config: _Config,
    line: int,
    name: str,
    file: str,
    read: Callable[[str], bytes],
    taken: set[str],
    warnings: Warnings,
) -> Division:
    path = PurePosixPath(file)
    source = str(PurePosixPath(config.source).parent / path)
    if path.is_absolute() or ".." in path.parts or ":" in file or not file.isprintable():
        cause = t("the file {file!r} is outside the event's folder")
        raise InputError(cause, config.source, line, file=file)
    if file.lower() in config.embedded:
        text = "\n".join(config.embedded[file.lower()])
    else:
        legacy = _codec(config.text("tfile_encoding"), config.source)
        text = decode_text(read(str(path)), source, legacy)
        config.texts[file] = text
    label = tidy(config.text(f"division_label {name.upper()}")[:NAME_LENGTH]) or name.upper()
    byes_tie = config.text("all_byes_tie") not in ("", "0")
    division = parse_tsh(text, replace(warnings, source=source), label, taken, byes_tie)
    rounds = config.text("max_rounds")
    if rounds in map(str, range(max(1, len(division.rounds)), MAX_ROUNDS + 1)):
        division = replace(division, phases=parse_format(f"swiss {rounds}"))
    return replace(division, spread_cap=_caps(config)[1])


def _codec(name: str, source: str) -> str:
    """Python's name for an encoding that Perl knows."""
    name = re.sub(r"^iso-?(?=latin)", "", name.lower()).replace("windows-", "cp")
    try:
        "".encode(name or "cp1252")
        found = codecs.lookup(name or "cp1252").name
    except (LookupError, ValueError):
        cause = t("there is no encoding {encoding!r}; try utf-8 or latin-1")
        raise InputError(cause, source, encoding=name) from None
    return "cp1252" if found == "iso8859-1" else found


def _date(text: str) -> datetime.date | None:
    """The first day of a date such as 2026-03-01, 1.3.2026 or March 1-2, 2026."""
    year, day = re.search(r"\b\d{4}\b", text), re.search(r"(?<!\d)\d\d?(?!\d)", text)
    month = re.search("|".join(_MONTHS), text.lower())
    with suppress(ValueError):
        if found := re.match(r"(\d{4})-(\d\d?)-(\d\d?)", text):
            return datetime.date(*map(int, found.groups()))
        if found := re.match(r"(\d\d?)\.(\d\d?)\.(\d{4})", text):
            return datetime.date(*map(int, found.groups()[::-1]))
        if year and month and day:
            return datetime.date(int(year[0]), _MONTHS.index(month[0]) + 1, int(day[0]))
    return None


def _places(event: Event, known: _Places) -> Iterator[tuple[str, str]]:
    """Each division's name and file. Carried lines may name it, so a plain name stays."""
    taken = {part.lower().removesuffix(".t") for place in known.values() for part in place}
    own = [it.name.lower() for it in event.divisions if it.name not in known]
    are_plain = all(_PLAIN_NAME.fullmatch(name) and name not in taken for name in own)
    letters = (letter * count for count in (1, 2, 3) for letter in ascii_lowercase)
    names = (name for name in (own if are_plain else letters) if name not in taken)
    for division in event.divisions:
        yield known.get(division.name) or (name := next(names), f"{name}.t")


def _quoted(text: str) -> str:
    """In single quotes, within which Perl runs nothing."""
    return "'" + re.sub(r"(['\\])", r"\\\1", text) + "'"
