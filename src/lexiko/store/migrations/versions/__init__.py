"""One file for each change to the tables. A released one never changes."""
