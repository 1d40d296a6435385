"""Which word list judges a game, and the defaults that a user can set."""

import gc
import io
import json
import weakref
from pathlib import Path

import pytest

import lexiko
from lexiko.cli.main import main
from lexiko.engine.moves import AMENDED_ENGINES
from lexiko.engine.players.vocabulary import everyday_engine
from tests.real_games import real_games

pytestmark = pytest.mark.usefixtures("own_home")

PLAYERS = "#player1 a Player A\n#player2 b Player B\n"
MOVES = ">a: EIJMORT 8D IMOJE +30 30\n>b: AAKLNUW F8 .L +2 2\n"
NAMELESS = PLAYERS + MOVES
CSW = "#lexicon CSW21\n" + NAMELESS
RECORDED = (
    "#character-encoding UTF-8\n#lexicon english\n#tile-distribution english\n"
    "#player1 A A\n#player2 B B\n>A: EIJMORT 8D IMOJE +30 30\n>B: AAKLNUW F8 .L +2 2\n"
)
"""As every release writes a game that was played with the bundled list."""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("club.txt").write_text("OL\nJO\nMOT\nRETAINS\nCAT\nCATS\n")


@pytest.fixture
def run(capsys):
    def run(*arguments, status=0):
        assert main(list(arguments)) == status
        out, err = capsys.readouterr()
        return list(map(json.loads, out.splitlines())) if "--json" in arguments else out + err

    return run


@pytest.fixture
def review(run):
    def review(text, *options):
        Path("game.gcg").write_text(text)
        return run("analyze", "game.gcg", "--iterations=50", "--json", *options)[0]

    return review


def verdicts(review):
    return review["lexicon"], review["lexicon_basis"], [turn["phony"] for turn in review["turns"]]


def test_words_that_stayed_are_valid_and_every_output_says_by_which_list(run, review):
    found = review(CSW, "--html=out.html", "--gcg=out.gcg")
    assert verdicts(found) == ("english", "stand-in", [False, False])
    assert found["game_lexicon"] == "CSW21"
    assert all(turn["best"] for turn in found["turns"])
    run("analyze", "out.gcg", "--iterations=1", "--gcg=again.gcg")
    shown = run("analyze", "game.gcg", "--iterations=1")
    for text in (shown, Path("out.html").read_text("utf-8"), Path("again.gcg").read_text("utf-8")):
        assert text.count("Word list: english; not the game") == 1
        assert "Not in the word list" not in text
    assert "#lexicon CSW21" in Path("again.gcg").read_text("utf-8")


def test_the_search_knows_a_word_that_stayed(run, review):
    text = PLAYERS + ">a: EIJMOSZ 8B JIZMOES +130 130\n"
    [turn] = review(text)["turns"]
    assert "JIZMOES" in turn["best"]
    assert (turn["grade"] != "blunder", turn["missed_bingo"]) == (True, None)
    [ranking] = run("moves", "game.gcg", "--turn=1", "--top=1", "--json")
    assert ("JIZMOES" in ranking["moves"][0]["notation"], ranking["lexicon"]) == (True, "english")
    assert "JIZMOES" in str(lexiko.read_gcg("game.gcg").position_at(1).legal_plays(1)[0])


def test_a_word_that_was_challenged_off_is_a_phony_and_never_recommended(review):
    [turn] = review(PLAYERS + ">a: EIQRSUZ 8D QUIZERS +120 120\n>a: EIQRSUZ -- -120 0\n")["turns"]
    assert turn["phony"]
    [turn] = review(PLAYERS + ">a: AEJKOXY 8D JOKEY +54 54\n>a: AEJKOXY -- -54 0\n")["turns"]
    assert turn["phony"]
    assert "JOKEY" not in turn["best"]


@pytest.mark.parametrize(
    ("text", "options", "basis"),
    [
        (RECORDED, [], "own"),
        (CSW, ["--lexicon=english"], "chosen"),
        (NAMELESS, [], "stand-in"),
        (RECORDED.replace("#lexicon english", "#lexicon ENGLISH"), [], "stand-in"),
        (RECORDED.replace("#tile-distribution english\n", ""), [], "stand-in"),
        ("#lexicon english\n#tile-distribution english\n" + NAMELESS, [], "stand-in"),
    ],
    ids=["recorded", "chosen", "nameless", "namesake", "other-writer", "converted"],
)
def test_a_bundled_list_judges_only_if_chosen_or_played_with(run, review, text, options, basis):
    expected = "english", basis, [basis != "stand-in"] * 2
    assert verdicts(review(text, *options)) == expected
    assert verdicts(review(run("replay", "game.gcg", "--to=gcg"), *options)) == expected


def test_an_installed_list_judges_the_games_that_name_it(run, review):
    run("lexicon", "add", "club.txt", "--name=csw21")
    assert verdicts(review(CSW)) == ("csw21", "own", [True, False])


def test_python_gives_the_same_verdicts():
    Path("game.gcg").write_text(CSW)
    found = lexiko.analyze("game.gcg", iterations=20)
    assert (found.lexicon, found.lexicon_basis) == ("english", "stand-in")
    assert [turn.phony for turn in found.turns] == [False, False]
    assert all("CSW21" in text for text in (found.html(), found.gcg(), found._repr_html_()))
    chosen = lexiko.analyze(lexiko.read_gcg("game.gcg", lexicon="english"), iterations=20)
    assert [turn.phony for turn in chosen.turns] == [True, True]


