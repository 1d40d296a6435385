"""The named rule sets, and the parts in which they differ."""

from dataclasses import dataclass
from enum import StrEnum


class Deadlock(StrEnum):
    """How a game ends when nobody goes out."""

    TWO_PASSES_EACH = "two-passes-each"
    SIX_SCORELESS = "six-scoreless"


class Settlement(StrEnum):
    """How the racks count once a player has gone out."""

    TRANSFER = "transfer"
    DOUBLE = "double"


@dataclass(frozen=True, slots=True)
class RuleSet:
    """The rules that a table agrees on. Change a part with ``dataclasses.replace``."""

    name: str
    deadlock: Deadlock
    settlement: Settlement

    def scoreless_limit(self, players: int) -> int:
        """How many scoreless turns in a row end the game."""
        return players * (2 if self.deadlock is Deadlock.TWO_PASSES_EACH else 3)


HOME = RuleSet("home", Deadlock.TWO_PASSES_EACH, Settlement.TRANSFER)
NASPA = RuleSet("naspa", Deadlock.SIX_SCORELESS, Settlement.DOUBLE)
