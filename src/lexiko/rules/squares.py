"""The names of squares: columns by letter, rows by number."""

from string import ascii_uppercase

from lexiko.rules.move import Play


def column_name(column: int) -> str:
    """The letter of a column that counts from 0."""
    return ascii_uppercase[column] if 0 <= column < len(ascii_uppercase) else "?"


def square_name(row: int, column: int) -> str:
    """A square as players name it, such as ``H8``."""
    return f"{column_name(column)}{row + 1}"


def coordinate(play: Play) -> str:
    """Where a play starts: ``8G`` if it runs across, ``G8`` if it runs down."""
    if play.across:
        return f"{play.row + 1}{column_name(play.column)}"
    return square_name(play.row, play.column)
