"""Alphabets, word lists and their index."""
