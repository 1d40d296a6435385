from tests.store.databases import cluster, database_url, postgres_url, sqlite_url  # noqa: F401
