"""Leave values as CSV: a leave and its value in points on each row."""

import re

import numpy as np

from lexiko.base.errors import InputError, NotationError
from lexiko.formats.leave_rows import LeaveList
from lexiko.formats.leave_table import MAX_LEAVE_VALUE
from lexiko.rules.edition import MAX_RACK_SIZE
from lexiko.words.alphabet import Alphabet
from lexiko.words.kwg import PADDING

_NUMBER = r"[-+\u2212]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
# A leave holds no separator, so the first one ends it, and a later comma is a decimal comma.
_ROW = re.compile(
    r'[\s,;|]*?"?\s*(?P<leave>[^\s,;|"]*)\s*"?[\s,;|]+'
    rf'"?\s*(?P<value>{_NUMBER})\s*"?[\s,;|"]*'
)
_MAX_ROW_LENGTH = 200
_MAX_TITLE_ROWS = 5
_HEADERS = ("leave", "leaves", "rack", "tiles")


def parse_leaves_csv(text: str, alphabet: Alphabet, source: str) -> LeaveList:
    """The leaves of a CSV file. Empty rows, comments, and a title or header on top are skipped."""
    values: dict[bytes, float] = {}
    titles = 0
    for number, row in enumerate(text.split("\n"), 1):
        if not row.strip(' \t\xa0,;|"') or row.startswith("#"):
            continue
        fields = _ROW.fullmatch(row) if len(row) <= _MAX_ROW_LENGTH else None
        if fields is None and not values and titles < _MAX_TITLE_ROWS and _is_title(row):
            titles += 1
            continue
        try:
            leave, value = _leave_and_value(fields, alphabet)
        except InputError as error:
            raise InputError(error.cause, source, number) from None
        if leave in values:
            raise InputError(f"the leave {alphabet.format_rack(leave)} is repeated", source, number)
        values[leave] = value
    if not values:
        raise InputError("holds no leave values; a row looks like ?AB,12.5", source)
    width = max(1, *map(len, values))
    tiles = b"".join(leave.ljust(width, bytes([PADDING])) for leave in values)
    rows = np.frombuffer(tiles, np.uint8).reshape(-1, width)
    return LeaveList(rows, np.fromiter(values.values(), np.float64))


def write_leaves_csv(leaves: LeaveList, alphabet: Alphabet) -> str:
    """The leaves as CSV with no header, which other programs expect."""
    faces = {tile: alphabet.format_rack(bytes([tile])) for tile in range(len(alphabet) + 1)}
    rows = np.pad(leaves.rows, ((0, 0), (0, 1)), constant_values=PADDING - 1)
    text = rows.tobytes().decode("latin-1").translate({**faces, PADDING: "", PADDING - 1: "\n"})
    pairs = zip(text.splitlines(), leaves.values.tolist(), strict=True)
    return "".join(f"{leave},{value:.3f}\n" for leave, value in pairs)


def _is_title(row: str) -> bool:
    """Whether a row is words, rather than a faulty row with a leave in capitals or a number."""
    first, *rest = re.split(r"[,;|\t]", row.replace('"', "").strip())
    is_leave = "?" in first or (first.isupper() and first.isalpha() and any(rest))
    return first.lower() in _HEADERS or not (is_leave or re.fullmatch(_NUMBER, first))


def _leave_and_value(fields: re.Match[str] | None, alphabet: Alphabet) -> tuple[bytes, float]:
    if fields is None:
        raise NotationError("expected a leave and a number, as in ?AB,12.5")
    leave = alphabet.parse_rack(fields["leave"])
    value = float(fields["value"].replace(",", ".").replace("\u2212", "-"))
    if len(leave) > MAX_RACK_SIZE:
        raise NotationError(f"a leave has at most {MAX_RACK_SIZE} tiles")
    if abs(value) > MAX_LEAVE_VALUE:
        raise NotationError(f"a value lies between -{MAX_LEAVE_VALUE} and {MAX_LEAVE_VALUE}")
    return leave, value
