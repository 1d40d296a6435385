"""Finding the best move by the method that suits the position."""

from collections.abc import Sequence
from dataclasses import replace

from lexiko.base.errors import InputError
from lexiko.engine.moves import Engine
from lexiko.engine.simulation import simulate
from lexiko.engine.verdict import Budget, LastMove, Listener, Verdict
from lexiko.rules.move import Move
from lexiko.rules.plausibility import check_position
from lexiko.rules.position import Position
from lexiko.rules.ruleset import RuleSet

MOST_DRAWS_TO_LIST = 2
"""With more tiles in the bag than this, draws are sampled."""


def search(
    engine: Engine,
    position: Position,
    rules: RuleSet,
    budget: Budget,
    *,
    last_move: LastMove | None = None,
    include: Sequence[Move] = (),
    listener: Listener | None = None,
) -> Verdict:
    """The best moves of a position, with those in ``include`` judged as well.

    The other racks must hold only what the player to move may know. After Ctrl-C or
    ``budget.stop`` the result is the best so far, and ``budget.stop`` is set.
    """
    check_position(position)
    if not position.rack:
        raise InputError("the rack of the player to move is not known")
    verdict = simulate(
        engine, position, rules, budget, last_move=last_move, include=include, listener=listener
    )
    missing = position.edition.rack_size - len(position.rack)
    if missing and position.bag_size:
        return replace(verdict, left_out=f"Moves that use the {missing} unknown tiles of the rack.")
    return verdict
