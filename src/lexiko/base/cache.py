"""Blocks of bytes that take long to make, kept on disk and mapped into memory."""

import hashlib
import mmap
import os
import struct
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from weakref import WeakValueDictionary

from lexiko.base.errors import StorageError
from lexiko.base.files import MEGABYTE, replacing, write_whole
from lexiko.base.home import cache_folder

MAX_CACHE_SIZE = 2000 * MEGABYTE
ALWAYS_CHECKED = 50 * MEGABYTE
"""The checksum of a larger file would be felt in every command, so it is not always worked out."""
CHECKED_AT_EACH_USE = MEGABYTE
"""A process checks a larger file once, since a loop over positions asks for it each time."""
TRUSTED_SECONDS = 24 * 60 * 60

_NAMES = "[0-9a-f]" * 32 + ".*"
# The key's digest and a checksum come last, so that the content stays page-aligned.
_TRAILER = struct.Struct("<16sI")
_mappings: "WeakValueDictionary[tuple[Path, bytes], mmap.mmap]" = WeakValueDictionary()
"""Each mapping keeps its file open, so the many games of one program share them."""
_checked: set[tuple[Path, bytes]] = set()


def cached(kind: str, key: str, make: Callable[[], bytes], doubted: bool = False) -> memoryview:
    """What ``make`` returns, which must be the same whenever ``key`` is.

    A damaged file is made again. Two processes may do that at once, since each replaces the file
    whole. A folder that cannot be written to only costs time.

    A large file that has passed its check is trusted for the day, unless it changes in any way
    that the file system sees, or is ``doubted``.
    """
    digest = hashlib.blake2b(key.encode(errors="backslashreplace"), digest_size=16).digest()
    path = cache_folder() / f"{digest.hex()}.{kind}"
    if (content := _read(path, digest, doubted)) is not None:
        return content
    made = make()
    _make_room(len(made))
    with suppress(StorageError), replacing(path) as file:
        file.write(made)
        file.write(_TRAILER.pack(digest, zlib.crc32(made)))
    return memoryview(made)


def _make_room(needed: int) -> None:
    """Remove the files that were made longest ago. A process that has one mapped keeps it."""
    with suppress(OSError):
        files = [(path.stat(), path) for path in cache_folder().glob(_NAMES)]
        for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
            needed += status.st_size
            if needed > MAX_CACHE_SIZE:
                path.unlink()


def _read(path: Path, digest: bytes, doubted: bool) -> memoryview | None:
    try:
        with path.open("rb") as file:
            stamp = _stamp(os.fstat(file.fileno()))
            if (mapping := _mappings.get((path, stamp))) is None:
                mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
                _mappings[path, stamp] = mapping
    except (OSError, ValueError):
        return None
    mapped = memoryview(mapping)
    content, trailer = mapped[: -_TRAILER.size], mapped[-_TRAILER.size :]
    receipt = path.with_name(f"{path.name}-checked")
    with suppress(OSError):
        if not doubted and ((path, stamp) in _checked or receipt.read_bytes() == stamp):
            return content
    if trailer != _TRAILER.pack(digest, zlib.crc32(content)):
        return None
    if len(content) > CHECKED_AT_EACH_USE:
        _checked.add((path, stamp))
    if len(content) > ALWAYS_CHECKED:
        with suppress(StorageError):
            write_whole(receipt, stamp)
    return content


def _stamp(file: os.stat_result) -> bytes:
    """What changes when a file is written to, replaced or restored, and also once a day."""
    day = time.time() // TRUSTED_SECONDS
    return ascii((file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns, day)).encode()
