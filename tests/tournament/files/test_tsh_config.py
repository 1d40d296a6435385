import datetime
import json
from pathlib import Path

import pytest

from lexiko import InputError
from lexiko.cli.main import main
from lexiko.tournament import enter, new_event, read_event, set_spread_cap, standings, write_event
from lexiko.tournament.files.events import export, parse_event
from tests.installed.test_game_files import zipped
from tests.tournament.events import play_round

A_T = "A 1800 3 4; 600 401\nB 1700 4 3; 480 480\nC 1600 1 2; 300 380\nD 1500 2 1; 380 400\n"
CONFIG = """# The spring event
division a a.t
division b b.t
config event_name = "Bär's Open";
config event_date = "March 1-2, 2026"
config bye_spread = 75 # as last year
config spread_cap = 100
config rating_system = 'deu'
config director_password = 'secret'
prize rank 1 a "$50"
"""
FILES = {"config.tsh": CONFIG, "a.t": A_T, "b.t": "Zoë 0 0; 150; penalty -10\n"}


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("spring").mkdir()
    for name, text in FILES.items():
        Path("spring", name).write_text(text, "latin-1")


def spreads(event, division="A"):
    return [(x.name, x.spread) for x in standings(event, division)]


def with_config(text):
    return parse_event(zipped({**FILES, "config.tsh": text}), "a.zip", datetime.date(2020, 1, 1))


def test_an_event_is_read_whole():
    event = read_event("spring/config.tsh")
    assert (event.name, str(event.date), event.bye_spread) == ("Bär's Open", "2026-03-01", 75)
    assert spreads(event) == [("B", 200), ("A", 101), ("D", -101), ("C", -200)]
    assert (spreads(event, "B"), event.rules) == ([("Zoë", 90)], "german")
    assert read_event("spring") == event == with_config(CONFIG)


@pytest.mark.parametrize(
    ("path", "to"), [("out/config.tsh", None), ("out", "tsh"), ("a.zip", None)]
)
def test_an_event_is_written_whole_but_for_its_passwords(path, to):
    event = enter(read_event("spring"), ["Łoś, Żak"], "Open Section")
    write_event(event, path, to)
    assert read_event(path) == event
    assert 'prize rank 1 a "$50"' in event.tsh_config
    assert b"secret" not in export(event, "json")


def test_files_of_another_event_are_not_replaced():
    Path("a.t").write_text("mine")
    with pytest.raises(InputError, match="would be replaced"):
        write_event(read_event("spring"), "config.tsh")
    assert Path("a.t").read_text() == "mine"


def test_an_event_that_is_written_back_keeps_what_lexiko_does_not_store():
    own = "division Open main.t\n# Ask first\nperl 1;\nconfig director_password = 'a  b'\n"
    Path("spring/config.tsh").write_text(own)
    Path("spring/a.t").unlink()
    Path("spring/main.t").write_text(A_T.replace("480 480", "480 480; password p\\;w"))
    event = enter(play_round(read_event("spring"), len), ["E"], "A")
    for _ in range(2):
        write_event(event, "spring")
    assert read_event("spring") == event
    lines = Path("spring/config.tsh").read_text().splitlines()
    assert [lines.count(line) for line in own.splitlines()] == [1, 1, 1, 1]
    write_event(event, "spring/main.t", division="Open")
    players = Path("spring/main.t").read_text().splitlines()
    assert [line[0] for line in players if line.endswith("; password p\\;w")] == ["B"]


def test_a_division_keeps_the_name_by_which_other_lines_know_it():
    write_event(with_config("division Open a.t\nprize rank 1 Open 50"), "out", "tsh")
    assert Path("out/config.tsh").read_text().startswith("division open open.t\nconfig event_name")


def test_a_folder_with_another_event_is_left_alone():
    with pytest.raises(InputError, match="is another event"):
        write_event(new_event("Night", players=["X", "Y"]), "spring")
    Path("spring/c.t").write_text("mine")
    with pytest.raises(InputError, match=r"c\.t: would be replaced"):
        write_event(enter(read_event("spring"), ["X"], "C"), "spring")
    assert {name: Path("spring", name).read_text("latin-1") for name in FILES} == FILES


