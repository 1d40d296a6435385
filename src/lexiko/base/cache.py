"""Blocks of bytes that take long to make, kept on disk and mapped into memory."""

import hashlib
import mmap
import struct
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lexiko.base.errors import StorageError
from lexiko.base.files import MEGABYTE, replacing
from lexiko.base.home import cache_folder

MAX_CACHE_SIZE = 2000 * MEGABYTE

_NAMES = "[0-9a-f]" * 32 + ".*"
# It follows the content, which so stays aligned to a page: the key's digest and a checksum.
_TRAILER = struct.Struct("<16sI")


def cached(kind: str, key: str, make: Callable[[], bytes]) -> memoryview:
    """What ``make`` returns, which must be the same whenever ``key`` is.

    A damaged file is made again. Two processes may do that at once, since each replaces the file
    whole. A folder that cannot be written to only costs time.
    """
    digest = hashlib.blake2b(key.encode(errors="backslashreplace"), digest_size=16).digest()
    path = cache_folder() / f"{digest.hex()}.{kind}"
    if (content := _read(path, digest)) is not None:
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


def _read(path: Path, digest: bytes) -> memoryview | None:
    try:
        with path.open("rb") as file:
            mapped = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except (OSError, ValueError):
        return None
    content, trailer = mapped[: -_TRAILER.size], mapped[-_TRAILER.size :]
    return content if trailer == _TRAILER.pack(digest, zlib.crc32(content)) else None
