"""Finding the leave values that a user names."""

import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lexiko import _kernel
from lexiko.base.cache import cached
from lexiko.base.errors import InputError
from lexiko.base.files import decode_text, read_bytes
from lexiko.engine.guess import guess_leaves
from lexiko.formats.leave_table import MAX_LEAVE_FILE, LeaveTable
from lexiko.formats.names import named_file
from lexiko.rules.edition import Edition
from lexiko.words.lexicon import Lexicon

GUESS = "guess"
_TABLE_VERSION = 1


@dataclass(frozen=True, eq=False)
class Leaves:
    """What the tiles kept on the rack are worth."""

    name: str
    table: LeaveTable

    def __reduce__(self) -> tuple[type["Leaves"], tuple[str, LeaveTable]]:
        return Leaves, (self.name, self.table)

    @cached_property
    def kernel(self) -> _kernel.Leaves:
        return _kernel.Leaves(self.table.values, self.table.tile_kinds, self.table.largest)


def load_leaves(
    edition: Edition, lexicon: Lexicon, name_or_path: str | Path | None = None
) -> Leaves:
    """The leaves of a KLV2 or CSV file, or the built-in guess."""
    if name_or_path is None or name_or_path == GUESS:
        return Leaves(GUESS, guess_leaves(edition))
    path = named_file(name_or_path)
    if path is None:
        raise InputError(f"there are no leaves called {name_or_path!r}")
    return Leaves(path.name, _file_table(path, edition))


def _file_table(path: Path, edition: Edition) -> LeaveTable:
    data = read_bytes(path, MAX_LEAVE_FILE)

    def parse() -> bytes:
        from lexiko.formats.klv import parse_klv
        from lexiko.formats.leave_rows import table_of
        from lexiko.formats.leaves_csv import parse_leaves_csv

        source = str(path)
        if path.suffix.lower() in (".klv", ".klv2"):
            leaves = parse_klv(data, edition, source)
        else:
            text = decode_text(data, source, edition.alphabet.code_page)
            leaves = parse_leaves_csv(text, edition.alphabet, source)
        return bytes(table_of(leaves, edition, source).data)

    content = (path.suffix, len(data), zlib.crc32(data), zlib.adler32(data))
    tile_set = (edition.alphabet.letters, edition.counts, edition.rack_size)
    return LeaveTable(
        len(edition.counts), cached("leaves", f"{_TABLE_VERSION} {content} {tile_set}", parse)
    )
