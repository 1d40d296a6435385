"""``lexiko complexity``."""
