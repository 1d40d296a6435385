"""Who stands where: players, teams, and who is left in a knockout or a final."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lexiko.tournament.model import Division, Event, Kind, Pairing, Round
from lexiko.tournament.phases import Method

FINAL_GAMES = 2


@dataclass(frozen=True)
class Standing:
    """A line of the standings, for a player or a team. A draw is half a win and half a loss."""

    place: int
    name: str
    wins: float
    losses: float
    spread: int
    points: int


def standings(event: Event, division: str | None = None) -> list[Standing]:
    """First place first."""
    return rank(event.division(division))


def rank(division: Division, after: int | None = None) -> list[Standing]:
    """By wins, spread, game points and order of entry; but a knockout or a final comes first."""
    division = replace(division, rounds=division.rounds[:after])
    totals: dict[str, list[float]] = {player.name: [0, 0, 0, 0] for player in division.players}
    for round_ in division.rounds:
        for pairing in round_.pairings:
            for name, wins, spread, points in pairing.outcomes():
                total = totals[name]
                total[0] += wins
                # A round that was sat out for no spread is neither won nor lost.
                total[1] += 0 if pairing.kind is Kind.UNPLAYED and not spread else 1 - wins
                total[2] += spread
                total[3] += points
    return _placed(totals, _stages(division))


def team_standings(event: Event, after: int | None = None) -> list[Standing]:
    """Teams by the summed wins and spread of their players in all divisions."""
    totals: dict[str, list[float]] = defaultdict(lambda: [0, 0, 0, 0])
    spellings: dict[str, str] = {}
    for division in event.divisions:
        teams = {player.name: player.team for player in division.players}
        for line in rank(division, after):
            if team := teams[line.name]:
                total = totals[spellings.setdefault(team.casefold(), team)]
                for index, value in enumerate((line.wins, line.losses, line.spread, line.points)):
                    total[index] += value
    return _placed(totals, Counter())


def survivors(rounds: Sequence[Round]) -> list[str]:
    """Those who have come through these rounds of a knockout so far, by seed."""
    seeds = seeds_of(rounds)
    winners = {_winner(pairing, seeds) for pairing in rounds[-1].pairings}
    return [name for name in seeds if name in winners]


def seeds_of(rounds: Sequence[Round]) -> list[str]:
    """The players of a phase by rank, and after them any who were seated later."""
    seated = (
        name
        for round_ in rounds
        for pairing in round_.pairings
        if len(pairing.players) > 1 or pairing.scores is None or pairing.scores[0] > 0
        for name in pairing.players
    )
    return list(dict.fromkeys((*rounds[0].seeds, *seated)))


def _winner(pairing: Pairing, seeds: Sequence[str]) -> str | None:
    """The better seed wins a draw."""
    leaders = [name for name, wins, _, _ in pairing.outcomes() if wins and name in seeds]
    return min(leaders, key=seeds.index, default=None)


def _stages(division: Division) -> Counter[str]:
    """How far each player has come in a phase that eliminates."""
    last = len(division.phases) - 1
    phase, rounds = division.phases[last], division.rounds_of(last)
    stages: Counter[str] = Counter()
    if not rounds or not phase.method.eliminates:
        return stages
    seeds = seeds_of(rounds)
    if phase.method is Method.KNOCKOUT:
        stages.update(seeds)
        for count in range(1, len(rounds) + 1):
            stages.update(survivors(rounds[:count]))
        return stages
    # A forfeit has no game points, so its spread stands in for them.
    points: Counter[str] = Counter()
    for round_ in rounds:
        for pairing in round_.pairings:
            points.update(dict(zip(pairing.players, pairing.scores or (), strict=False)))
    placed = sorted(seeds, key=lambda name: -points[name])
    return Counter({name: len(placed) - index for index, name in enumerate(placed)})


def _placed(totals: dict[str, list[float]], stages: Counter[str]) -> list[Standing]:
    def merit(name: str) -> tuple[float, ...]:
        wins, _, spread, points = totals[name]
        return -stages[name], -wins, -spread, -points

    lines = []
    for place, name in enumerate(sorted(totals, key=merit), 1):
        wins, losses, spread, points = totals[name]
        lines.append(Standing(place, name, float(wins), float(losses), int(spread), int(points)))
    return lines
