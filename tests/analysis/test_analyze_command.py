import json
from pathlib import Path

import pytest

from lexiko.cli.main import main
from tests.analysis.test_review import GAME
from tests.cli.interrupting import interrupt_after

QUICK = ("--iterations", "100")


@pytest.fixture(autouse=True)
def _games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("games/one.gcg", "games/later/ONE.GCG"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(GAME)


def analyze(capsys, *arguments, status=0):
    assert main(["analyze", *QUICK, "--json", *arguments]) == status
    out, err = capsys.readouterr()
    return list(map(json.loads, out.splitlines())), err


def test_each_turn_has_the_fixed_fields_at_any_thread_count(capsys):
    (review,), _ = analyze(capsys, "games/one.gcg", "--threads=1")
    first = review["turns"][0]
    assert first["played"] == "8G AT"
    assert first["best"] == first["missed_bingo"] is not None
    assert 0 < first["win_lost"] < 1 < first["spread_lost"]
    assert analyze(capsys, "games/one.gcg", "--threads=3")[0] == [review]


def test_a_bad_file_does_not_stop_the_batch(capsys):
    Path("games/bad.gcg").write_text(">a: CAT 8Z CAT +10 10\n")
    Path("games/notes.json").write_text("{}")
    reviews, err = analyze(capsys, "missing.gcg", "games", "--html=out.html", status=2)
    assert [Path(review["file"]).name for review in reviews] == ["ONE.GCG", "one.gcg"]
    assert len(err.splitlines()) == 2
    assert "bad.gcg, line 1" in err
    assert Path("out.html").read_text("utf-8").count("<section>") == 2


@pytest.mark.parametrize("given", ["photos", "photos/1.JPG", "photos/unnamed"])
def test_pictures_are_pointed_to_the_command_that_reads_them(capsys, given):
    Path("photos").mkdir()
    for name in ("photos/1.JPG", "photos/unnamed", "games/board.jpg"):
        Path(name).write_bytes(b"\xff\xd8\xff\xe0")
    reviews, err = analyze(capsys, given, "games", status=2)
    assert (len(reviews), len(err.splitlines())) == (2, 1)
    assert f"{given}: pictures are no game yet; make one with: lexiko scan" in err


def test_annotated_games_of_the_same_name_are_all_kept(capsys):
    analyze(capsys, "games", "--gcg=notes")
    written = [path.read_text("utf-8") for path in Path("notes").iterdir()]
    assert [text.count("Lexiko: ") for text in written] == [5, 5]


@pytest.mark.parametrize("option", ["--gcg=games", "--gcg=games/one.gcg", "--html=games/one.gcg"])
def test_a_game_is_never_overwritten(option, capsys):
    reviews, err = analyze(capsys, "games", option, status=2)
    assert (reviews, Path("games/one.gcg").read_text()) == ([], GAME)
    assert "write somewhere else" in err


def test_ctrl_c_prints_and_writes_the_turns_so_far(capsys, monkeypatch):
    interrupt_after(monkeypatch, 0.5)
    (review,), _ = analyze(capsys, "games", "--html=out.html", status=130)
    assert (len(review["turns"]), review["complete"]) == (2, False)
    assert "stopped after 2 of 4 turns" in Path("out.html").read_text("utf-8")


def test_the_table_gives_reasons_and_totals(capsys):
    assert main(["analyze", "games/one.gcg", *QUICK]) == 0
    out = capsys.readouterr().out
    assert all(
        text in out for text in ("Missed the bingo", "in part", "Missed bingos", "Tiles of B")
    )


@pytest.mark.parametrize("option", ["--seconds=0", "--seconds=nan", "--iterations=0", "--rules=x"])
def test_a_bad_option_is_one_message(option, capsys):
    reviews, err = analyze(capsys, "games", option, status=2)
    assert (reviews, len(err.splitlines())) == ([], 1)


def test_several_games_are_summed_up_by_player(capsys):
    Path("games/one.gcg").write_text(GAME.replace("#player2 b B", "#player2 b <C>"))
    Path("games/later/ONE.GCG").write_text(GAME.replace("#player1 a A", "#player1 a a"))
    assert main(["analyze", "games", *QUICK, "--html=out.html"]) == 0
    _, *rows = map(str.split, capsys.readouterr().out.partition("All 2 games\n")[2].splitlines())
    names_games_turns_bingos_phonies = [(*row[:3], *row[-2:]) for row in rows]
    assert names_games_turns_bingos_phonies == [
        ("a", "2", "4", "2", "0"),
        ("B", "1", "2", "0", "1"),
        ("<C>", "1", "2", "0", "1"),
    ]
    page = Path("out.html").read_text("utf-8")
    assert all(it in page for it in ('href="#game-2"', 'id="game-2"', "<td>&lt;C&gt;</td>"))
    assert "<C>" not in page


def test_a_game_in_another_language_than_the_word_list_is_pointed_out(capsys):
    Path("games/one.gcg").write_text("#tile-distribution french\n>a: CAT 8G CAT +10 10\n")
    _, err = analyze(capsys, "games", "--lexicon=english")
    assert err.count("\n") == 1
    assert "one.gcg is a game of french, but the word list english is for english" in err


def test_a_player_completes_a_rack(capsys):
    (review,), _ = analyze(capsys, "games/one.gcg", "--rack", "3=aeinrt")
    third = review["turns"][2]
    assert (third["rack"], third["partial_rack"]) == ("AEINRST", False)
    assert third["missed_bingo"]
    for command in (["moves"], ["best", *QUICK]):
        assert main([*command, "games/one.gcg", "--turn=3", "--rack=AEINRST", "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["moves"][0]["score"] > 50


@pytest.mark.parametrize(
    ("rack", "cause"),
    [("3", "as in 7=AEINRST"), ("9=A", "no turn 9"), ("3=ZZ", "turn 3"), ("3=ABCDEFG", "8 tiles")],
)
def test_a_rack_that_cannot_be_is_refused(rack, cause, capsys):
    assert cause in analyze(capsys, "games/one.gcg", "--rack", rack, status=2)[1]
