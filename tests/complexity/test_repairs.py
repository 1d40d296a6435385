"""Each repair of the printed proof is needed: without it, a formula gets the wrong verdict."""

from dataclasses import replace

from lexiko.complexity import End, Formula, reduce, solve

PREFIX = (("e", 1), ("a", 2))


def test_an_empty_bag_would_end_a_solitaire_before_its_last_clause():
    instance = reduce(Formula(1, ((1,), (-1,))), "solitaire").instance
    assert not solve(instance).solvable
    assert solve(replace(instance, end=End.BAG_EMPTY)).solvable


def test_without_padding_the_game_would_end_before_the_winning_tile():
    instance = replace(reduce(Formula(2, ((1,),), PREFIX), "placement").instance, end=End.GO_OUT)
    assert solve(instance).winner == 0
    assert solve(replace(instance, bag=instance.bag[: instance.bag.index("@") + 1])).winner == 1


def test_without_a_word_of_its_own_the_winning_tile_could_be_denied_a_place():
    instance = reduce(Formula(2, ((1, 2),), PREFIX), "placement").instance
    assert solve(instance).winner == 0
    fewer = tuple(word for word in instance.dictionary if word != ("#", "@"))
    assert solve(replace(instance, dictionary=fewer)).winner == 1
