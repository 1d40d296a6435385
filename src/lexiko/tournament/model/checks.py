"""The consistency checks that every new or changed event must pass."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from lexiko.base.errors import InputError
from lexiko.base.messages import t
from lexiko.base.refusals import ConflictError
from lexiko.formats.editions import edition_ids, unknown_edition
from lexiko.rules.clock import MINUTE, Clock
from lexiko.rules.ruleset import CHALLENGE_RULES, RULE_SETS, RuleSet
from lexiko.tournament.model.event import MAX_DIVISIONS, MAX_SCORE, MAX_TABLE, Division, Event
from lexiko.tournament.model.names import NAME_LENGTH, TITLE_LENGTH, tidy
from lexiko.tournament.model.phases import MAX_PLAYERS, MAX_ROUNDS, check_format

MAX_MINUTES = 24 * 60
MAX_PLAYER_ROUNDS = 100_000
"""An event is stored whole, so its size decides how long it takes to enter a result."""


class EventError(InputError, ConflictError):
    """A change that does not fit the event."""

    def __init__(self, cause: str, code: str, **params: object) -> None:
        ConflictError.__init__(self, cause, code, **params)


def checked(event: Event) -> Event:
    """The event itself. Raises ``InputError`` if it is inconsistent or past a limit."""
    if not 1 <= len(event.name) <= TITLE_LENGTH:
        raise InputError("an event's name has 1 to {length} characters", length=TITLE_LENGTH)
    if not 1 <= len(event.divisions) <= MAX_DIVISIONS:
        raise InputError("an event has 1 to {limit} divisions", limit=MAX_DIVISIONS)
    if not 1 <= event.bye_spread <= MAX_SCORE:
        raise InputError("the spread of a bye is from 1 to {limit}", limit=MAX_SCORE)
    names = [player.name for player in event.players]
    check_size(len(names), max(len(division.rounds) for division in event.divisions))
    if twice := _duplicate(name.casefold() for name in names):
        name = next(name for name in names if name.casefold() == twice)
        raise EventError("{name} is entered already", "name_taken", name=name)
    if twice := _duplicate(division.name.casefold() for division in event.divisions):
        raise InputError("there are two divisions {twice!r}", twice=twice)
    texts = [event.name, event.word_list or "", *(division.name for division in event.divisions)]
    texts += event.tsh_config
    for player in event.players:
        texts += (player.name, player.team, *player.extras, *player.extras.values())
    for text in texts:
        if text != tidy(text):
            raise InputError("the name {text!r} has stray spaces or control characters", text=text)
    if event.edition not in edition_ids():
        raise unknown_edition(event.edition)
    rules_of(event)
    for division in event.divisions:
        _check_division(division)
    return event


def check_size(players: int, rounds: int) -> None:
    if players > MAX_PLAYERS or rounds > MAX_ROUNDS or players * rounds > MAX_PLAYER_ROUNDS:
        cause = t(
            "an event has at most {limit:,} players, {other} rounds, and {third:,} for the two "
            "multiplied"
        )
        raise InputError(cause, limit=MAX_PLAYERS, other=MAX_ROUNDS, third=MAX_PLAYER_ROUNDS)


def rules_of(event: Event) -> RuleSet:
    """The rule set with the event's own challenge rule and clock."""
    if event.rules not in RULE_SETS:
        raise InputError("the rules are one of {rule_sets}", rule_sets=", ".join(RULE_SETS))
    rules = RULE_SETS[event.rules]
    if event.challenge is not None:
        if event.challenge not in CHALLENGE_RULES:
            cause = t("the challenge rule is one of {rules}")
            raise InputError(cause, rules=", ".join(CHALLENGE_RULES))
        rules = replace(rules, challenge=CHALLENGE_RULES[event.challenge])
    if event.minutes is None:
        return rules
    if not 0 <= event.minutes <= MAX_MINUTES:
        raise InputError("a clock has 0 to {limit} minutes", limit=MAX_MINUTES)
    seconds = event.minutes * MINUTE
    clock = replace(rules.clock or Clock(seconds), seconds=seconds) if seconds else None
    return replace(rules, clock=clock)


def _check_division(division: Division) -> None:
    if not 1 <= len(division.name) <= NAME_LENGTH:
        cause = t("a division's name has 1 to {name_length} characters")
        raise InputError(cause, name_length=NAME_LENGTH)
    if not 0 <= division.first_table <= MAX_TABLE - MAX_PLAYERS:
        cause = t("the first table's number is at most {limit}")
        raise InputError(cause, limit=MAX_TABLE - MAX_PLAYERS)
    caps = division.spread_cap
    if len(caps) > MAX_ROUNDS or not all(1 <= cap <= MAX_SCORE for cap in caps):
        raise InputError("a spread cap is from 1 to {limit}", limit=MAX_SCORE)
    check_format(division.phases)
    names = {player.name for player in division.players}
    phase = 0
    for number, round_ in enumerate(division.rounds, 1):
        seated = [name for pairing in round_.pairings for name in pairing.players]
        if strangers := {*seated, *round_.seeds} - names:
            cause = t("{strangers} of round {number} is not among the players")
            raise InputError(cause, strangers=min(strangers), number=number)
        if twice := _duplicate(seated) or _duplicate(round_.seeds):
            cause = t("{twice} is paired twice in round {number}")
            raise InputError(cause, twice=twice, number=number)
        tables = [pairing.table for pairing in round_.pairings if len(pairing.players) > 1]
        if len(set(tables) - {0}) < len(tables):
            raise InputError("each game of round {number} needs a table of its own", number=number)
        if not phase <= round_.phase < len(division.phases):
            raise InputError("round {number} belongs to no phase of the format", number=number)
        phase = round_.phase


def _duplicate(names: Iterable[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if count > 1), None)
