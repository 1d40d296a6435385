import pytest

from lexiko.base import files
from lexiko.base.errors import InputError
from lexiko.formats.editions import load_edition
from lexiko.lexicon.readers.text import parse_words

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
        "# words\ncat\ndog\n",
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
        "# word, definition\nCAT a pet\nDOG\n",
        "cat\ta pet\ndog\n",
        'word,definition\ncat,"a pet"\ndog,\n',
        "Pets\n\nWord;Definition\ncat;a pet\ndog;\n",
        "My word list\nCAT;a pet\nDOG\n",
    ],
)
def test_a_definition_follows_its_word(text):
    assert read(text)[:2] == (["CAT", "DOG"], {"CAT": "a pet"})


def test_a_phrase_is_skipped_and_a_list_of_them_is_refused():
    with pytest.raises(InputError, match=r"line 1: 'cat pet' may be a phrase, .* with a tab"):
        read("cat pet\ndog hound\nemu")
    words, _, skipped = read("cat\nice cream\ndog")
    assert (words, skipped) == (["CAT", "DOG"], {"more than one word": (1, ((2, "ice cream"),))})


def test_each_skipped_line_has_its_reason_and_number_across_chunks(monkeypatch):
    monkeypatch.setattr(files, "_CHUNK_SIZE", 5)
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


def test_a_sample_comes_from_all_over_a_list():
    words = parse_words("aa\nbb\ncc\ndd\n", ENGLISH, "list.txt")
    assert words.sample(ENGLISH, 2) == ["AA", "CC"]
    assert words.sample(ENGLISH, 9) == ["AA", "BB", "CC", "DD"]


def test_names_can_be_left_out_by_their_capitals():
    words, _, skipped = read("London\ncat\nUSA\n", skip_capitalised=True)
    assert (words, skipped["capitalised"][0]) == (["CAT"], 2)


def test_input_past_the_limits_is_refused(monkeypatch):
    with pytest.raises(InputError, match=r"list\.txt, line 2: is longer than"):
        read("cat\n" + "dog " * 3000)
    monkeypatch.setattr("lexiko.lexicon.word_list.MAX_WORDS", 2)
    with pytest.raises(InputError, match="limit of 2 lines"):
        read("cat\ndog\nemu\n")


def test_the_marks_of_players_lists_are_not_part_of_a_word():
    assert read("QI#\nOK+\tall right\nZA$\nZEN*\n")[:2] == (["OK", "QI", "ZA"], {"OK": "all right"})


@pytest.mark.parametrize(
    "text",
    [
        "AA AB AD AE AG\nAH AI AL AM\nAN",
        "cat;dog;bird\nyak;emu;ice cream;gnu",
        "cat, cats, catty\nemu\ngnu\nyak",
        "Cat, dog",
        "cat dog bird",
        "cat\tdog\tbird",
    ],
)
def test_several_words_a_line_are_not_taken_for_definitions(text):
    with pytest.raises(InputError, match="line 1: holds several words"):
        read(text)


def test_runs_of_words_are_found_below_many_single_words():
    with pytest.raises(InputError, match="line 41: holds several words"):
        read("emu\n" * 40 + "cat, cats, catty\ndog, dogs, doggy\n")
    assert read("MY OWN SCRABBLE WORDS\nCAT\nDOG\n")[0] == ["CAT", "DOG"]


def test_small_letters_after_a_word_in_capitals_are_its_definition():
    assert read("CAT;pet;noun\nDOG;pet;noun\n")[0] == ["CAT", "DOG"]


def test_a_definition_may_happen_to_be_in_alphabetical_order():
    assert read("aa\tcindery lava rock\nab\tan abdominal muscle\n")[0] == ["AA", "AB"]


@pytest.mark.parametrize(
    "text",
    [
        "definition,word\na pet,cat\n,dog\n",
        'Word;Definition;Checked\ncat;"a pet";yes\ndog;;no\n',
        'word,definition\ncat,"a\npet"\ndog\n',
        "id\tword\tmeaning\n1\tcat\ta pet\n2\tdog\n",
        "word,definition\ncat,a pet\nad hoc,for this one purpose\ndog\n",
    ],
)
def test_a_table_is_read_by_its_headings(text):
    assert read(text)[:2] == (["CAT", "DOG"], {"CAT": "a pet"})


def test_a_table_with_an_index_needs_no_definitions():
    assert read(",word\n0,cat\n1,dog\n")[:2] == (["CAT", "DOG"], {})
    assert read("count;word\n\n70;cat\n9;dog\n")[:2] == (["CAT", "DOG"], {})
    assert read("cat,pet\nterm,word\ndog,pet\n")[0] == ["CAT", "DOG", "TERM"]


def test_a_quote_that_is_never_closed_swallows_no_row():
    words, _, skipped = read('word\tdefinition\ncat\t"a pet\nx\tone tile\ndog\ta hound\n')
    assert (words, skipped["shorter than 2 tiles"]) == (["CAT", "DOG"], (1, ((3, "x"),)))


@pytest.mark.parametrize(
    ("text", "heading", "kept"),
    [
        ("word\ncat\ndog\n", None, False),
        ('My list\n\n"Word"\ndog\ncat\n', None, False),
        ("sep=,\nword\ndog\ncat\n", True, False),
        ("word\ndog\ncat\n", None, True),
        ("word\nwork\nworm\n", None, True),
        ("cat\nword\ndog\n", True, True),
        ("word\ncat\ndog\n", False, True),
    ],
)
def test_a_first_line_that_says_word_is_a_heading_where_something_shows_it(text, heading, kept):
    words, _, skipped = read(text, heading=heading)
    assert ("WORD" in words, "a heading" in skipped) == (kept, not kept)
    assert len(words) == 2 + kept
