"""Entry lists as people keep them: typed, pasted, or saved as CSV or xlsx."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import dropwhile

from lexiko.base.errors import InputError
from lexiko.base.files import MEGABYTE, decode_text, too_large
from lexiko.base.messages import joined, t
from lexiko.base.tables import FORMULA_START, TOTALS, Row, find_heading, read_table
from lexiko.tournament.files.workbooks import UNCALCULATED, Sheet, read_sheets
from lexiko.tournament.model.event import Player
from lexiko.tournament.model.names import NAME_LENGTH, identity, tidy
from lexiko.tournament.model.phases import MAX_PLAYERS

MAX_LIST_SIZE = 2 * MEGABYTE
MAX_ROWS = 5 * MAX_PLAYERS
MAX_COLUMNS = 60
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"

# Headings, in lower case and with letters only.
_HEADINGS = {
    "name": "name names player players playername fullname entrant participant spieler spielerin "
    "spielerinnen spielername teilnehmer teilnehmerin nom noms joueur joueurs joueuse nomprénom "
    "nometprénom nombre nombres jugador jugadora jugadores nombreyapellidos",
    "given": "firstname first givenname given forename vorname prénom prenom",
    "surname": "lastname last surname familyname nachname familienname nomdefamille apellido "
    "apellidos",
    "rating": "rating ratings rtg elo elozahl wertung wertungszahl oldrating currentrating "
    "nasparating wesparating elorating cote",
    "team": "team teamname mannschaft équipe equipe equipo",
    "division": "division div section gruppe klasse división",
    "games": "games careergames lifeg gamesplayed spiele partien parties partidas",
}
_COLUMNS = {word: column for column, words in _HEADINGS.items() for word in words.split()}
_NO_NUMBER = {
    *("", "-", "–", "—", "?", "n/a", "na", "nan", "#n/a", "none", "null"),
    *("nr", "unr", "unrated", "new", "neu", "nc", "nouveau", "nuevo"),
}
_EXPONENT = re.compile(r"[0-9]([.,][0-9]+)?[eE]\+?0?[0-9]")
_NUMBER = re.compile(r"([0-9]{1,3}(?:[.,' ][0-9]{3})+|[0-9]{1,9})(?:[.,]([0-9]{1,2}|[0-9]{4,}))?")
_UNDERLINE = re.compile(r"[-=_`~*]{3,}(csv|text)?")
_YEAR = re.compile(r"\b20[1-3][0-9]\b")
# A provisional rating has a mark after it.
_TYPED = re.compile(
    r"(.*?\S)(?:[,:]| [-–—])? [(\[]?([0-9]{3,4}|[12][.'][0-9]{3})[*?p]?[)\]]?"
    r"(?:(?:,| [-–—])? (.+))?"
)
_NUMBER_FIRST = re.compile(r"([0-9]{3,4}) \D+")
_SUFFIX = re.compile(r"[JS]n?r\.?|[IVX]+", re.I)
_SECTION = re.compile(
    r"(?i:divisi[oó]n|div\.|section|sección|gruppe|groupe?|grupo|klasse) "
    r"([A-Z]|[IVX]+|[0-9]{1,2}) ?:?"
)
_TYPED_UNRATED = re.compile(
    r"(.*?\S),? \(?(0|unrated|unr|n/a|nr(?! [0-9])|[-–—]$)\)?(?: (.+))?", re.I
)

Entries = dict[str, list[Player]]
"""The players of each division. Those for whom none is named are under the empty name."""


class Omission(StrEnum):
    """Why a part of a list is not entered."""

    HIDDEN_ROW = "hidden_row"
    HIDDEN_SHEET = "hidden_sheet"
    NO_HEADINGS = "no_headings"
    EXTRA_CELLS = "extra_cells"
    TOTAL = "total"


LeftOut = dict[Omission, list[str]]
"""The rows, sheets and cells of a list that were not entered."""


@dataclass(frozen=True)
class ParsedEntries:
    """An entry list as it was read, with all that its user should check."""

    divisions: Entries
    left_out: LeftOut
    possible_title: str | None
    """The name of the first player, if that may really be the list's title."""


