"""The CPU time to pair a Swiss round. The targets are 0.1 s for 80 players and 5 s for 1,000."""

import random
import time
from dataclasses import replace
from statistics import median

from lexiko.tournament import Player, new_event, pair

FIELDS = [(80, 20, 0.1), (1_000, 10, 5.0)]
"""Players, rounds, and the target in seconds."""


def seconds_for_rounds(players: int, rounds: int) -> list[float]:
    chance = random.Random(1)
    entries = [Player(f"P{number}", chance.randint(800, 2100)) for number in range(players)]
    event, seconds = new_event("Benchmark", "swiss", entries), []
    for _ in range(rounds):
        start = time.process_time()
        event = pair(event)
        seconds.append(time.process_time() - start)
        *earlier, last = event.division().rounds
        played = tuple(
            replace(x, scores=(chance.randint(300, 500), chance.randint(300, 500)))
            for x in last.pairings
        )
        rounds_now = (*earlier, replace(last, pairings=played))
        event = event.with_division(replace(event.division(), rounds=rounds_now))
    return seconds


if __name__ == "__main__":
    seconds_for_rounds(2, 1)  # This loads the matching library.
    for players, rounds, target in FIELDS:
        seconds = seconds_for_rounds(players, rounds)
        print(
            f"{players:>5} players, {rounds} rounds: median {median(seconds):.3f} s, "
            f"slowest {max(seconds):.3f} s, target {target} s"
        )
