"""The rules of the game. Nothing here reads or writes a file."""
