"""Boards as plain grids of text, and telling those and pictures from other files."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from lexiko.base.errors import InputError, NotationError
from lexiko.base.messages import t
from lexiko.formats.editions import edition_ids, load_edition
from lexiko.lexicon.alphabet import Alphabet
from lexiko.render.text import PLAIN_MARKS
from lexiko.rules.board import Board
from lexiko.rules.edition import Edition
from lexiko.rules.squares import parse_coordinate
from lexiko.scan.model.reading import BARE, Reading

NOT_A_CORRECTION = t("{text!r} is not one tile on a square of the board, as in H8=E")
NOT_CORNERS = t("the corners are four pairs of x and y")

_PICTURE_NAME = re.compile(r"\.(jpe?g|png|webp|hei[cf])$", re.IGNORECASE)
_PICTURE_START = re.compile(rb"\xff\xd8\xff|\x89PNG|RIFF....WEBP|....ftyp", re.DOTALL)
_EMPTY_MARKS = re.compile(f"[{re.escape(''.join(PLAIN_MARKS.values()))}*_]|(?<![Ll])·|·(?![Ll])")
_ROW_NUMBER = re.compile(r"^\s*\d+[\s|]*")
_MIN_ROWS = 8
MAX_GRID_LINES = 100
_LONGEST_GRID = 10_000
_FULL_ROW = 15
_LONGEST_TILE = len("[L·L]")


def has_picture_name(name: str) -> bool:
    return bool(_PICTURE_NAME.search(name))


def is_picture(argument: str) -> bool:
    """Whether this names a picture, by its ending or by its first bytes."""
    if has_picture_name(argument):
        return True
    # A pipe can be read only once. Unlike Path.is_file, this takes a name of any length.
    if not (os.path.isfile(argument) and os.access(argument, os.R_OK)):  # noqa: PTH113
        return False
    with Path(argument).open("rb") as file:
        return bool(_PICTURE_START.match(file.read(16)))


def pictures_in_folder(folder: Path) -> list[Path]:
    """The pictures in a folder, by their names. What is no folder has none."""
    if not os.path.isdir(folder):  # noqa: PTH112 (Path's own fails on a name that is too long)
        return []
    return [path for path in folder.glob("[!.]*") if has_picture_name(path.name)]


def is_grid(text: str) -> bool:
    """Whether this is a board with a line for each row."""
    lines = text[:_LONGEST_GRID].split("\n")
    return sum(is_row(line) and "." in "".join(_parts(line)) for line in lines) >= _MIN_ROWS


def other_sizes(edition: Edition) -> list[Edition]:
    """The bundled edition of the same language on the other board, if there is one."""
    ids = {edition.id.removesuffix("-super"), f"{edition.id}-super"} - {edition.id}
    return [load_edition(it) for it in ids if it in edition_ids()]


def grid_rows(text: str) -> list[tuple[int, str]]:
    """The numbered lines of a grid's rows. Titles, comments and column letters are left out."""
    lines = enumerate(text.split("\n"), 1)
    return [(number, line) for number, line in lines if is_row(line)]


def read_grid(rows: list[tuple[int, str]], edition: Edition, source: str | None) -> Reading:
    """The board in numbered rows: ``.`` is empty, lower case a blank, ``?`` a blank not named."""
    size, squares = edition.layout.size, b""
    if len(rows) != size:
        cause = t("the board has {count} rows, but in {edition} it has {size}")
        raise InputError(cause, source, count=len(rows), edition=edition.id, size=size)
    for number, (line, row) in enumerate(rows, 1):
        try:
            tiles = b"".join(_parse_tiles(part, edition.alphabet) for part in _parts(row))
        except NotationError as error:
            raise InputError(error.cause, source, line) from None
        if len(tiles) != size:
            cause = t("row {number} ({row}) has {count} squares, not {size}")
            params = {"number": number, "row": row.strip(), "count": len(tiles), "size": size}
            raise InputError(cause.format(**params), source, line)
        squares += tiles
    return Reading(edition, Board(size, squares))


def write_grid(reading: Reading) -> list[str]:
    """The rows that ``read_grid`` reads."""
    size, squares = reading.board.size, reading.board.squares
    rows = (squares[start : start + size] for start in range(0, len(squares), size))
    written = reading.edition.alphabet.format_tiles
    return ["?".join(map(written, row.split(bytes([BARE])))) for row in rows]


def corrected(reading: Reading, tiles: Mapping[str, str]) -> Reading:
    """The reading with other tiles on some squares, which are then sure."""
    size, squares, changed = reading.board.size, bytearray(reading.board.squares), set()
    for name, text in tiles.items():
        row, column, _ = parse_coordinate(name.strip())
        tile = _parse_tiles(text.strip() or ".", reading.edition.alphabet)
        if not (0 <= row < size and 0 <= column < size) or len(tile) != 1:
            raise InputError(NOT_A_CORRECTION, text=f"{name}={text}")
        squares[row * size + column] = tile[0]
        changed.add(row * size + column)
    return replace(reading, board=Board(size, bytes(squares)), unsure=reading.unsure - changed)


def parse_corners(text: str) -> list[tuple[float, float]]:
    """The four points in text such as ``10,20 900,25 910,890 5,900``."""
    numbers = [float(it) for it in re.findall(r"-?[0-9]+(?:\.[0-9]+)?", text)]
    if len(numbers) != 8:
        raise InputError(NOT_CORNERS)
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _parts(line: str) -> list[str]:
    """A row's squares, singly or in runs, without its number or what stands between them."""
    return re.findall(r"[^\s|,;]+", _EMPTY_MARKS.sub(".", _ROW_NUMBER.sub("", line)))


def is_row(line: str) -> bool:
    """Whether this is a row: its squares stand together or singly, unlike words."""
    parts = _parts(line)
    squares = "".join(parts)
    if len(parts) > 1 and not all(len(part) <= _LONGEST_TILE for part in parts):
        return False
    is_heading = "#" in squares or "/" in squares or "ABCDEFGH" in squares.upper()
    is_long = len(parts) >= _FULL_ROW or (len(parts) == 1 and len(squares) >= _FULL_ROW)
    return not is_heading and (is_long or ".." in squares)


def _parse_tiles(text: str, alphabet: Alphabet) -> bytes:
    has_case = alphabet.letters[0] != alphabet.letters[0].lower()
    # In a script without lower case, a blank is written with ? before its letter.
    runs = text.split("?") if has_case else [text]
    return bytes([BARE]).join(map(alphabet.parse_tiles, runs))
