"""Reviews of games: where they were won and lost."""
