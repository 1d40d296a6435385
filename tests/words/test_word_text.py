import pytest

from lexiko.base.errors import InputError
from lexiko.formats.editions import load_edition
from lexiko.words import word_list, word_text
from lexiko.words.word_text import parse_words

ENGLISH = load_edition("english").alphabet


def read(text, **options):
    found = parse_words(text, ENGLISH, "list.txt", **options)
    definitions = {ENGLISH.format_word(word): text for word, text in found.definitions.items()}
    skipped = {each.reason: (each.count, each.examples) for each in found.skipped}
    return sorted(map(ENGLISH.format_word, found)), definitions, skipped


@pytest.mark.parametrize(
    "text",
    [
        "CAT\nDOG\n",
        "cat\nDog",
        "# pets\n\n  cat \t\n\n\ndog\xa0\n",
        '"cat"\n""\n"dog"\n',
        "cat;;\n;;\ndog;;\n",
        "cat\n\ufeffdog\n",
    ],
)
def test_a_list_as_people_save_it_reads_like_a_clean_one(text):
    assert read(text) == (["CAT", "DOG"], {}, {})


@pytest.mark.parametrize(
    "text",
    [
        "CAT a  pet\nDOG\n",
        "cat\ta pet\ndog\n",
        'word,definition\ncat,"a pet"\ndog,\n',
        "Pets\n\nWord;Definition\ncat;a pet\ndog;\n",
        "My word list\nCAT;a pet\nDOG\n",
    ],
)
def test_a_definition_follows_its_word(text):
    assert read(text)[:2] == (["CAT", "DOG"], {"CAT": "a pet"})


def test_two_words_are_a_definition_only_where_most_lines_are_like_that():
    assert read("cat pet\ndog hound\nemu")[0] == ["CAT", "DOG", "EMU"]
    words, _, skipped = read("cat\nice cream\ndog")
    assert (words, skipped) == (["CAT", "DOG"], {"more than one word": (1, ((2, "ice cream"),))})


def test_each_skipped_line_has_its_reason_and_number_across_chunks(monkeypatch):
    monkeypatch.setattr(word_list, "_CHUNK_SIZE", 5)
    words, _, skipped = read(f"a\ncat\n\ndon't\n{'x' * 21}\n{'x' * 22}\ncan't verb [v]\n")
    assert words == ["CAT", "X" * 21]
    assert skipped == {
        "shorter than 2 tiles": (1, ((1, "a"),)),
        'no tile for "\'"': (2, ((4, "don't"), (7, "can't"))),
        "longer than 21 tiles": (1, ((6, "x" * 22),)),
    }


def test_length_is_counted_in_tiles():
    found = parse_words("ch\n" + "ch" * 21, load_edition("spanish").alphabet, "list.txt")
    assert [len(word) for word in found] == [21]


def test_names_can_be_left_out_by_their_capitals():
    words, _, skipped = read("London\ncat\nUSA\n", skip_capitalised=True)
    assert (words, skipped["capitalised"][0]) == (["CAT"], 2)


def test_input_past_the_limits_is_refused(monkeypatch):
    with pytest.raises(InputError, match=r"list\.txt, line 2: is longer than"):
        read("cat\n" + "dog " * 3000)
    monkeypatch.setattr(word_text, "MAX_WORDS", 2)
    with pytest.raises(InputError, match="limit of 2 lines"):
        read("cat\ndog\nemu\n")


def test_a_table_with_the_definitions_first_is_refused():
    with pytest.raises(InputError, match="line 1: the words must be in the first column"):
        read("definition,word\na pet,cat\n")


def test_the_marks_of_players_lists_are_not_part_of_a_word():
    assert read("QI#\nOK+\tall right\nZA$\nZEN*\n")[:2] == (["OK", "QI", "ZA"], {"OK": "all right"})


@pytest.mark.parametrize("text", ["AA AB AD AE AG\nAH AI AL AM\nAN", "ant,bee,cat,dog\n"])
def test_several_words_a_line_are_not_taken_for_definitions(text):
    with pytest.raises(InputError, match="line 1: holds several words"):
        read(text)


def test_a_definition_may_happen_to_be_in_alphabetical_order():
    assert read("aa\tcindery lava rock\nab\tan abdominal muscle\n")[0] == ["AA", "AB"]
