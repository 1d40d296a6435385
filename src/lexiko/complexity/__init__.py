"""Logical formulas as positions of generalised Scrabble. Start with ``reduce`` and ``solve``."""

from lexiko.complexity.budget import Budget, OutOfBudgetError
from lexiko.complexity.constructions import reduce
from lexiko.complexity.dimacs import parse_formula
from lexiko.complexity.documents import parse_instance, write_instance
from lexiko.complexity.formula import Formula
from lexiko.complexity.game import Game
from lexiko.complexity.instance import End, Instance, Play
from lexiko.complexity.picture import draw
from lexiko.complexity.playthrough import Playthrough, play_out, read_back
from lexiko.complexity.reduction import Reduction
from lexiko.complexity.solver import Verdict, legal_plays, solve

__all__ = [
    "Budget",
    "End",
    "Formula",
    "Game",
    "Instance",
    "OutOfBudgetError",
    "Play",
    "Playthrough",
    "Reduction",
    "Verdict",
    "draw",
    "legal_plays",
    "parse_formula",
    "parse_instance",
    "play_out",
    "read_back",
    "reduce",
    "solve",
    "write_instance",
]
