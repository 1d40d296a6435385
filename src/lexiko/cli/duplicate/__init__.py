"""``lexiko duplicate``: simultaneous play in the terminal."""
