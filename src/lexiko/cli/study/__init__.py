"""The study commands that go on for a while: the judge's screen, the quiz and puzzles."""
