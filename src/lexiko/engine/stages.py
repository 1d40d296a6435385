"""How a simulation spends its budget: on many moves with quick rollouts, then on the best few.

Work is counted in rollouts of two plies.
"""

import math
from dataclasses import dataclass

from lexiko.engine.moves import is_late
from lexiko.engine.verdict import Budget
from lexiko.rules.position import Position

ROLLOUTS_A_SECOND = 20_000
"""Roughly, on one thread. It only sizes the plan of a search that is limited by time."""
TO_THE_END = 1000
LAST_RACKS = 1.5
"""With no more than this many racks of tiles in the bag, every rollout goes on to the end."""
FINAL_RACKS = 4
"""With more racks in the bag, playing on to the end adds more noise than it takes away."""
TILES_A_ROLLOUT = 7
"""Playing on through this many tiles of the bag is as much work as a rollout of two plies."""
SOLVER_WORK = 6
LARGEST_SOLVED_RACK = 8
HEATS_SHARE = 0.4
MOST_HEATS_WORK = 40_000
FEWEST_FINALISTS, MOST_FINALISTS = 3, 16
SMALLEST_FIELD, LARGEST_FIELD = 5, 40
LATE_FIELD = 3
"""How much wider the field is late in the game."""


@dataclass(frozen=True)
class Stage:
    """A part of the race, with one kind of rollout."""

    plies: int
    solving: bool
    """Whether the solver judges the close endgames."""
    cost: float
    """The work of one rollout."""
    work: float
    """Of the whole stage. It is infinite if the budget is."""
    entrants: int


def work_of(budget: Budget) -> float:
    by_time = math.inf if budget.seconds is None else budget.seconds * ROLLOUTS_A_SECOND
    by_count = math.inf if budget.iterations is None else budget.iterations
    return min(by_time * budget.threads, by_count)


def trust_in_heats(position: Position) -> int:
    """For how many deals of the final the heats count, however long they were.

    What quick rollouts miss does not average out, but it fades as the bag grows. This fits the
    differences measured in English with 3 to 30 tiles in the bag.
    """
    return position.bag_size**2


def plan_stages(position: Position, budget: Budget) -> tuple[Stage, Stage | None]:
    """The heats, and a final with deeper rollouts if there is time for enough of them."""
    players, bag, rack_size = len(position.racks), position.bag_size, position.edition.rack_size
    ending, work = bag <= LAST_RACKS * rack_size, work_of(budget)
    width = math.sqrt(work) / 6 * (LATE_FIELD if is_late(position) else 1)
    field = budget.candidates or int(max(SMALLEST_FIELD, min(width, LARGEST_FIELD)))
    if budget.plies is not None:
        return Stage(min(budget.plies, TO_THE_END), False, 1, work, field), None
    to_the_end = 1 + bag / TILES_A_ROLLOUT
    plies, cost = (TO_THE_END, to_the_end) if ending else (max(2, players), 1)

    heats_work = min(HEATS_SHARE * work, MOST_HEATS_WORK)
    final_cost = to_the_end + ending * SOLVER_WORK
    # Each finalist needs about as many deals as the heats count for, or they change little.
    finalists = (work - heats_work) / final_cost / (0.6 * trust_in_heats(position) + 20)
    solvable = players == 2 and bag > 0 and rack_size <= LARGEST_SOLVED_RACK
    if finalists < FEWEST_FINALISTS or bag > FINAL_RACKS * rack_size or (ending and not solvable):
        return Stage(plies, False, cost, work, field), None
    entrants = int(min(finalists, MOST_FINALISTS))
    final = Stage(TO_THE_END, ending, final_cost, work - heats_work, entrants)
    return Stage(plies, False, cost, heats_work, field), final
