"""Simultaneous play: everybody has the same rack, and the best play goes on the one board."""
