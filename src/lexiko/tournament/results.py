"""Changing a round that is paired: results, forfeits, and seating by hand."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count

from lexiko.base.errors import InputError
from lexiko.formats.editions import load_edition
from lexiko.tournament.checks import checked
from lexiko.tournament.errors import DeskError
from lexiko.tournament.history import History
from lexiko.tournament.model import Division, Event, Kind, Pairing, bye
from lexiko.tournament.pairing import first_table

USUAL_TOTAL = (450, 1_300)
"""The points of a whole game, for each hundred tiles in the set."""
USUAL_SCORE = (200, 1_600)
"""The same for one score times the number of players."""


def locate(
    event: Event, players: Collection[str], round: int | None = None
) -> tuple[Division, int, Pairing]:
    """Where these players sit together: in that round, else their first open game or their last."""
    if not players:
        raise InputError("name a player")
    found = [event.find(player) for player in players]
    division, names = found[0][0], [player.name for _, player in found]
    if len(set(names)) < len(names):
        raise InputError("a player is named twice")
    meetings = [
        (number, pairing)
        for number, round_ in enumerate(division.rounds, 1)
        if round in (None, number) and (pairing := round_.pairing_of(names[0]))
        if set(names) <= set(pairing.players)
    ]
    if not meetings:
        who, when = " and ".join(names), "" if round is None else f" in round {round}"
        cause = f"there is no pairing of {who}{when}"
        if 1 <= (number := round or division.current_round) <= len(division.rounds):
            table = division.rounds[number - 1].pairing_of(names[0])
            cause += f"; round {number} has {describe(table)}" if table else ""
        raise DeskError("not_paired", cause, names=who)
    number, pairing = next((entry for entry in meetings if entry[1].is_open), meetings[-1])
    return division, number, pairing


def record(
    event: Event,
    scores: Mapping[str, int],
    round: int | None = None,
    *,
    correct: bool = False,
    sure: bool = False,
) -> Event:
    """Enter a result. A player who has no opponent is given the round's spread.

    Replacing another result needs ``correct``, and an implausible one needs ``sure``.
    """
    division, number, old = locate(event, scores, round)
    given = {event.find(player)[1].name: score for player, score in scores.items()}
    if len(given) < len(old.players):
        raise InputError(f"the result needs the scores of {' and '.join(old.players)}")
    kind = Kind.GAME if len(given) > 1 else Kind.UNPLAYED
    new = replace(old, scores=tuple(given[name] for name in old.players), kind=kind)
    _require_consent(old, new, correct)
    if new != old and not sure and not _is_plausible(event, new):
        text = describe(new)
        raise DeskError("implausible", f"{text} is an unusual result; confirm it", result=text)
    return _changed(event, division, number, [old], [new])


def forfeit(
    event: Event, players: Collection[str], round: int | None = None, *, correct: bool = False
) -> Event:
    """These players of one table lose without a game, and the others there win."""
    division, number, old = locate(event, players, round)
    losers = {event.find(player)[1].name for player in players}
    spreads = (event.bye_spread * (-1 if name in losers else 1) for name in old.players)
    new = replace(old, scores=tuple(spreads), kind=Kind.UNPLAYED)
    _require_consent(old, new, correct or len(old.players) == 1)
    return _changed(event, division, number, [old], [new])


def clear(event: Event, players: Collection[str], round: int | None = None) -> Event:
    """Take a game's result back."""
    division, number, old = locate(event, players, round)
    if len(old.players) == 1:
        raise InputError(f"{old.players[0]} has no game in round {number}")
    return _changed(event, division, number, [old], [replace(old, scores=None, kind=Kind.GAME)])


def seat(
    event: Event, players: Sequence[str], round: int | None = None, table: int | None = None
) -> Event:
    """Put players at one table, the starter first, or give one player a bye.

    Those whom this leaves without an opponent meet each other, and an odd one has a bye.
    """
    found = [event.find(player) for player in players]
    if not found or any(part is not found[0][0] for part, _ in found):
        raise InputError("name one to three players of one division")
    division, names = found[0][0], tuple(player.name for _, player in found)
    number = len(division.rounds) if round is None else round
    if not 1 <= number <= len(division.rounds):
        raise InputError(f"round {number or 1} is not paired yet")
    pairings = division.rounds[number - 1].pairings
    broken = [pairing for pairing in pairings if set(pairing.players) & set(names)]
    if len(names) > 1 and len(broken) == 1 and sorted(broken[0].players) == sorted(names):
        new = [_reordered(broken[0], names)]
    else:
        new = _reseated(event, division, number, names, broken)
    if table is not None and len(names) > 1:
        # Whoever had that table takes the one that comes free.
        holder = next((x for x in pairings if x.table == table and x not in broken), None)
        broken, new = ([*broken, holder], [*new, holder]) if holder else (broken, new)
        others = (replace(x, table=new[0].table) if x.table == table else x for x in new[1:])
        new = [replace(new[0], table=table), *others]
    return _changed(event, division, number, broken, new)


