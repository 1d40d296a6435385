import json

import pytest

from lexiko.cli.main import main


@pytest.mark.parametrize(
    ("words", "valid"),
    [(["bär"], True), (["BÄR", "Maß"], True), (["bär", "bar"], False), (["bär's"], False)],
)
def test_a_play_is_judged_as_a_whole(tmp_path, capsys, words, valid):
    path = tmp_path / "list.txt"
    path.write_text("BÄR\nMASS\n", encoding="utf-8")
    options = ["--edition", "german", "--lexicon", str(path), "--json"]
    assert main(["words", "judge", *words, *options]) == (0 if valid else 1)
    assert json.loads(capsys.readouterr().out)["valid"] is valid


def test_the_verdict_does_not_say_which_word_failed(capsys):
    assert main(["words", "judge", "qi", "zzx"]) == 1
    assert capsys.readouterr().out == "Not valid in english: QI, ZZX\n"
