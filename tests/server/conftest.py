import pytest

from lexiko.services import limits
from tests.server.harness import serving
from tests.store.databases import cluster, database_url, postgres_url, sqlite_url  # noqa: F401


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(f"sqlite:///{tmp_path_factory.mktemp('site') / 'games.sqlite3'}") as site:
        yield site


@pytest.fixture
def stored_site(database_url):  # noqa: F811
    """A server of its own, on each kind of database in turn."""
    with serving(database_url) as site:
        yield site


@pytest.fixture(autouse=True)
def _in_a_hurry(monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_VISITOR", limits.Rate(10_000, 10_000))
    monkeypatch.setattr(limits, "REVIEW_SECONDS_A_TURN", 0.02)


@pytest.fixture
def a(site):
    return site.visitor()


@pytest.fixture
def b(site):
    return site.visitor()


@pytest.fixture
def c(site):
    return site.visitor()
