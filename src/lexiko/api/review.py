"""The review of a game, turn by turn."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from lexiko.analysis import review as inner
from lexiko.analysis.page import page_of
from lexiko.analysis.report import annotated_gcg, turn_fields
from lexiko.api.game import Game, read_gcg
from lexiko.api.search import budget_of
from lexiko.base.jobs import open_workers


@dataclass(frozen=True)
class Turn:
    """One turn. What needs a search is None if the turn could not be judged."""

    turn: int
    player: str
    rack: str
    played: str
    score: int
    best: str | None
    win_before: float | None
    """The player's chance of winning with the best move."""
    win_after: float | None
    win_lost: float | None
    spread_lost: float | None
    grade: str | None
    """``inaccuracy``, ``mistake``, ``blunder`` or None."""
    missed_bingo: str | None
    phony: bool
    partial_rack: bool
    reason: str


@dataclass(frozen=True)
class Review:
    """Where a game was won and lost."""

    turns: list[Turn]
    chances: list[float]
    """The first player's chance of winning before turn 1, then after each turn."""
    _review: inner.Review = field(repr=False, compare=False)

    def html(self) -> str:
        """A page that needs no other file, with boards and a chart."""
        return "".join(page_of([("", self._review)]))

    def gcg(self) -> str:
        """The game with a note on each turn."""
        return annotated_gcg(self._review)


def analyze(
    game: Game | str | Path,
    seconds: float | None = None,
    *,
    iterations: int | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> Review:
    """Review a game or a GCG file. The limits are for each turn. Ctrl-C gives the turns so far."""
    limits = {"iterations": iterations, "seed": seed, "threads": threads}
    # The threads take a turn each.
    budget = replace(budget_of(seconds, inner.SECONDS_A_TURN, **limits), threads=1)
    game = game if isinstance(game, Game) else read_gcg(game)
    with open_workers(threads) as workers:
        review = inner.review_game(game._knowledge.engine, game._game, budget, workers=workers)
    turns = []
    for turn in review.turns:
        fields = turn_fields(turn)
        fields.update(player=game.players[turn.seat], reason=turn.reason.text)
        turns.append(Turn(**{name: fields[name] for name in Turn.__annotations__}))
    return Review(turns, list(review.chances), review)
