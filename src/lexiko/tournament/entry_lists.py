"""Entry lists as people keep them: typed, pasted, or saved as CSV or xlsx."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from itertools import dropwhile, islice

from lexiko.base.errors import InputError
from lexiko.base.files import MEGABYTE, decode_text, too_large
from lexiko.tournament.files import FORMULA_START
from lexiko.tournament.model import NAME_LENGTH, Player, identity, tidy
from lexiko.tournament.phases import MAX_PLAYERS
from lexiko.tournament.titles import YEARS, is_title, may_be_title

MAX_LIST_SIZE = 2 * MEGABYTE
MAX_UNPACKED_SIZE = 20 * MEGABYTE
MAX_ROWS = 5 * MAX_PLAYERS
MAX_COLUMNS = 60
_TITLE_ROWS = 20
_SEPARATORS = "\t;,|"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"

# Headings, in lower case and with letters only.
_HEADINGS = {
    "name": "name names player players playername fullname entrant participant spieler spielerin "
    "spielerinnen spielername teilnehmer teilnehmerin",
    "given": "firstname first givenname given forename vorname",
    "surname": "lastname last surname familyname nachname familienname",
    "rating": "rating ratings rtg elo elozahl wertung wertungszahl oldrating currentrating "
    "nasparating wesparating elorating",
    "team": "team teamname mannschaft",
    "division": "division div section gruppe klasse",
    "games": "games careergames lifeg gamesplayed spiele partien",
}
_COLUMNS = {word: column for column, words in _HEADINGS.items() for word in words.split()}
_NOTHING = {
    *("", "-", "–", "—", "?", "n/a", "na", "nan", "#n/a", "none", "null"),
    *("nr", "unr", "unrated", "new", "neu"),
}
_FOOTERS = {"total", "totals", "sum", "average", "mean", "summe", "gesamt", "mittelwert"}
_EXPONENT = re.compile(r"[0-9]([.,][0-9]+)?[eE]\+?0?[0-9]")
_NUMBER = re.compile(r"([0-9]{1,3}(?:[.,' ][0-9]{3})+|[0-9]{1,9})(?:[.,]([0-9]{1,2}|[0-9]{4,}))?")
_RULE = re.compile(r"[-=_`~*]{3,}(csv|text)?")
_TYPED = re.compile(r"(.*?\S),? \(?([0-9]{3,4})\)?(?: (.+))?")

Row = tuple[int, list[str]]
Entries = dict[str, list[Player]]
"""The players of each division. Those for whom none is named are under the empty name."""


def parse_entries(
    data: bytes | str, source: str | None = None, on_doubt: Callable[[str], None] | None = None
) -> Entries:
    """The players of a list, with or without headings.

    ``on_doubt`` is told the name of a first player who may really be the list's title.
    """
    rows = _rows(data, source)
    heading = _heading(rows)
    if heading is None:
        rows = _without_title(rows, source)
    entries: Entries = {}
    lines: dict[str, int] = {}
    for line, cells in rows if heading is None else rows[heading + 1 :]:
        if heading is not None and cells == rows[heading][1]:
            continue
        try:
            values = _by_shape(cells) if heading is None else _by_heading(rows[heading][1], cells)
            if player := _player(values, alone=sum(map(bool, cells)) == 1):
                if (first := lines.setdefault(identity(player.name), line)) != line:
                    raise InputError(f"{player.name} is on line {first} too")
                entries.setdefault(values.get("division", ""), []).append(player)
            if len(lines) > MAX_PLAYERS:
                raise InputError(f"an event has at most {MAX_PLAYERS:,} players")
        except InputError as error:
            raise InputError(error.cause, source, line) from None
    if not entries:
        raise InputError("there are no players in the list", source)
    if heading is None and len(lines) > 1:
        top, *others = entries[""]
        if is_title(top, others):
            raise _title(top.name, "put another first", source, min(lines.values()))
        if on_doubt and may_be_title(top, others):
            on_doubt(top.name)
    return entries


def _rows(data: bytes | str, source: str | None) -> list[Row]:
    if len(data) > MAX_LIST_SIZE:
        raise too_large(MAX_LIST_SIZE, source)
    if isinstance(data, str):
        return _text_rows(data, source)
    if data.startswith(_OLD_EXCEL):
        raise InputError("is an old or locked Excel file; save it as .xlsx or CSV", source)
    if data.startswith(b"PK\x03\x04"):
        return _sheet_rows(data, source)
    return _text_rows(decode_text(data, source), source)


def _text_rows(text: str, source: str | None) -> list[Row]:
    text = re.sub(r"\A\ufeff?sep=.(?=\r?\n)", "", text)
    lines = list(islice(io.StringIO(text, newline=None), MAX_ROWS + 1))
    if len(lines) > MAX_ROWS:
        raise InputError(f"has more than {MAX_ROWS:,} lines", source)

    def split(separator: str, count: int | None = None) -> Iterator[Row]:
        reader = csv.reader(lines[:count], delimiter=separator, skipinitialspace=True)
        try:
            for cells in reader:
                cells = [tidy(cell) for cell in cells[:MAX_COLUMNS]]
                if any(cells) and (not cells[0].startswith("# ") or _is_heading(cells)):
                    yield reader.line_num, cells
        except csv.Error as error:
            raise InputError(f"cannot be read as CSV: {error}", source, reader.line_num) from None

    def merit(separator: str) -> tuple[int, bool]:
        # Names hold commas, so any other separator that occurs at all is the likelier one.
        rows = list(split(separator, _TITLE_ROWS))
        heading = _heading(rows)
        known = 0 if heading is None else sum(map(bool, map(_column, rows[heading][1])))
        return known, any(len(cells) > 1 for _, cells in rows)

    rows = list(split(max(_SEPARATORS, key=merit)))
    heading = _heading(rows)
    if heading is not None and len(rows[heading][1]) == 1:
        # In a list of one column, a comma is part of the name.
        return [(line, [", ".join(filter(None, cells))]) for line, cells in rows]
    return rows


def _sheet_rows(data: bytes, source: str | None) -> list[Row]:
    """The first sheet that has headings, or else the first that has anything."""
    import openpyxl

    sheets = []
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_SIZE:
                raise InputError(f"unpacks to more than {MAX_UNPACKED_SIZE // MEGABYTE} MB", source)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                cells = sheet.iter_rows(max_row=MAX_ROWS + 1, max_col=MAX_COLUMNS, values_only=True)
                texts = (["" if x is None else tidy(str(x)) for x in row] for row in cells)
                if sheet.sheet_state == "visible":
                    sheets.append([row for row in enumerate(texts, 1) if any(row[1])])
    except InputError:
        raise
    except Exception:
        # A damaged workbook fails in openpyxl with errors of many kinds.
        raise InputError("cannot be read as a workbook; save it as .xlsx or CSV", source) from None
    rows = max(sheets, key=lambda rows: (_heading(rows) is not None, bool(rows)), default=[])
    if rows and rows[-1][0] > MAX_ROWS:
        raise InputError(f"has more than {MAX_ROWS:,} lines", source)
    return rows


def _column(heading: str) -> str | None:
    text = heading[:NAME_LENGTH].lower()
    rating = "rating" if re.search(r"\b(rating|rtg|elo|wertung)\b", text) else None
    return _COLUMNS.get(re.sub(r"\(.*\)|[\W_]", "", text), rating)


def _is_heading(cells: Sequence[str]) -> bool:
    """One word such as "Last" is not enough, since it may be somebody's name."""
    columns = set(map(_column, cells[:MAX_COLUMNS])) - {None}
    return "name" in columns or (len(columns) > 1 and bool(columns & {"surname", "given"}))