def test_the_quiz_drills_only_bingos_that_the_game_allowed(run, monkeypatch):
    def added(header, move):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO()))
        Path("game.gcg").write_text(f"{header}{PLAYERS}>a: {move}\n")
        return run("words", "quiz", "--game=game.gcg")

    stayed = added("#lexicon CSW21\n", "AEINRST 8H RETANIS +66 66")
    assert "Missed bingos added: 0 (word list: english)" in stayed
    assert "not the game's own (CSW21)" in stayed
    run("lexicon", "add", "club.txt")
    assert "added: 0" in added("#lexicon club\n", "ACEINST 8G CAT +10 10")
    assert "added: 1" in added("", "ACEINST 8G CAT +10 10")


def test_ones_own_list_can_be_the_default(run, review):
    run("lexicon", "add", "club.txt")
    run("words", "judge", "OL", status=1)
    assert run("lexicon", "default", "CLUB") == "club is now the default word list of english.\n"
    assert run("words", "judge", "OL", "--json")[0]["lexicon"] == "club"
    assert run("words", "judge", "OL", "--edition=english-super", "--json")[0]["lexicon"] == "club"
    assert lexiko.Lexicon.load().name == "club"
    assert [it["name"] for it in run("lexicon", "list", "--json") if not it["default"]] == [
        "english"
    ]
    assert verdicts(review(NAMELESS)) == ("club", "chosen", [True, False])
    assert verdicts(review(CSW)) == ("club", "stand-in", [False, False])
    run("lexicon", "remove", "club")
    assert run("words", "judge", "OL", "--json", status=1)[0]["lexicon"] == "english"


def test_a_saved_game_keeps_its_list_when_the_default_changes(run, review):
    game = lexiko.Game(players=["A", "B"], seed=1)
    game.save("game.json")
    run("lexicon", "add", "club.txt")
    run("lexicon", "default", "club")
    run("editions", "--default=french")
    assert len(lexiko.Game.load("game.json").position.legal_plays()) > 100
    assert verdicts(review(RECORDED)) == ("english", "own", [True, True])


def test_the_default_edition_holds_wherever_none_is_named(run):
    english = lexiko.Game(seed=1)
    run("editions", "--default=german")
    assert run("words", "judge", "Bär", "--json")[0]["lexicon"] == "german"
    assert [it["id"] for it in run("editions", "--json") if it["default"]] == ["german"]
    assert "Ä" in lexiko.Game(seed=1).position.unseen + lexiko.Game(seed=1).position.rack
    assert "Ä" in lexiko.Position.from_cgp("/".join(["15"] * 15) + " AB/ 0/0 0").unseen
    assert "Ä" not in lexiko.Position.from_cgp(english.position.cgp()).unseen
    for move, edition in (("EIN 8G EIN +6 6", "german"), ("CAT 8G CAT +10 10", "english")):
        Path("game.gcg").write_text(f"{PLAYERS}>a: {move}\n")
        assert run("replay", "game.gcg", "--json")[0]["edition"] == edition


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("lexicon default nowhere", "there is no word list 'nowhere'"),
        ("lexicon default german --edition english", "is for the german edition"),
        ("editions --default klingon", "klingon"),
    ],
)
def test_a_default_that_cannot_work_is_refused(run, own_home, command, cause):
    assert cause in run(*command.split(), status=2)
    assert not (own_home / "settings.toml").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version = 2", "line 1: settings of version 2 need a newer Lexiko"),
        ('version = 1\nedition = "elvish"', "line 2: there is no edition 'elvish'"),
        ("[lists]\nenglish = 3", "line 2: english must be text"),
        ("edition = ", "is not valid TOML"),
    ],
)
def test_faulty_settings_are_named(run, own_home, text, cause):
    (own_home / "settings.toml").write_text(text)
    message = run("words", "judge", "CAT", status=2)
    assert "settings.toml" in message
    assert cause in message


def test_settings_of_version_1_are_read(run, own_home):
    text = 'version = 1\r\nedition = "english-super"\r\n\r\n[lists]\r\n"english" = "club"\r\n'
    run("lexicon", "add", "club.txt")
    (own_home / "settings.toml").write_text(text, "utf-8-sig", newline="")
    [chosen] = [it for it in run("editions", "--json") if it["default"]]
    assert (chosen["id"], chosen["default_lexicon"]) == ("english-super", "club")


def test_no_word_that_stayed_in_a_real_game_is_a_phony(run, reference_data):
    games = real_games(reference_data)
    for name, text in games.items():
        Path(name).write_bytes(text)
    reviews = run("analyze", *games, "--seconds=0.001", "--json")
    turns = [turn for review in reviews for turn in review["turns"]]
    assert len(reviews) == len(games)
    assert [turn["phony"] for turn in turns] == [turn["withdrawn"] for turn in turns]
    assert sum(turn["best"] is not None for turn in turns) > 40


def test_games_that_are_kept_do_not_keep_an_index_each(run):
    run("lexicon", "add", "club.txt")
    run("lexicon", "default", "club")
    games, indexes = [], []
    for letter in "BCDEFGH":
        Path("game.gcg").write_text(
            f"#lexicon CSW21\n{PLAYERS}>a: AAAAA{letter}J 8G {letter}J +0\n"
        )
        games.append(game := lexiko.read_gcg("game.gcg"))
        lexiko.analyze(game, iterations=1, threads=1)
        indexes.append(weakref.ref(game.position._resources.engine.lexicon.index))
        assert everyday_engine(game.position._resources.engine, 5)
    gc.collect()
    assert len({it() for it in indexes} - {None}) == AMENDED_ENGINES
