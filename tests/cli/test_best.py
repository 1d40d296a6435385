import json

import pytest

import lexiko
from lexiko.cli.main import main
from tests.analysis.test_review import GAME
from tests.cli.interrupting import interrupt_after

OPENING = "/".join(["15"] * 15) + " AEINRST/ 0/0 0"


def best(capsys, *arguments, status=0):
    assert main(["best", "--json", *map(str, arguments)]) == status
    out, err = capsys.readouterr()
    return {**json.loads(out), "seconds": None} if out else err


@pytest.fixture(scope="module")
def late():
    """The first position with each size of the bag, from games of the best plays by equity."""
    found = {}
    for seed in range(6):
        game = lexiko.Game(seed=seed, leaves="guess")
        while not game.is_over:
            found.setdefault(game.position.bag_size, game.position_at(len(game.moves) + 1).cgp())
            game.play(game.position.legal_moves(1)[0])
    return found


def test_a_simulation_keeps_to_its_iterations_and_candidates(capsys):
    result = best(capsys, OPENING, "--iterations", 400, "--candidates", 4, "--plies", 2)
    assert (result["method"], result["exact"], len(result["moves"])) == ("simulation", False, 4)
    assert 390 < result["iterations"] <= 400
    wins = [move["win"] for move in result["moves"]]
    assert wins == sorted(wins, reverse=True)
    assert all(0 < move["error"] < 0.1 and move["score"] > 60 for move in result["moves"])
    assert result["line"] == [result["moves"][0]["notation"]]


@pytest.mark.parametrize(
    ("bag", "method"), [(86, "simulation"), (1, "pre-endgame"), (0, "endgame")]
)
def test_the_method_suits_the_bag_and_threads_do_not_change_the_answer(bag, method, late, capsys):
    options = [late[bag], "--iterations", 1000, "--seed", 3]
    result = best(capsys, *options, "--threads", 1)
    assert result["method"] == method
    assert result == best(capsys, *options, "--threads", 3)


def test_a_pre_endgame_lists_every_draw(late, capsys):
    draws = best(capsys, late[1], "--iterations", 1000)["moves"][0]["draws"]
    assert {draw["tiles"] for draw in draws} == set(lexiko.Position.from_cgp(late[1]).unseen)
    assert sum(draw["chance"] for draw in draws) == pytest.approx(1)
    assert main(["best", late[1], "--iterations", "1000"]) == 0
    assert "with every " in capsys.readouterr().out


def test_the_move_played_in_a_game_is_judged_too(tmp_path, capsys):
    (tmp_path / "game.gcg").write_text(GAME)
    assert main(["best", str(tmp_path / "game.gcg"), "--turn=1", "--iterations=200"]) == 0
    last = capsys.readouterr().out.splitlines()[-1]
    assert "8G AT" in last
    assert last.endswith("played")


def test_ctrl_c_prints_the_result_so_far(capsys, monkeypatch):
    interrupt_after(monkeypatch, 0)
    assert best(capsys, OPENING, "--seconds", 1000, status=130)["iterations"] > 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([OPENING.replace("/ 0", "/ZZ 0")], "too many Z"),
        ([OPENING.replace("AEINRST", "")], "rack"),
        ([OPENING, "--seconds=-1"], "above zero"),
        ([OPENING, "--seconds=inf"], "above zero"),
        ([OPENING, "--candidates=0"], "candidates must be"),
    ],
)
def test_bad_input_is_a_clear_error(arguments, cause, capsys):
    assert cause in best(capsys, *arguments, status=2)


def test_python_gives_the_same_answer_and_never_sees_the_other_rack(capsys):
    game = lexiko.Game(seed=1)
    result = lexiko.best(game.position, iterations=300)
    hidden = best(capsys, game.position_at(1).cgp(), "--iterations", 300, "--rules", "home")
    assert [move.win for move in result.moves] == [move["win"] for move in hidden["moves"]]
    assert result.moves[0] in game.position.legal_moves()


def test_python_reviews_a_file(tmp_path):
    (tmp_path / "game.gcg").write_text(GAME)
    review = lexiko.analyze(tmp_path / "game.gcg", iterations=100)
    assert [(turn.player, turn.phony) for turn in review.turns[:2]] == [("A", False), ("B", True)]
    assert review.turns[0].reason in review.gcg()
    assert review.turns[0].reason in review.html()
