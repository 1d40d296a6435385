import os
import zlib
from unittest.mock import Mock

import pytest

from lexiko.base import cache


def test_a_full_cache_drops_its_oldest_files_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXIKO_HOME", str(tmp_path))
    monkeypatch.setattr(cache, "MAX_CACHE_SIZE", 2500)
    folder = tmp_path / "cache"
    for age, kind in enumerate("abc"):
        cache.cached(kind, kind, lambda: bytes(1000))
        os.utime(next(folder.glob(f"*.{kind}")), (age + 1, age + 1))
        (folder / "notes.txt").write_bytes(bytes(5000))
    assert sorted(path.suffix for path in folder.iterdir()) == [".b", ".c", ".txt"]


def test_a_folder_that_cannot_be_written_only_costs_time(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("LEXIKO_HOME", str(tmp_path / "file"))
    assert cache.cached("a", "a", lambda: b"made") == b"made"


@pytest.mark.parametrize("size", ["ALWAYS_CHECKED", "CHECKED_AT_EACH_USE"])
def test_a_large_file_is_checked_again_when_it_changes_or_a_day_has_passed(
    tmp_path, monkeypatch, size
):
    monkeypatch.setenv("LEXIKO_HOME", str(tmp_path))
    monkeypatch.setattr(cache, size, 2)
    monkeypatch.setattr(cache, "time", clock := Mock(time=lambda: 0))
    monkeypatch.setattr(cache, "zlib", checksums := Mock(wraps=zlib))

    def checks(**options):
        checksums.reset_mock()
        assert cache.cached("a", "a", lambda: b"made", **options) == b"made"
        return checksums.crc32.call_count

    assert [checks(), checks(), checks(), checks(doubted=True)] == [1, 1, 0, 1]
    clock.time = lambda: cache.TRUSTED_SECONDS
    assert [checks(), checks()] == [1, 0]
    (path,) = (tmp_path / "cache").glob("*.a")
    path.write_bytes(b"w" + path.read_bytes()[1:])
    os.utime(path, (1, 1))
    assert checks() == 2


def test_the_users_of_a_file_share_its_mapping_until_it_is_replaced(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXIKO_HOME", str(tmp_path))
    _, first, second = (cache.cached("a", "a", lambda: b"old") for _ in range(3))
    assert first.obj is second.obj
    next((tmp_path / "cache").iterdir()).unlink()
    _, third = (cache.cached("a", "a", lambda: b"newer") for _ in range(2))
    assert (first, third) == (b"old", b"newer")
