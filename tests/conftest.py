import gc
import os
import signal
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings

from lexiko.base.jobs import core_count
from lexiko.installed.lists import bundled_names
from lexiko.lexicon.earlier import EARLIER

pytest_plugins = ["tests.base.databases", "tests.cli.fixtures", "tests.server.fixtures"]

os.environ["LANGUAGE"] = "en"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# With every library in one process, Python's default would spend a fifth of the time collecting.
gc.set_threshold(100_000)
# Under nohup or in the background these are ignored, and children that tests stop would inherit it.
for stop in signal.Signals:
    if stop.name in ("SIGHUP", "SIGINT") and signal.getsignal(stop) is signal.SIG_IGN:
        signal.signal(stop, lambda *_: None)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a server, a browser or a clock."""
    return core_count() + 1


@pytest.fixture(scope="session")
def new_home(tmp_path_factory):
    """Makes empty data folders. They share one cache, since a word index takes seconds to build."""
    base = tmp_path_factory.getbasetemp()
    cache = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"
    cache.mkdir(exist_ok=True)

    def make(folder):
        folder.mkdir(exist_ok=True)
        # Windows lets few users make links. Without one, the tests only take longer.
        with suppress(OSError):
            (folder / "cache").symlink_to(cache, target_is_directory=True)
        return folder

    return make


@pytest.fixture(scope="session", autouse=True)
def _home(tmp_path_factory, new_home):
    """Keep every test away from the real data folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXIKO_HOME", str(new_home(tmp_path_factory.mktemp("home"))))
        yield


@pytest.fixture(autouse=True)
def _same_luck(request):
    """A game that is given no seed gets the same one in every run."""
    seeds = Random(request.node.name)
    with pytest.MonkeyPatch.context() as patch:
        for module in ("lexiko.rules.actions", "lexiko.variants.seeded"):
            patch.setattr(f"{module}.random_seed", lambda: seeds.getrandbits(63))
        yield


@pytest.fixture(scope="session", autouse=True)
def further_lists():
    """Hide the bundled lists beyond the first four languages, which take long to index."""
    lists = bundled_names()
    further = [name for name in lists if name.partition("-")[0] not in EARLIER.values()]
    return {name: lists.pop(name) for name in further}


@pytest.fixture
def all_lists(further_lists, monkeypatch):
    """Every bundled list, for a test that indexes none of the large ones."""
    for name, description in further_lists.items():
        monkeypatch.setitem(bundled_names(), name, description)


@pytest.fixture
def own_home(tmp_path, monkeypatch, new_home):
    """A data folder for this test alone."""
    home = new_home(tmp_path / "home")
    monkeypatch.setenv("LEXIKO_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def reference_data():
    """The folder of other people's games and answers, which is not part of the project."""
    folder = Path(os.environ.get("LEXIKO_REFERENCE_DATA", Path(__file__).parents[2] / "shared"))
    if not folder.is_dir():
        pytest.skip("the reference data is not here")
    return folder
