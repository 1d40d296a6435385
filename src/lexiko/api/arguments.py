"""The checks of what a caller passes: rules, names, counts and times."""

import math
from collections.abc import Collection, Sequence
from numbers import Integral, Real

from lexiko.api.rules import choose, rule_set
from lexiko.base.errors import InputError
from lexiko.base.messages import t
from lexiko.rules.ruleset import RuleSet

SEARCH_RANGES = {
    "iterations": (1, 10**12),
    "plies": (0, 1000),
    "candidates": (1, 1000),
    "seed": (0, 2**64 - 1),
    "threads": (1, 1024),
}


def checked_count(name: str, count: object, low: int, high: float = math.inf) -> int:
    """A whole number in a range, which may be one of NumPy's."""
    if not isinstance(count, Integral) or not low <= int(count) <= high:
        cause = t("{name} must be a whole number from {low} to {high:,}, not {count}")
        if high == math.inf:
            cause = t("{name} must be a whole number, {low} or more, not {count!r}")
        raise InputError(cause, name=name, low=low, high=high, count=count)
    return int(count)


def checked_counts(**counts: int | None) -> dict[str, int]:
    """Those of a search's counts that are given."""
    return {
        name: checked_count(name, count, *SEARCH_RANGES[name])
        for name, count in counts.items()
        if count is not None
    }


def check_time_limit(seconds: float | None) -> None:
    """Raise ``InputError`` unless this is a time above zero, or None for no limit."""
    if seconds is not None and not (isinstance(seconds, Real) and 0 < float(seconds) < math.inf):
        raise InputError("the seconds must be a number above zero, not {seconds}", seconds=seconds)


def checked_terms(rules: str | RuleSet, seed: int | None) -> RuleSet:
    """The rule set that a caller means. Raises ``InputError`` for other rules or a bad seed."""
    if not isinstance(rules, str | RuleSet):
        raise InputError("rules is a name or what rule_set returns, not {rules!r}", rules=rules)
    if not isinstance(seed, Integral | None):
        raise InputError("a seed is a whole number, not {seed!r}", seed=seed)
    return rule_set(rules) if isinstance(rules, str) else rules


def check_seconds(seconds: float) -> None:
    """Raise ``InputError`` for a time that a saved game could not hold."""
    if not isinstance(seconds, Real) or not 0 <= float(seconds) < math.inf:
        cause = t("the seconds must be a number, 0 or more, not {seconds!r}")
        raise InputError(cause, seconds=seconds)


def check_names(players: Sequence[str]) -> None:
    """Raise ``InputError`` unless the players can be told apart by name."""
    is_list = isinstance(players, Collection) and not isinstance(players, str)
    if not is_list or not all(isinstance(name, str) for name in players):
        raise InputError("players is a list of names, as in ['A', 'B']")
    folded = [name.casefold() for name in players]
    for name in players:
        if not name.strip() or not name.isprintable():
            raise InputError("{name!r} cannot be a player's name", name=name)
        if folded.count(name.casefold()) > 1:
            raise InputError("two players are called {name}", name=name)


def seat_of(name: str | None, players: Sequence[str]) -> int | None:
    """The seat of a player whose name may be in any case."""
    seats = {player: seat for seat, player in enumerate(players)}
    return None if name is None else choose(t("player"), name, seats)
