"""Input that the commands take from a file or, for ``-``, from standard input."""

import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TypeVar

from lexiko.base.errors import InputError, LexikoError
from lexiko.base.files import decode_text, read_bytes, too_large
from lexiko.base.messages import t
from lexiko.cli.output import complain
from lexiko.installed.game_files import MAX_SIZE, GameFile, game_files, games_in

STANDARD_INPUT = t("standard input")
MAX_LINE_SIZE = 100_000

Item = TypeVar("Item")
Result = TypeVar("Result")


def input_lines() -> Iterator[tuple[int, str]]:
    """The numbered lines of standard input, each as soon as it arrives."""
    number = 0
    while sys.stdin and (data := sys.stdin.buffer.readline(MAX_LINE_SIZE)):
        if len(data) == MAX_LINE_SIZE:
            cause = t("is longer than {limit:,} bytes")
            raise InputError(cause, STANDARD_INPUT, number + 1, limit=MAX_LINE_SIZE)
        if b"\0" in data:
            # A line of UTF-16 does not end at the byte that readline stops at.
            data += sys.stdin.buffer.read(MAX_SIZE)
        for line in decode_text(data, STANDARD_INPUT).removesuffix("\n").split("\n"):
            number += 1
            yield number, line


def read_source(argument: str) -> tuple[str, str]:
    """The name to use in messages, and the whole text."""
    from lexiko.base.file_kinds import POSITION, expecting
    from lexiko.formats.gcg.reader import decode_gcg

    source = STANDARD_INPUT if argument == "-" else argument
    data = _standard_input() if argument == "-" else read_bytes(Path(argument), MAX_SIZE)
    with expecting(POSITION, data, source):
        return source, decode_gcg(data, source)


def named_games(argument: str) -> list[GameFile]:
    """The games of a file, a folder, an archive or standard input."""
    return games_in(_standard_input(), STANDARD_INPUT) if argument == "-" else game_files(argument)


def all_game_files(
    arguments: Iterable[str],
    faults: list[LexikoError],
    find: Callable[[str], list[GameFile]] = named_games,
) -> list[GameFile]:
    """The games of several arguments. One that holds none is reported and skipped."""
    return list(chain.from_iterable(read_each(arguments, find, faults)))


def read_each(
    items: Iterable[Item], read: Callable[[Item], Result], faults: list[LexikoError]
) -> Iterator[Result]:
    """What is read from each item. One that cannot be read is reported and added to ``faults``."""
    for item in items:
        try:
            yield read(item)
        except LexikoError as error:
            complain(error.message)
            faults.append(error)


def _standard_input() -> bytes:
    data = sys.stdin.buffer.read(MAX_SIZE + 1) if sys.stdin else b""
    if len(data) > MAX_SIZE:
        raise too_large(MAX_SIZE, STANDARD_INPUT)
    return data
