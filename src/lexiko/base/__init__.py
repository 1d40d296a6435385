"""Errors, files and the data folder: what every other layer stands on."""
