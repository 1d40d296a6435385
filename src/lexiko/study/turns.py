"""The turns of a player's own games that there is something to learn from."""

from collections.abc import Collection, Iterable, Iterator

from lexiko.base.errors import InputError
from lexiko.engine.knowledge import has_whole_rack, seen_at_turn
from lexiko.engine.moves import Engine
from lexiko.rules.game import Game
from lexiko.rules.legality import phonies_of
from lexiko.rules.move import Move, Pass
from lexiko.rules.plausibility import check_position
from lexiko.rules.position import Position


def own_turns(
    engine: Engine, games: Iterable[tuple[Game, Collection[int]]]
) -> Iterator[tuple[Position, Move]]:
    """What the given seats saw and did, where the whole rack is known. A phony counts as a pass."""
    for game, seats in games:
        for number, turn in enumerate(game.turns, 1):
            if turn.seat not in seats or turn.lost or not has_whole_rack(game, number):
                continue
            position, _ = seen_at_turn(game, number)
            try:
                check_position(position)
            except InputError:
                continue
            is_phony = phonies_of(position.board, turn.move, engine.lexicon)
            yield position, Pass() if is_phony else turn.move
