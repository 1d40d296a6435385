"""How the computer takes its turn."""

from lexiko.engine.moves import Engine
from lexiko.rules import actions
from lexiko.rules.game import Game
from lexiko.rules.scoring import words_formed


def computer_turn(game: Game, engine: Engine) -> Game:
    """Challenge a phony, or else make the move with the best equity. It sees only its own rack."""
    last = game.state.last_play
    words = words_formed(last.board, last.play) if last and game.can_challenge else []
    if last and last.seat != game.position.turn and any(w not in engine.lexicon for w in words):
        return actions.challenge(game, engine.lexicon)
    if game.awaits_acceptance:
        return actions.accept(game)
    seen = game.position_at_turn(game.state.turns + 1)
    best = engine.rank(seen, top=1, rules=game.rules)[0]
    return actions.make_move(game, best.move, engine.lexicon)
