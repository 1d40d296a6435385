"""Word study: the finder, the judge, the quiz and puzzles."""