def unpair(event: Event, division: str | None = None) -> Event:
    """Take back the last round of a division, as long as none of its games has a result."""
    part = event.division(division)
    if not part.rounds:
        raise InputError("no round is paired yet")
    _require_open(part.rounds[-1].pairings)
    return event.with_division(replace(part, rounds=part.rounds[:-1]))


def _is_plausible(event: Event, pairing: Pairing) -> bool:
    scores = pairing.scores or ()
    if pairing.kind is not Kind.GAME:
        return all(abs(spread) <= 2 * event.bye_spread for spread in scores)
    scale = len(load_edition(event.edition).tiles) / 100
    return USUAL_TOTAL[0] <= sum(scores) / scale <= USUAL_TOTAL[1] and all(
        USUAL_SCORE[0] <= score * len(scores) / scale <= USUAL_SCORE[1] for score in scores
    )


def describe(pairing: Pairing) -> str:
    """``A 420 – B 380``. The spreads of a round without a game have signs."""
    if pairing.scores is None:
        return " – ".join(pairing.players)
    sign = "" if pairing.kind is Kind.GAME else "+"
    sides = zip(pairing.players, pairing.scores, strict=True)
    return " – ".join(f"{name} {score:{sign}}" for name, score in sides)


def _require_consent(old: Pairing, new: Pairing, correct: bool) -> None:
    if old.scores is not None and old != new and not correct:
        text = describe(old)
        raise DeskError("has_result", f"there is a result already: {text}", result=text)


def _require_open(pairings: Iterable[Pairing]) -> None:
    for pairing in pairings:
        if len(pairing.players) > 1 and pairing.scores is not None:
            text = describe(pairing)
            raise DeskError("clear_first", f"first clear the result {text}", result=text)


def _reordered(pairing: Pairing, names: tuple[str, ...]) -> Pairing:
    old = pairing.scores
    scores = old and tuple(old[pairing.players.index(name)] for name in names)
    return replace(pairing, players=names, scores=scores, start_known=True)


def _reseated(
    event: Event, division: Division, number: int, names: tuple[str, ...], broken: list[Pairing]
) -> list[Pairing]:
    _require_open(broken)
    history = History(division.rounds[: number - 1])
    left = [name for pairing in broken for name in pairing.players if name not in names]
    pairings = division.rounds[number - 1].pairings
    if len(left) % 2:
        # Two byes would be silly where their holders could play each other.
        idle = [x for x in pairings if len(x.players) == 1 and x.scores == (event.bye_spread,)]
        for pairing in [x for x in idle if x not in broken][:1]:
            broken.append(pairing)
            left += pairing.players
    used = {pairing.table for pairing in pairings}
    unused = (table for table in count(first_table(event, division)) if table not in used)
    freed = iter([pairing.table for pairing in broken if len(pairing.players) > 1])
    tables = [names, *(history.in_order_of_play(left[i : i + 2]) for i in range(0, len(left), 2))]
    return [
        Pairing(table, table=next(freed, 0) or next(unused))
        if len(table) > 1
        else bye(table[0], event.bye_spread)
        for table in tables
    ]


def _changed(
    event: Event, division: Division, number: int, old: Sequence[Pairing], new: Sequence[Pairing]
) -> Event:
    if old == new:
        return event
    rounds = list(division.rounds)
    before = rounds[number - 1].pairings
    if len(old) == len(new) == 1 and old[0].table == new[0].table:
        pairings = [new[0] if pairing is old[0] else pairing for pairing in before]
    else:
        pairings = [*(pairing for pairing in before if pairing not in old), *new]
        pairings.sort(key=lambda pairing: (len(pairing.players) == 1, pairing.table))
    rounds[number - 1] = replace(rounds[number - 1], pairings=tuple(pairings))
    return checked(event.with_division(replace(division, rounds=tuple(rounds))))