def _heading(rows: Sequence[Row]) -> int | None:
    """The row of headings. Titles may stand above it, and one of them may say "Players"."""
    found = [i for i, (_, cells) in enumerate(islice(rows, _TITLE_ROWS)) if _is_heading(cells)]
    return max(found, key=lambda i: sum(map(bool, map(_column, rows[i][1]))), default=None)


def _without_title(rows: list[Row], source: str | None) -> list[Row]:
    """With no headings, a title would be entered as a player, and its year as a rating."""
    rows = list(dropwhile(lambda row: "".join(row[1]).startswith("# "), rows))
    if len(rows) < 3 or any(rows[0][1][1:]):
        return rows
    (line, (text, *_)), (second, (below, *_)) = rows[:2]
    if text.endswith(":") or _RULE.fullmatch(below):
        return rows[1:]
    stands_apart = second > line + 1 and rows[-1][0] - second == len(rows) - 2
    typed = _TYPED.fullmatch(text)
    if stands_apart and (not typed or int(typed[2]) in YEARS):
        raise _title(text, "remove the empty line below", source, line)
    return rows


def _title(text: str, if_player: str, source: str | None, line: int) -> InputError:
    remedy = f"begin it with '# ', or if it is a player {if_player}"
    return InputError(f"{text[:NAME_LENGTH]!r} looks like a title; {remedy}", source, line)


