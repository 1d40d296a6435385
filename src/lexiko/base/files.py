"""Reading users' files within a limit, and writing files whole or not at all."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from lexiko.base.errors import InputError, StorageError

MEGABYTE = 1_000_000


def read_bytes(path: Path, limit: int) -> bytes:
    """The content of a file of at most ``limit`` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {_reason(error)}", str(path)) from None
    if len(data) > limit:
        raise InputError(f"is larger than the limit of {limit / MEGABYTE:g} MB", str(path))
    return data


def decode_text(data: bytes, source: str | None = None, legacy: str = "cp1252") -> str:
    """Unicode in any encoding, or else the ``legacy`` code page, with every line end a newline.

    The code page is named rather than guessed, because a guess from a few short words is often
    wrong and would change them in silence.
    """
    for encoding in (json.detect_encoding(data), legacy):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"is not text in UTF-8, UTF-16 or {legacy}; save it as UTF-8", source)


def read_text(path: Path, limit: int, legacy: str = "cp1252") -> str:
    """The text of a file as people really save it."""
    return decode_text(read_bytes(path, limit), str(path), legacy)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of ``path`` only once it is complete.

    A link is followed and kept. A folder, pipe or device is refused before any work is done.
    """
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name}.{os.urandom(6).hex()}.part"
    try:
        if path.exists() and not path.is_file():
            raise StorageError(f"{path}: cannot be written: is not an ordinary file")
        # If a file is in the folder's place, opening the draft says so more clearly.
        with suppress(FileExistsError):
            target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise StorageError(f"{path}: cannot be written: {_reason(error)}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_whole(path: Path, content: bytes | str) -> None:
    """Write a file whole or not at all. Text is written as UTF-8."""
    with replacing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