def test_a_lone_division_stays_in_latin_1_and_keeps_its_names():
    event = new_event("Night", players=["Łoś, Żak", "Bär"])
    lines = export(event, "t").decode("latin-1").splitlines()
    assert [line[:8].strip() for line in lines] == ["Los, Zak", "Bär"]
    assert parse_event(export(event, "t"), "a.t").players == event.players
    assert b"B\xe4r" in export(play_round(event, len), "tou")


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("config spread_cap = [50, 150]", ("B", 150)),
        ("config standings_spread_cap = [100]", ("B", 200)),
        ("config realm = 'wespa'", ("A", 301)),
    ],
)
def test_a_cap_may_differ_by_round(line, first):
    assert spreads(with_config(f"division a a.t\n{line}"))[0] == first


def exported_spreads(event, path="out"):
    write_event(event, path, "tsh")
    assert spreads(read_event(path)) == spreads(event)
    lines = Path(path, "config.tsh").read_text().splitlines()
    return sorted(it.removeprefix("config ") for it in lines if "spread" in it)


@pytest.mark.parametrize(
    "settings",
    [
        ["bye_spread = 50", "standings_spread_cap = [100]"],
        ["bye_spread = 50", "spread_cap = 100", "standings_spread_cap = [50, 100]"],
        ["bye_spread = 50", "spread_cap = 0", "standings_spread_cap = [100]"],
        ["bye_spread = 100", "realm = 'thai'", "spread_cap = undef"],
        ["bye_spread = 0"],
    ],
)
def test_an_export_means_to_tsh_what_was_imported(settings):
    config = "division a a.t\n" + "".join(f"config {it}\n" for it in settings)
    Path("spring/config.tsh").write_text(config)
    event = parse_event(export(read_event("spring"), "json"), "backup.json")
    expected = [it for it in settings if "spread" in it]
    assert exported_spreads(event) == exported_spreads(event, "spring") == expected


@pytest.mark.parametrize(
    ("line", "cap", "expected"),
    [
        ("standings_spread_cap = [100]", 70, "standings_spread_cap = [70]"),
        ("standings_spread_cap = [100]", 0, "standings_spread_cap = undef"),
        ("spread_cap = 100", [70, 90], "spread_cap = [70, 90]"),
        ("realm = 'thai'", 0, "spread_cap = undef"),
        ("realm = 'deu'", 70, "spread_cap = 70"),
    ],
)
def test_a_changed_cap_is_exported_under_its_own_key(line, cap, expected):
    event = set_spread_cap(with_config(f"division a a.t\nconfig {line}"), cap)
    assert exported_spreads(event)[1:] == [expected]


@pytest.mark.parametrize(
    ("text", "day"),
    [("1.3.2026", "2026-03-01"), ("1st-2nd Mar 2026", "2026-03-01"), ("1/3/2026", "2020-01-01")],
)
def test_a_date_is_read_unless_it_is_ambiguous(text, day):
    event = with_config(f"division a a.t\nconfig event_date = '{text}'")
    assert (str(event.date), bool(event.warnings)) == (day, "/" in text)


def test_an_archive_of_tsh_holds_its_divisions():
    text = f"division a a.t\n#begin_file name=a.t\n{A_T}#end_file name=a.t\n"
    assert spreads(parse_event(text.encode(), "spring.tsh"))[0] == ("A", 301)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("division a ../a.t", "line 1: the file '../a.t' is outside"),
        ("division a c.t", "holds no file c.t"),
        ("division a a.t\nconfig spread_cap = 2 * $x", "line 2: spread_cap must be a plain number"),
        ("config max_rounds = 3", "names no division"),
    ],
)
def test_a_configuration_that_cannot_be_followed_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        with_config(text)


def test_our_own_events_have_a_cap_too(own_home, capsys):
    event = play_round(new_event("Night", players="AB", spread_cap=30), lambda name: ord(name) * 99)
    assert spreads(event) == [("B", 30), ("A", -30)]
    assert spreads(set_spread_cap(event, 0))[0] == ("B", 99)
    assert enter(event, ["C"], "B").division("B").spread_cap == (30,)
    for command in ("import spring", "set Bär's_Open --spread-cap 20,40"):
        assert main(["tournament", *(it.replace("_", " ") for it in command.split())]) == 0
    capsys.readouterr()
    main(["tournament", "standings", "Bär's Open", "--division", "A", "--json"])
    assert json.loads(capsys.readouterr().out)["standings"][0]["spread"] == 60
