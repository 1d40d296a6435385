import os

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
