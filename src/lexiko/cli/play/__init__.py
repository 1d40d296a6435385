"""``lexiko play``: a game in the terminal."""