def _by_heading(headings: Sequence[str], cells: Sequence[str]) -> dict[str, str]:
    if any(cells[len(headings) :]):
        raise InputError("there are more cells than headings; put a name with a comma in quotes")
    values: dict[str, str] = {}
    for heading, cell in zip(headings, cells, strict=False):
        values.setdefault(_column(heading) or "", cell)
    given, surname, name = (values.get(column, "") for column in ("given", "surname", "name"))
    # Beside a column of given names, "Name" means the surname.
    if not name or (given and not surname and given not in name.replace(",", " ").split()):
        name = f"{given} {surname or name}".strip()
    return values | {"name": name}


def _by_shape(cells: Sequence[str]) -> dict[str, str]:
    """Without headings: perhaps a running number, the name, then a rating and a team."""
    if any(_COLUMNS.get(cell.lower()) == "rating" for cell in cells):
        raise InputError("the column of the players needs the heading Name")
    cells = list(dropwhile(lambda cell: not cell, cells))
    if len(cells) > 1 and re.fullmatch(r"[0-9]+\.?", cells[0]):
        cells = cells[1:]
    cells[0] = re.sub(r"^(?:[0-9]+[.)]|[-*•]) ", "", cells[0])
    for at, cell in enumerate(cells[1:], 1):
        if re.fullmatch(r"[-+]?[0-9][0-9.,' ]*", cell) or cell.lower() in _NOTHING:
            return {
                "name": ", ".join(cells[:at]),
                "rating": cell,
                "team": "".join(cells[at + 1 : at + 2]),
            }
    text = ", ".join(cells)
    if typed := _TYPED.fullmatch(text):
        return {"name": typed[1], "rating": typed[2], "team": typed[3] or ""}
    return {"name": text}


def _player(values: dict[str, str], alone: bool) -> Player | None:
    name, team = (_plain(values.get(column, "")) for column in ("name", "team"))
    if name.lower().rstrip(":") in _FOOTERS or _RULE.fullmatch(name):
        return None
    if not name:
        if values.get("rating") and not alone:
            raise InputError("this row has no name")
        return None
    rating, games = (_number(values.get(column, ""), column) for column in ("rating", "games"))
    return Player(name, rating or 0, "" if team.lower() in ("-", "n/a") else team, games)


def _plain(text: str) -> str:
    """Without the mark that keeps a spreadsheet from taking text for a formula."""
    return text[1:] if len(text) > 1 and text[0] == "'" and text[1] in FORMULA_START else text


def _number(text: str, column: str) -> int | None:
    """Neither a rating nor a count has three decimals, so 1.700 and 1,700 are both 1700."""
    if text.lower() in _NOTHING:
        return None
    text = unicodedata.normalize("NFKC", text)
    if _EXPONENT.fullmatch(text):
        return round(float(text.replace(",", ".")))
    found = _NUMBER.fullmatch(text.lstrip("'+").replace("’", "'"))
    if not found:
        raise InputError(f"{text[:20]!r} under {column} is not a number")
    return int(re.sub(r"\D", "", found[1])) + ((found[2] or "0")[0] >= "5")
