"""An entry list loses nobody in silence."""

import io

import openpyxl
import pytest

from lexiko import InputError
from lexiko.cli.main import main
from lexiko.tournament import Player, read_event
from lexiko.tournament.files.entry_lists import parse_entries

HEADINGS = ["Name", "Rating"]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


@pytest.fixture
def enter(capsys, tmp_path, monkeypatch):
    """Enters a text or a workbook, and returns who is in the event and what was said."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEXIKO_HOME", str(tmp_path / "home"))
    main(["tournament", "new", "Night"])

    def enter(entries, status=0):
        path = tmp_path / "entries"
        path.write_text(entries) if isinstance(entries, str) else entries.save(path)
        assert main(["tournament", "enter", "Night", "--file", "entries"]) == status
        said = "".join(capsys.readouterr())
        main(["tournament", "export", "Night", "--to", "json"])
        (tmp_path / "night.json").write_text(capsys.readouterr().out)
        divisions = read_event(tmp_path / "night.json").divisions
        return [(it.name, x.name, x.rating, x.team) for it in divisions for x in it.players], said

    return enter


def test_each_sheet_with_headings_is_a_division(enter):
    book = workbook(
        Top=[HEADINGS, ["A", 1700]], Rest=[HEADINGS, ["B", 900]], Notes=[["Tea"]], Old=[["C"]]
    )
    book["Old"].sheet_state = "hidden"
    players, said = enter(book)
    assert players == [("Top", "A", 1700, ""), ("Rest", "B", 900, "")]
    assert "Division Top: 1; Division Rest: 1" in said
    assert "without the heading Name were not entered: Notes" in said
    assert "hidden sheets were not entered: Old" in said


def test_a_hidden_row_is_named_and_not_entered(enter):
    book = workbook(List=[["No", *HEADINGS], ["=1", "A", 1700], ["=2", "B", 1600], ["=3", "C"]])
    book["List"].row_dimensions[3].hidden = True
    players, said = enter(book)
    assert [name for _, name, _, _ in players] == ["A", "C"]
    assert "hidden rows were not entered: B 1600" in said


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ({"L": [HEADINGS, ["A", "=1600+100"]]}, "line 2: a formula has no saved result"),
        ({"L": [HEADINGS, ["A"], ['="B"']]}, "line 3: a formula has no saved result"),
        ({"L": [["A", "=1600+100"]]}, "line 1: a formula has no saved result"),
        ({"X": [["A", 1700]], "Y": [["B", 900]]}, "has the sheets X, Y; put the heading Name"),
        ({"X": [HEADINGS, ["A"]], "Y": [HEADINGS, ["A"]]}, "Y, line 2: A is on line 2 of sheet X"),
        ("Name,Rating,Name,Rating\nA,1700,B,900\n", "line 1: two lists stand side by side"),
        ("Player A\tReds\t1700\n", "line 1: 'Reds' may be a team or part of a name"),
        ("Player A, Player B, Player C\n", "line 1: this may be several players"),
        ("A 1700\nB 1600, C 1500\n", "line 2: this may be several players"),
        ("1700\tA\n1650\tB\n", "line 1: 1700 may be a rating"),
        ("C\n1700 A\n950 B\n", "line 2: 1700 may be a rating"),
    ],
)
def test_a_list_that_cannot_be_read_plainly_enters_nobody(enter, entries, cause):
    players, said = enter(entries if isinstance(entries, str) else workbook(**entries), status=2)
    assert players == []
    assert cause in said


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Player A\tReds\nB 1500\tBlues\t", [("Player A", 0, "Reds"), ("B", 1500, "Blues")]),
        ("B 0\nC unrated\nD NR Reds", [("B", 0, ""), ("C", 0, ""), ("D", 0, "Reds")]),
        ("E -\nF (unrated)\nG - H", [("E", 0, ""), ("F", 0, ""), ("G - H", 0, "")]),
        ("P 0\nP 1\nQ 0 1700", [("P 0", 0, ""), ("P 1", 0, ""), ("Q 0", 1700, "")]),
    ],
)
def test_a_team_or_a_missing_rating_is_no_part_of_a_name(enter, text, read):
    assert [player[1:] for player in enter(text)[0]] == read


@pytest.mark.parametrize("line", ["A - 1700 - X", "A: 1700 X", "A [1700*] X", "A 1.700, X"])
def test_the_signs_around_a_typed_rating_are_no_part_of_a_name(line):
    assert read(line) == {"": [Player("A", 1700, "X")]}


def test_running_numbers_and_members_numbers_are_not_doubted():
    assert (
        len(
            read("".join(f"{n}\t{'P' * (n // 26 + 1)}{chr(65 + n % 26)}\n" for n in range(250)))[""]
        )
        == 250
    )
    assert read("4711\tA\t1700\n4712\tB\t900")[""] == [Player("A", 1700), Player("B", 900)]


@pytest.mark.parametrize(
    "text",
    [
        "Division A\nP 1700\nQ\n\nDivision B\nR 900\n",
        "Night:\nGruppe A:\nP 1700\nQ\nGruppe B:\nR 900\n",
        "Groupe A :\n\nP 1700\nQ\nGroupe B :\nR 900\n",
        "Name,Rating\nDivision A,\nP,1700\nQ,\nDivision B,\nR,900\n",
        "Division A\nName;Rating\nP;1700\nQ;\n\nDivision B\nName;Rating\nR;900\n",
    ],
)
def test_a_line_that_names_a_division_begins_it(text):
    assert read(text) == {"A": [Player("P", 1700), Player("Q")], "B": [Player("R", 900)]}


def test_a_division_above_the_only_headings_is_a_title():
    assert read("Division B\nName\nP\n") == {"": [Player("P")]}


def test_cells_and_totals_that_are_not_entered_are_named(enter):
    said = enter("A;1700;Reds;B\nSum;1700\n")[1]
    assert "cells after the team were not entered: B" in said
    assert "totals were not entered: Sum" in said


def read(data, source=None):
    return parse_entries(data, source).divisions


@pytest.mark.parametrize(
    "text",
    [
        "Name,Rating,Team\nÄ B,1700,X\nC,,\n",
        "Club night\n\nNr.;Vorname;Name;Elo;Mannschaft;E-Mail\n1;Ä;B;1.700;X;\n;;;;;\n2;;C;-;;\n",
        "Nom;Prénom;Cote;Équipe\nB;Ä;1 700;X\nC;;NC;\nMoyenne;;1700;\n",
        "Nombre;Apellidos;Elo;Equipo\nÄ;B;1.700;X\nC;;;\n",
        "Name,Surname,Rating,Team\nÄ B,B,1700,X\n,C,,\n",
        'sep=;\r\nPlayers;;\r\nTEAM ; player ;Rating\r\nX;"Ä B";1700,0\r\n;C;unrated\r\n',
        "```\nName,Rating,Team\nÄ B,1.7E+03,X\nC,NaN,\nTotal,1700,\n```\n",
        "Ä B\t1,700\tX\nC\n",
        "1. Ä  B 1700 X\n2. C\n",
        "Ä B, 1700, X\n\nC\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_an_entry_list_reads_however_it_was_saved(text, encoding):
    assert read(text.encode(encoding)) == {"": [Player("Ä B", 1700, "X"), Player("C")]}


def test_a_comma_in_a_typed_name_stays_in_it():
    names = [player.name for player in read("B, A 1700\nD, C, 1600\nF, E, Jr.\nPlayer 1")[""]]
    assert names == ["B, A", "D, C", "F, E, Jr.", "Player 1"]


def test_an_empty_rating_keeps_the_team_in_its_place():
    assert read("\tB, A\t\tX")[""] == [Player("B, A", 0, "X")]


def test_headings_are_neither_invented_nor_entered_as_players():
    assert [player.name for player in read("A\nLast, B")[""]] == ["A", "Last, B"]
    assert read("Name;Elo 2026\nA;1500")[""] == [Player("A", 1500)]
    with pytest.raises(InputError, match=r"line 1: .* the heading Name"):
        read("Navn;Rating\nA;1500")


def test_a_workbook_is_read_from_the_sheet_that_has_the_list():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (
        ["Open"],
        [],
        [None, "Name", "Rating", "Division"],
        [None, "A", 1700.0, 1],
        [None, "B", "1650", "B"],
    ):
        sheet.append(row)
    book.save(saved)
    assert read(saved.getvalue()) == {"1": [Player("A", 1700)], "B": [Player("B", 1650)]}
    with pytest.raises(InputError, match="workbook"):
        read(saved.getvalue()[:-40])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A,x", "'x' under rating"),
        ("A,17000", "a rating is from"),
        (",1700,X", "no name"),
        ("b,1", "on line 2 too"),
        ("D, C,1700,X", "in quotes"),
    ],
)
def test_a_fault_in_an_entry_list_names_its_line(text, cause):
    with pytest.raises(InputError, match=f"list.csv, line 3: .*{cause}"):
        read(f"Name,Rating,Team\nB,1500\n{text}\n", "list.csv")


@pytest.mark.parametrize("title", ["Night 2026:\n", "Night 2026\n=====\n", "# Night 2026\n\n"])
def test_a_title_is_not_entered_as_a_player(title):
    assert read(f"{title}A 1700\nB\n") == {"": [Player("A", 1700), Player("B")]}


def test_a_title_is_marked_in_a_workbook_as_in_text():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in ([None, "# Spring Open"], [None, "A", 1700], [None, "B"]):
        book.active.append(row)
    book.save(saved)
    assert read(saved.getvalue()) == {"": [Player("A", 1700), Player("B")]}


def test_a_first_line_that_stands_apart_must_be_told_from_a_title():
    assert len(read("C 1650\n\nA 1700\nB\n")[""]) == 3
    assert len(read("C\n\nA\n\nB\n")[""]) == 3
    with pytest.raises(InputError, match="line 1: 'Night 2026' looks like a title"):
        read("Night 2026\n\nA 1700\nB\n")


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        ("Spring\nA 1700\nB 1650\nC", ["Spring"]),
        ("Spring 2019\nA\nB", ["Spring"]),
        ("Spring 2026\nA 1700\nB", ["Spring"]),
        ("Night 12.05.2026\nA\nB", ["Night 12.05.2026"]),
        ("C\nA\nB 1650", []),
        ("C 2099\nA 1700\nB", []),
        ("Open 1700\nA\nB", []),
        ("C 1700 Scrabble Club\nA\nB", []),
        ("Open 1\nOpen 2\nB", []),
        ("Name,Rating\nOpen,\nA,1700\nB,1650", []),
    ],
)
def test_a_first_line_that_may_be_a_name_is_entered_and_a_doubt_is_told(text, doubted):
    parsed = parse_entries(text)
    assert len(parsed.divisions[""]) == len(text.splitlines()) - text.startswith("Name")
    assert [parsed.possible_title] == (doubted or [None])
