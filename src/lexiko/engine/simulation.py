"""Simulation: play on from each candidate with random tiles, and count how often it wins."""

import time
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace

import numpy as np

from lexiko import _kernel
from lexiko.base.jobs import Workers, open_workers
from lexiko.engine.evaluator import evaluate, scene_of
from lexiko.engine.inference import infer_leaves
from lexiko.engine.moves import Engine, kernel_move
from lexiko.engine.race import Race
from lexiko.engine.verdict import Budget, Candidate, LastMove, Listener, Method, Verdict
from lexiko.rules.move import Move, Play
from lexiko.rules.position import Position
from lexiko.rules.ruleset import RuleSet
from lexiko.rules.scoring import score_play
from lexiko.words.tiles import without

ROLLOUTS_A_SECOND = 25_000
"""Roughly, on one thread. It only sizes the plan of a search that is limited by time."""
LAST_RACKS = 2
"""With no more than this many racks of tiles in the bag, rollouts go on to the end."""
TO_THE_END = 1000
INFERENCE_SHARE = 0.15
MOST_INFERENCES = 30_000
TYPICAL_LEAVE = 3
"""In points. The mean in self-play is 3.1 in English and 3.9 in German."""
HOPELESS = 2.6
"""How many standard errors behind the leader a candidate is dropped."""
FIRST_DEALS = 48
"""Before anybody is dropped. Each later round adds a quarter to the deals so far."""
ROLLOUTS_A_CALL = 160
SECONDS_A_REPORT = 0.25


def simulate(
    engine: Engine,
    position: Position,
    rules: RuleSet,
    budget: Budget,
    *,
    last_move: LastMove | None = None,
    include: Sequence[Move] = (),
    listener: Listener | None = None,
) -> Verdict:
    """Race the best moves, and those in ``include``, until the budget is spent."""
    started, deadline = time.monotonic(), budget.deadline()
    expected = _expected_rollouts(budget)
    moves = _candidates(engine, position, rules, budget.candidates or _field_for(expected), include)
    with open_workers(budget.threads) as workers:
        beliefs: dict[bytes, float] = {}
        if last_move is not None:
            beliefs = infer_leaves(
                engine,
                position,
                last_move,
                workers,
                samples=int(min(MOST_INFERENCES, 2 * INFERENCE_SHARE * expected)),
                seed=budget.seed,
                deadline=started + INFERENCE_SHARE * (deadline - started),
            )
        rollouts = _kernel.Simulation(
            scene_of(engine, position if last_move else _with_typical_leave(position), rules),
            engine.style,
            engine.leaves.kernel_chances,
            _plies(position, budget),
            budget.seed,
            list(beliefs),
            list(beliefs.values()),
        )
        search = _Search(position, rollouts, moves, include, started)
        reported = started
        with suppress(KeyboardInterrupt), closing(search.run(workers, budget.iterations)) as steps:
            for _ in steps:
                if (now := time.monotonic()) >= deadline or budget.stop.is_set():
                    break
                if listener and now - reported >= SECONDS_A_REPORT:
                    listener(search.verdict())
                    reported = now
            return search.verdict()
    budget.stop.set()
    return search.verdict()


@dataclass(frozen=True)
class _Entrant:
    move: Move
    score: int


class _Search:
    def __init__(
        self,
        position: Position,
        rollouts: _kernel.Simulation,
        entrants: list[_Entrant],
        include: Sequence[Move],
        started: float,
    ) -> None:
        self._position = position
        self._rollouts = rollouts
        self._entrants = entrants
        self._moves = [kernel_move(each.move, each.score, position.board) for each in entrants]
        self._kept = np.array([each.move in include for each in entrants])
        self._started = started
        self._race = Race(len(entrants))
        self._replies = np.zeros((len(entrants), 2 + len(position.board.squares)), np.int64)
        # One deal at once, so that there is an answer however soon the search is stopped.
        self._take(rollouts.run(self._moves, 0, 1))

    def run(self, workers: Workers, iterations: int | None) -> Generator[None, None, None]:
        """Yields after each batch. Batches do not depend on the threads, so neither do results."""
        race = self._race
        while True:
            moves = [self._moves[number] for number in race.racing]
            start = int(race.deals.max())
            end = max(FIRST_DEALS, start + start // 4)
            if iterations is not None:
                end = min(end, start + (iterations - int(race.deals.sum())) // len(moves))
            if end <= start:
                return
            step = max(1, ROLLOUTS_A_CALL // len(moves))
            batches = (range(first, min(first + step, end)) for first in range(start, end, step))
            with closing(workers.map(self._roll_out, moves, batches)) as results:
                for result in results:
                    self._take(result)
                    yield
            race.drop_hopeless(HOPELESS, self._kept)

    def verdict(self) -> Verdict:
        race = self._race
        standings, errors = race.standings(), race.errors()
        moves = []
        for number in race.order():
            entrant, deals = self._entrants[number], int(race.deals[number])
            reply_score, reply_bingo, *heat = (self._replies[number] / deals).tolist()
            moves.append(
                Candidate(
                    entrant.move,
                    entrant.score,
                    without(self._position.rack, entrant.move.tiles),
                    win=float(standings[number, 0]),
                    spread=float(standings[number, 1]),
                    error=float(errors[number]),
                    iterations=deals,
                    reply_score=reply_score,
                    reply_bingo=reply_bingo,
                    reply_heat=tuple(heat),
                )
            )
        return Verdict(
            Method.SIMULATION,
            tuple(moves),
            iterations=int(race.deals.sum()),
            seconds=time.monotonic() - self._started,
            line=(moves[0].move,),
        )

    def _roll_out(self, moves: list[_kernel.Move], deals: range) -> tuple[bytes, bytes]:
        return self._rollouts.run(moves, deals.start, len(deals))

    def _take(self, result: tuple[bytes, bytes]) -> None:
        racing = self._race.racing
        self._race.add(np.frombuffer(result[0], np.float32).reshape(len(racing), -1, 2))
        self._replies[racing] += np.frombuffer(result[1], np.int64).reshape(len(racing), -1)


def _with_typical_leave(position: Position) -> Position:
    """Rollouts deal an unknown rack at random, but the player who kept part of it chose well."""
    previous = (position.turn - 1) % len(position.racks)
    just_played = position.board.tile_count and not position.scoreless
    if not just_played or position.racks[previous] or not position.bag_size:
        return position
    scores = list(position.scores)
    scores[previous] += TYPICAL_LEAVE
    return replace(position, scores=tuple(scores))


def _expected_rollouts(budget: Budget) -> float:
    by_time = (
        float("inf")
        if budget.seconds is None
        else budget.seconds * budget.threads * ROLLOUTS_A_SECOND
    )
    return by_time if budget.iterations is None else min(budget.iterations, by_time)


def _field_for(rollouts: float) -> int:
    """How many candidates so many rollouts can tell apart."""
    return int(max(5, min(rollouts**0.5 / 6, 40)))


def _plies(position: Position, budget: Budget) -> int:
    if budget.plies is not None:
        return min(budget.plies, TO_THE_END)
    late = position.bag_size <= LAST_RACKS * position.edition.rack_size
    return TO_THE_END if late else max(2, len(position.racks))


def _candidates(
    engine: Engine, position: Position, rules: RuleSet, count: int, include: Sequence[Move]
) -> list[_Entrant]:
    entrants = {each.move: each.score for each in evaluate(engine, position, rules, count)}
    for move in include:
        entrants[move] = (
            score_play(position.edition, position.board, move) if isinstance(move, Play) else 0
        )
    return [_Entrant(move, score) for move, score in entrants.items()]
