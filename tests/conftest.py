import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _home(tmp_path_factory):
    """Keep every test away from the real data folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXIKO_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def reference_data():
    """The folder of other people's games and answers, which is not part of the project."""
    folder = Path(os.environ.get("LEXIKO_REFERENCE_DATA", Path(__file__).parents[2] / "shared"))
    if not folder.is_dir():
        pytest.skip("the reference data is not here")
    return folder
