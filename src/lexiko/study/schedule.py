"""When a card comes again. The FSRS algorithm decides, from all its earlier answers."""

import json
from datetime import UTC, datetime

import fsrs

# Without its random fuzz, the same answers give the same schedule.
_SCHEDULER = fsrs.Scheduler(enable_fuzzing=False)


def reviewed(memory: str | None, correct: bool, now: float) -> tuple[str, float]:
    """The memory of a card after an answer, and when it is due. A new card has no memory."""
    moment = datetime.fromtimestamp(now, UTC)
    card = fsrs.Card(card_id=0, due=moment) if memory is None else fsrs.Card.from_json(memory)
    # A clock that was set back must not make the time between two answers negative.
    moment = max(moment, card.last_review or moment)
    card, _ = _SCHEDULER.review_card(
        card, fsrs.Rating.Good if correct else fsrs.Rating.Again, moment
    )
    return json.dumps(card.to_dict()), card.due.timestamp()