def parse_entries(data: bytes | str, source: str | None = None) -> ParsedEntries:
    """The players of a list, with or without headings. Of several sheets, each is a division."""
    left_out: LeftOut = {}
    sheets = _lists_among(_sheets(data, source), source, left_out)
    entries: Entries = {}
    places: dict[str, tuple[str, int]] = {}
    for sheet in sheets:
        title = sheet.title if len(sheets) > 1 else ""
        parts = filter(None, (source, title and t("sheet {title}", title=title)))
        where = joined(", ", parts) or None
        for line, division, player in _players(sheet, where, left_out):
            other, first = places.setdefault(identity(player.name), (title, line))
            if other != title:
                cause = t("{name} is on line {first} of sheet {other} too")
                raise InputError(cause, where, line, name=player.name, first=first, other=other)
            if first != line:
                cause = t("{name} is on line {first} too")
                raise InputError(cause, where, line, name=player.name, first=first)
            if len(places) > MAX_PLAYERS:
                cause = t("an event has at most {limit:,} players")
                raise InputError(cause, where, line, limit=MAX_PLAYERS)
            entries.setdefault(division or title, []).append(player)
    if not entries:
        if Omission.HIDDEN_ROW in left_out or Omission.HIDDEN_SHEET in left_out:
            raise InputError("there are no players in the list but hidden ones", source)
        raise InputError("there are no players in the list", source)
    is_doubtful = "" in entries and not _heading(sheets[0]) and _may_be_title(*entries[""])
    return ParsedEntries(entries, left_out, entries[""][0].name if is_doubtful else None)


def _sheets(data: bytes | str, source: str | None) -> list[Sheet]:
    if len(data) > MAX_LIST_SIZE:
        raise too_large(MAX_LIST_SIZE, source)
    if isinstance(data, str):
        return [_text_sheet(data, source)]
    if data.startswith(_OLD_EXCEL):
        raise InputError("is an old or locked Excel file; save it as .xlsx or CSV", source)
    if not data.startswith(b"PK\x03\x04"):
        return [_text_sheet(decode_text(data, source), source)]
    return read_sheets(data, source, MAX_ROWS + 1, MAX_COLUMNS)


def _lists_among(sheets: list[Sheet], source: str | None, left_out: LeftOut) -> list[Sheet]:
    """The only visible sheet, or of several those that have headings."""
    shown = [sheet for sheet in sheets if not sheet.is_hidden]
    lists = [sheet for sheet in shown if len(shown) == 1 or _heading(sheet)]
    if shown and not lists:
        titles = ", ".join(sheet.title for sheet in shown)
        remedy = t("put the heading Name above the players on each sheet that is to be entered")
        raise InputError("has the sheets {titles}; {remedy}", source, titles=titles, remedy=remedy)
    for sheet in sheets:
        if sheet not in lists:
            why = Omission.HIDDEN_SHEET if sheet.is_hidden else Omission.NO_HEADINGS
            left_out.setdefault(why, []).append(sheet.title)
        elif sheet.rows and sheet.rows[-1][0] > MAX_ROWS:
            raise InputError("has more than {limit:,} lines", source, limit=MAX_ROWS)
    return lists


def _players(
    sheet: Sheet, source: str | None, left_out: LeftOut
) -> Iterator[tuple[int, str, Player]]:
    """The line, the division and the player of each row that holds one."""
    heading = _heading(sheet)
    if heading is None:
        heads, rows = None, _without_title(sheet.rows, source)
        _refuse_numbers_first(rows, source)
    else:
        (line, heads), *rows = sheet.rows[sheet.rows.index(heading) :]
        names = [cell.lower() for cell in heads if _column(cell) in ("name", "surname")]
        if len(names) > len(set(names)):
            raise InputError("two lists stand side by side; put one below the other", source, line)
    sections = {line: name for line, cells in sheet.rows if (name := _section(cells))}
    if heading and max(sections, default=0) < heading[0]:
        # Such a line is only a title if none follows the headings.
        sections = {}
    section = next((sections[at] for at in reversed(sections) if rows and at < rows[0][0]), "")
    for line, cells in rows:
        section = sections.get(line, section)
        if cells == heads or line in sections:
            continue
        if line in sheet.hidden_rows:
            text = " ".join(cell for cell in cells if cell not in ("", UNCALCULATED))
            left_out.setdefault(Omission.HIDDEN_ROW, []).append(text[:NAME_LENGTH])
            continue
        try:
            values = _by_heading(heads, cells) if heads else _by_position(cells, sheet, left_out)
            if values["name"].lower().rstrip(":") in TOTALS:
                left_out.setdefault(Omission.TOTAL, []).append(values["name"])
            elif player := _player(values, alone=sum(map(bool, cells)) == 1):
                yield line, values.get("division") or section, player
        except InputError as error:
            raise InputError(error.cause, source, line) from None


