"""``lexiko tournament``: running an event from the terminal."""
