"""Lexiko: a Scrabble engine and workbench."""
