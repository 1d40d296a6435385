"""The answers of another engine for real positions."""

import json

import pytest

from lexiko.engine.leaves.loading import load_leaves
from lexiko.engine.move_table import PLAY, MoveTable, ranked_rows
from lexiko.engine.moves import Engine
from lexiko.formats.cgp import read_cgp
from lexiko.formats.editions import load_edition
from lexiko.installed.lexicons import load_lexicon
from lexiko.rules.ruleset import NASPA


@pytest.mark.parametrize(("name", "words"), [("english", "enable.txt"), ("catalan", "catalan.kwg")])
def test_every_reference_position_agrees(reference_data, name, words):
    folder = reference_data / "reference"
    edition = load_edition(name)
    lexicon = load_lexicon(edition, folder / words)
    engine = Engine(edition, lexicon, load_leaves(edition, lexicon, folder / f"{name}.klv2"))
    lines = (folder / f"plays-{name}.jsonl").read_text("utf-8").splitlines()
    assert len(lines) >= 150
    for answer in map(json.loads, lines):
        position = read_cgp(answer["cgp"], edition).position
        moves = MoveTable(position, ranked_rows(engine, position, None, "equity", NASPA))
        scores, equities = (column[moves.kind == PLAY] for column in (moves.score, moves.equity))
        assert (len(scores), scores.sum()) == (answer["plays"], answer["score_sum"]), answer["cgp"]
        assert scores.max(initial=0) == (answer["best_score"] or 0), answer["cgp"]
        if answer.get("best_equity") is not None:
            assert equities[0] == pytest.approx(answer["best_equity"], abs=0.006), answer["cgp"]