def _text_sheet(text: str, source: str | None) -> Sheet:
    text = re.sub(r"\r\n?", "\n", text)
    if text.count("\n", 0, -1) >= MAX_ROWS:
        raise InputError("has more than {limit:,} lines", source, limit=MAX_ROWS)
    table = read_table(text, source, _heading_score)
    rows: list[Row] = []
    if table.heading:
        above = (it.split(table.delimiter) for it in text.split("\n")[: table.heading[0] - 1])
        rows = [row for row in enumerate(map(_tidied, above), 1) if _section(row[1])]
        rows.append((table.heading[0], _tidied(table.heading[1])))
    for line, written in table.rows:
        cells = _tidied(written)
        if table.heading and len(table.heading[1]) == 1:
            # In a list of one column, a comma is part of the name.
            cells = [", ".join(filter(None, cells))]
        if any(cells) and not cells[0].startswith("# "):
            rows.append((line, cells))
    return Sheet("", rows, has_commas=table.delimiter == ",")


def _tidied(cells: list[str]) -> list[str]:
    return [tidy(cell) for cell in cells[:MAX_COLUMNS]]


def _column(heading: str) -> str | None:
    text = tidy(heading)[:NAME_LENGTH].lower()
    rating = "rating" if re.search(r"\b(rating|rtg|elo|wertung)\b", text) else None
    return _COLUMNS.get(re.sub(r"\(.*\)|[\W_]", "", text), rating)


def _heading_score(cells: Sequence[str]) -> int:
    """The number of known headings. "Last" alone does not count, since it may be a name."""
    columns = set(map(_column, cells[:MAX_COLUMNS])) - {None}
    has_names = "name" in columns or (len(columns) > 1 and columns & {"surname", "given"})
    return len(columns) if has_names else 0


def _heading(sheet: Sheet) -> Row | None:
    return find_heading(sheet.rows, _heading_score)


def _without_title(rows: list[Row], source: str | None) -> list[Row]:
    """The rows of a list without headings, less a title that is marked as one."""
    rows = list(dropwhile(lambda row: "".join(row[1]).startswith("# "), rows))
    if len(rows) < 3 or any(rows[0][1][1:]) or _section(rows[0][1]):
        return rows
    (line, (text, *_)), (second, (below, *_)) = rows[:2]
    if text.endswith(":") or _UNDERLINE.fullmatch(below):
        return rows[1:]
    stands_apart = second > line + 1 and rows[-1][0] - second == len(rows) - 2
    typed = _TYPED.fullmatch(text)
    if stands_apart and (not typed or _YEAR.fullmatch(typed[2])):
        cause = t(
            "{text!r} looks like a title; begin it with '# ', or if it is a player remove the "
            "empty line below"
        )
        raise InputError(cause, source, line, text=text[:NAME_LENGTH])
    return rows


def _section(cells: Sequence[str]) -> str | None:
    """The division that a line such as ``Division B`` begins."""
    found = _SECTION.fullmatch(" ".join(filter(None, cells)))
    return found[1] if found else None


def _refuse_numbers_first(rows: list[Row], source: str | None) -> None:
    """Numbers before the names that are too large to count the rows may be the only ratings."""
    found = ((line, _NUMBER_FIRST.fullmatch(" ".join(filter(None, row)))) for line, row in rows)
    numbers = [(line, it[1]) for line, it in found if it and int(it[1]) > len(rows)]
    if len(numbers) > len(rows) / 2:
        cause = t("{number} may be a rating; write it after the name, or put headings above")
        raise InputError(cause, source, numbers[0][0], number=numbers[0][1])


def _may_be_title(first: Player, *others: Player) -> bool:
    """Whether the first entry has a year, or lacks the rating that most of the others have."""
    most_are_rated = 2 * sum(bool(player.rating) for player in others) > len(others)
    has_year = bool(others and _YEAR.search(f"{first.name} {first.rating}"))
    return has_year or (most_are_rated and not first.rating)


def _by_heading(headings: Sequence[str], cells: Sequence[str]) -> dict[str, str]:
    if any(cells[len(headings) :]):
        raise InputError("there are more cells than headings; put a name with a comma in quotes")
    values: dict[str, str] = {}
    for heading, cell in zip(headings, cells, strict=False):
        values.setdefault(_column(heading) or "", cell)
    _require_results(cell for column, cell in values.items() if column)
    given, surname, name = (values.get(column, "") for column in ("given", "surname", "name"))
    words = set(name.replace(",", " ").split())
    # Beside a column for one part of the name, "Name" is the other part, unless it holds both.
    if not name or (not (given and surname) and not words.issuperset((given + surname).split())):
        name = f"{given or name} {surname or (given and name)}".strip()
    return values | {"name": name}


