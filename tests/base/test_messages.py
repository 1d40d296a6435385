import pickle

import pytest

from lexiko.base.errors import IllegalMoveError, InputError
from lexiko.base.messages import (
    all_of,
    for_app,
    language,
    language_of_locale,
    t,
    tc,
    terminal_or_app,
    tn,
    translate,
)
from lexiko.base.refusals import TooManyError


def german(message):
    token = language.set("de")
    try:
        return translate(message)
    finally:
        language.reset(token)


def test_a_message_is_english_until_it_is_translated():
    message = t("there is a gap at {square}", square="8H")
    assert message == translate(message) == "there is a gap at 8H"
    assert german(message) == "bei 8H ist eine Lücke"


def test_users_text_is_neither_translated_nor_filled_in():
    assert german("the game is over") == "the game is over"
    assert german(t("{name} is entered already", name="{pass}")) == "{pass} ist schon eingetragen"
    assert german(InputError("{odd}", "yes").message) == "yes: {odd}"


def test_messages_nest_and_add_up():
    error = InputError("the game is over", "a.gcg", 3)
    assert str(error) == "a.gcg, line 3: the game is over"
    assert german("> " + t("Sorry, {error}.", error=error)) == (
        "> Das geht nicht: a.gcg, Zeile 3: die Partie ist zu Ende."
    )
    assert german(all_of(["A", "B"]) + t("yes") * False) == "A und B"
    assert german(all_of("ABC")) == "A, B und C"


def test_the_app_has_its_own_wording_at_any_depth():
    plain = t("use {option}", option="--x")
    error = InputError("no; {remedy}", "a.gcg", remedy=terminal_or_app(plain, t("ask")))
    message = tn("{count} fault: {error}", "{count} faults: {error}", count=2, error=error)
    assert (message, for_app(message)) == (
        "2 faults: a.gcg: no; use --x",
        "2 faults: a.gcg: no; ask",
    )
    assert for_app(plain) == "use --x"


def test_counts_contexts_and_numbers_follow_the_language():
    words = [tn("{count} word", "{count} words", count=count) for count in (0, 1, 1.5)]
    assert list(map(german, words)) == ["0 Wörter", "1 Wort", "1,5 Wörter"]
    assert [german(t("Pass")), german(tc("score sheet", "Pass"))] == ["Passen", "Gepasst"]
    assert german(TooManyError("games", 1000).message).endswith(": 1.000 Partien")


@pytest.mark.parametrize(
    "error",
    [
        InputError("there is no edition {name}", "a.toml", 2, name="x"),
        IllegalMoveError("there is a gap at {square}", "gap", square="8H"),
        TooManyError("games", 5),
    ],
)
def test_an_error_comes_back_whole_from_a_worker(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))
    assert german(copy.message) == german(error.message) != str(error)


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({}, "en"),
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB", "LC_MESSAGES": "de_CH@euro"}, "de"),
        ({"LC_ALL": "en_US", "LANGUAGE": "tlh:de:en"}, "de"),
        ({"LANG": "de", "LANGUAGE": ""}, "de"),
    ],
)
def test_the_locale_is_read_as_gettext_reads_it(monkeypatch, variables, expected):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert language_of_locale() == expected
