"""The best move of a position."""

import math
from dataclasses import dataclass, replace

from lexiko.api.move import Draw, Move, written_move
from lexiko.api.position import Position
from lexiko.base.errors import InputError
from lexiko.base.jobs import core_count
from lexiko.engine.search import search
from lexiko.engine.verdict import Budget, Candidate, Verdict
from lexiko.rules import position as rules
from lexiko.rules.move import Play
from lexiko.rules.notation import format_move

DEFAULT_SECONDS = 5.0
LIMITS = {
    "iterations": (1, 10**12),
    "plies": (0, 1000),
    "candidates": (1, 1000),
    "seed": (0, 2**64 - 1),
    "threads": (1, 1024),
}
WIN_DECIMALS = 5
SPREAD_DECIMALS = 2


@dataclass(frozen=True)
class Result:
    """What a search found."""

    method: str
    """``simulation``, ``pre-endgame`` or ``endgame``."""
    exact: bool
    """Whether the first move is proved to be the best."""
    iterations: int
    seconds: float
    moves: list[Move]
    """Best first, each with its ``win``, ``error`` and ``spread``."""
    line: list[str]
    """The best move and, in an endgame, the best play that follows it."""
    left_out: str
    """What the search did not look at, if anything."""


def best(
    position: Position,
    seconds: float | None = None,
    *,
    iterations: int | None = None,
    plies: int | None = None,
    candidates: int | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> Result:
    """Search for five seconds, or as long as given, by the method that suits the position.

    With ``iterations`` alone, the result depends only on the seed. Ctrl-C gives the result so far.
    """
    if not isinstance(position, Position):
        raise InputError("best takes a position, such as game.position or Position.from_cgp(text)")
    if position._is_over:
        raise InputError("the game is over; choose a turn with position_at")
    budget = budget_of(
        seconds,
        DEFAULT_SECONDS,
        iterations=iterations,
        plies=plies,
        candidates=candidates,
        seed=seed,
        threads=core_count() if threads is None else threads,
    )
    seen, last_move = position._seen() if position._seen else (position._position, None)
    verdict = search(
        position._knowledge.engine,
        seen,
        position._rules,
        budget,
        last_move=last_move,
        partial_rack=position._partial_rack,
    )
    return written_result(seen, verdict)


def budget_of(seconds: float | None, default_seconds: float, **counts: int | None) -> Budget:
    """A caller's limits, checked. The default time holds only if there is no other limit."""
    if seconds is not None and not 0 < seconds < math.inf:
        raise InputError(f"the seconds must be a number above zero, not {seconds}")
    given = {name: count for name, count in counts.items() if count is not None}
    for name, count in given.items():
        low, high = LIMITS[name]
        if not isinstance(count, int) or not low <= count <= high:
            raise InputError(f"{name} must be a whole number from {low} to {high:,}, not {count}")
    return Budget(
        seconds or (None if "iterations" in given else default_seconds),
        given.get("iterations"),
        given.get("plies"),
        given.get("candidates"),
        given.get("threads", 1),
        given.get("seed", 0),
    )


def written_result(position: rules.Position, verdict: Verdict) -> Result:
    """A verdict as text."""
    board, line = position.board, []
    for move in verdict.line:
        line.append(format_move(move, position.edition, board))
        board = board.after(move) if isinstance(move, Play) else board
    return Result(
        verdict.method.value,
        verdict.exact,
        verdict.iterations,
        round(verdict.seconds, 3),
        [written_candidate(position, it) for it in verdict.moves],
        line,
        verdict.left_out,
    )


def written_candidate(position: rules.Position, candidate: Candidate) -> Move:
    letters = position.edition.alphabet.format_rack
    return replace(
        written_move(position, candidate.move, candidate.score, candidate.leave),
        win=round(candidate.win, WIN_DECIMALS),
        error=round(candidate.error, WIN_DECIMALS),
        spread=round(candidate.spread, SPREAD_DECIMALS),
        draws=tuple(
            Draw(letters(it.tiles), it.chance, it.win, it.spread) for it in candidate.draws
        ),
    )
