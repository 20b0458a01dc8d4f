import pytest
from grouping import add, stored

from harvest.avatars import is_avatar, with_known_avatars
from harvest.share import Share

ANN, ANN_AGAIN, BOB = "avatar 7f0dc9977653", "avatar 8f0dc9986653", "avatar c88898ab7976"
ONE, OTHER = ("bybbb", "ggggg"), ("bbgbb", "ggggg")


def game(day, player, rows=ONE):
    return Share(day, rows, player=player)


def players(shares, known=()):
    return [share.player for share in with_known_avatars(shares, known)]


@pytest.mark.parametrize("name", [None, "Ann", "avatar fan", "avatar 7f0d", f"{ANN} (1)"])
def test_other_names_are_left_alone(name):
    assert not is_avatar(name)
    assert players([game(1, name), game(1, BOB)], [ANN]) == [name, BOB]


def test_near_fingerprints_take_the_first_name():
    assert players([game(1, ANN), game(1, BOB), game(2, ANN_AGAIN)]) == [ANN, BOB, ANN]


def test_a_known_name_wins():
    assert players([game(1, ANN)], ["Cy", BOB, ANN_AGAIN]) == [ANN_AGAIN]


def test_one_game_in_two_pictures_is_one_players():
    assert players([game(1, ANN), game(1, ANN_AGAIN)]) == [ANN, ANN]


def test_two_games_of_a_day_are_two_players_in_whatever_order_they_come_again():
    singles = [game(1, ANN), game(1, ANN_AGAIN, OTHER)]
    summary = [game(1, ANN, OTHER), game(1, f"{ANN} (2)")]
    named = with_known_avatars(singles + summary)
    assert [share.player for share in named] == [ANN, f"{ANN} (2)", f"{ANN} (2)", ANN]
    assert with_known_avatars(named) == named


def test_a_group_keeps_a_renamed_avatars_name():
    add([game(1, ANN), game(1, BOB)]).rename_player(ANN, "Ann")
    add([game(1, ANN_AGAIN), game(2, ANN_AGAIN)])
    add([game(2, ANN, OTHER)])
    assert stored() == [game(1, "Ann"), game(1, BOB), game(2, "Ann"), game(2, f"{ANN} (2)", OTHER)]
