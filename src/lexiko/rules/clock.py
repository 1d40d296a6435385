"""Time limits and what overtime costs. The caller measures the time."""

import math
from dataclasses import dataclass

from lexiko.base.errors import InputError

MINUTE = 60


@dataclass(frozen=True, slots=True)
class Clock:
    """The time that each player has for the whole game."""

    seconds: float
    overtime: float = 10 * MINUTE
    """The seconds over at which the game is lost."""
    penalty: int = 10
    """The points lost for each started minute of overtime."""
    lost_at_limit: bool = True
    """Whether reaching the end of overtime loses, or only going past it."""

    def __post_init__(self) -> None:
        if not (0 < self.seconds < math.inf and 0 <= self.overtime < math.inf):
            raise InputError("a clock needs a time above zero, and overtime of zero or more")
        if self.penalty < 0:
            raise InputError("the penalty for overtime cannot be negative")

    def penalty_for(self, used: float) -> int:
        """The points that a player loses for having used this many seconds."""
        over = min(max(0, used - self.seconds), self.overtime)
        return self.penalty * math.ceil(over / MINUTE)

    def has_run_out(self, used: float) -> bool:
        """Whether a player who has used this many seconds loses on time."""
        limit = self.seconds + self.overtime
        return used >= limit if self.lost_at_limit else used > limit
