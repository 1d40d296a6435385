"""Stored duplicate games: hosting them, entering them, and closing their rounds."""