def _by_position(cells: Sequence[str], sheet: Sheet, left_out: LeftOut) -> dict[str, str]:
    """Without headings: perhaps a running number, the name, then a rating and a team."""
    if any(_COLUMNS.get(cell.lower()) == "rating" for cell in cells):
        raise InputError("the column of the players needs the heading Name")
    _require_results(cells)
    filled = [at for at, cell in enumerate(cells) if cell]
    cells = list(cells[filled[0] : filled[-1] + 1])
    if len(cells) > 1 and re.fullmatch(r"[0-9]+\.?", cells[0]):
        cells = cells[1:]
    cells[0] = re.sub(r"^(?:[0-9]+[.)]|[-*•]) ", "", cells[0])
    at = next((at for at, cell in enumerate(cells) if at and _is_rating(cell)), len(cells))
    names, rest = cells[:at], cells[at:]
    if sheet.has_commas:
        if _are_several(names):
            raise InputError("this may be several players; write one a line, or put headings above")
        names = [", ".join(names)]
    if len(names) > (1 if rest else 2):
        remedy = t("put headings above the columns, such as Name, Rating and Team")
        cause = t("{name!r} may be a team or part of a name; {remedy}")
        raise InputError(cause, name=names[1][:NAME_LENGTH], remedy=remedy)
    if extra := [cell[:NAME_LENGTH] for cell in rest[2:] if cell]:
        left_out.setdefault(Omission.EXTRA_CELLS, []).extend(extra)
    if rest:
        return {"name": names[0], "rating": rest[0], "team": "".join(rest[1:2])}
    values = _typed(names[0], sheet)
    return values | {"team": " ".join([values.get("team", ""), *names[1:]]).strip()}


def _are_several(parts: Sequence[str]) -> bool:
    """Whether the parts between commas are more than a surname and a given name."""
    rated = [at for at, part in enumerate(parts) if _TYPED.fullmatch(part)]
    names = parts[: rated[0] + 1] if rated else parts
    return len(rated) > 1 or sum(not _SUFFIX.fullmatch(name) for name in names) > 2


def _is_rating(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[0-9][0-9.,' ]*", cell)) or cell.lower() in _NO_NUMBER


def _typed(text: str, sheet: Sheet) -> dict[str, str]:
    """A name, then perhaps a rating and a team, with only spaces between them."""
    typed = _TYPED.fullmatch(text) or _TYPED_UNRATED.fullmatch(text)
    # Beside "Player 1", the 0 of "Player 0" is part of the name.
    if not typed or (typed[2] == "0" and f"{typed[1]} 1" in sheet.texts):
        return {"name": text}
    return {"name": typed[1], "rating": typed[2], "team": typed[3] or ""}


def _require_results(cells: Iterable[str]) -> None:
    if UNCALCULATED in cells:
        remedy = t("open the workbook in a spreadsheet program and save it again")
        raise InputError("a formula has no saved result; {remedy}", remedy=remedy)


def _player(values: dict[str, str], alone: bool) -> Player | None:
    name, team = (_unescaped(values.get(column, "")) for column in ("name", "team"))
    if _UNDERLINE.fullmatch(name):
        return None
    if not name:
        if values.get("rating") and not alone:
            raise InputError("this row has no name")
        return None
    rating, games = (_number(values.get(column, ""), column) for column in ("rating", "games"))
    return Player(name, rating or 0, "" if team.lower() in ("-", "n/a") else team, games)


def _unescaped(text: str) -> str:
    """A cell without the apostrophe that keeps a spreadsheet from taking it for a formula."""
    return text[1:] if len(text) > 1 and text[0] == "'" and text[1] in FORMULA_START else text


def _number(text: str, column: str) -> int | None:
    """A whole number. No rating has three decimals, so 1.700 and 1,700 are both 1700."""
    if text.lower() in _NO_NUMBER:
        return None
    text = unicodedata.normalize("NFKC", text)
    if _EXPONENT.fullmatch(text):
        return round(float(text.replace(",", ".")))
    found = _NUMBER.fullmatch(text.lstrip("'+").replace("’", "'"))
    if not found:
        raise InputError("{text!r} under {column} is not a number", text=text[:20], column=column)
    return int(re.sub(r"\D", "", found[1])) + ((found[2] or "0")[0] >= "5")
