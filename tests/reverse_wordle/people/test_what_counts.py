"""Scores without grids, late games and mistyped numbers, from a file and through a group alike."""

import json

import pytest
from helpers import post

import reverse_wordle
from harvest.days import NYT


def message(sent, name, text):
    return f"{NYT.date_of(sent):%d/%m/%Y}, 08:10 - {name}: {text}"


def discord(*messages):
    """Each is its day, its text, its author's name, and those whom it mentions."""

    def user(name):
        return {
            "id": str(sum(map(ord, name))),
            "name": name.lower(),
            "nickname": name,
            "isBot": name == "Wordle",
        }

    return json.dumps(
        {
            "messages": [
                {
                    "timestamp": f"{NYT.date_of(day)}T07:00:00+00:00",
                    "content": text,
                    "author": user(name),
                    "mentions": [*map(user, others)],
                }
                for day, text, name, others in messages
            ]
        }
    )


@pytest.fixture(params=["file", "group", "csv"])
def table_of(request):
    def table_of(source, **options):
        if request.param == "file":
            return reverse_wordle.standings(source, **options)
        table = reverse_wordle.standings(source, group="family", **options)
        exported = reverse_wordle.find_group("family").export(csv=True)
        return table if request.param == "group" else reverse_wordle.standings(exported, **options)

    return table_of


def test_a_score_alone_is_a_game_but_talk_is_not(table_of):
    texts = [
        post(900),
        "Wordle 901 2/6",
        "Wordle 902 X/6 😩",
        "Wordle 903 1/6?",
        "b got Wordle 904 1/6",
        "Wordle 900 5/6",
    ]
    chat = "\n".join(message(900 + at % 5, "a", text) for at, text in enumerate(texts))
    (line,) = table_of(chat)
    assert line.scorecard == {900: "2", 901: "2", 902: "X"} and line.rated <= 1
    assert reverse_wordle.guess(chat).day == 900


def test_the_discord_apps_summary(table_of):
    summary = "Here are yesterday's results:\n👑 3/6*: @Big Al\n4/6: @Bo @Cy\nX/6: @Di"
    table = table_of(discord((900, post(900), "Bo", []), (901, summary, "Wordle", ["Big Al", "Bo", "Cy"])))
    assert {each.player: each.scorecard for each in table} == {
        "bo": {900: "2"},
        "Big Al": {900: "3"},
        "Cy": {900: "4"},
        "Di": {900: "X"},
    }


def test_a_grid_takes_the_place_of_its_score():
    for text in ("a: Wordle 900 2/6", f"a: {post(900)}", "a: Wordle 900 2/6"):
        (line,) = reverse_wordle.standings(text, group="family", luck=False)
    assert line.games == 1 and reverse_wordle.guess(group="family").grids == 1


@pytest.mark.parametrize("group", [None, "family"])
def test_a_late_game_is_kept_and_wins_nothing(group):
    lines = [message(day, "a", post(day, "bbbbb bybbg ggggg")) for day in range(900, 904)]
    lines += [message(sent, "b", post(day)) for day, sent in [(900, 900), (901, 903), (902, 903), (903, 903)]]
    table = reverse_wordle.standings("\n".join(lines), group=group, luck=False)
    assert (table[0].streak, table[0].late, table[0].days_won, table[0].scorecard[901]) == (2, 1, 3, "(2)")
    assert "'b' posted day 901 two or more days late" in table.notes[0]
    assert reverse_wordle.standings("\n".join(lines), group=group, luck=False, late=True)[0].streak == 4


def test_a_number_ahead_of_its_message_is_set_aside(table_of):
    lines = [message(day, "a", post(day)) for day in range(900, 903)] + [message(902, "b", post(960))]
    assert table_of("\n".join(lines), luck=False).title.endswith("8 Dec 2023")
    assert "number 960 on day 902" in reverse_wordle.read("\n".join(lines)).problems[0]


@pytest.mark.parametrize("shift", [-40, 40])
def test_dates_that_mostly_disagree_are_distrusted(shift):
    chat = "\n".join(message(day + shift, name, post(day)) for day in range(915, 920) for name in "ab")
    table = reverse_wordle.standings(chat, luck=False)
    assert [each.games for each in table] == [5, 5] and "we go by the numbers" in table.notes[0]


@pytest.mark.parametrize("group", [None, "family"])
@pytest.mark.parametrize(
    "form", [lambda text: discord((900, text, "a", [])), lambda text: message(900, "a", text)]
)
def test_tiles_that_spell_their_letters_give_the_words_but_not_the_verdict(form, group):
    words, colours = ["sheet", "ebony", "penny"], {"g": "green", "y": "yellow", "b": "grey"}
    rows = [reverse_wordle.score(word, "penny") for word in words]
    tiles = (
        "".join(f":{a}{colours[mark]}:" for a, mark in zip(*pair, strict=True))
        for pair in zip(words, rows, strict=True)
    )
    source = form("\n".join(["Wordle 900 3/6", *tiles]))
    (replay,) = reverse_wordle.replay(source, group=group)
    assert replay.is_typed and list(replay.games[0].words) == words
    assert reverse_wordle.standings(source, group=group)[0].luck == pytest.approx(replay.luck, abs=0.006)
    plain = reverse_wordle.guess(message(900, "a", post(900, " ".join(rows))))
    assert reverse_wordle.guess(source, group=group).candidates == plain.candidates


def test_a_day_in_full_width_digits():
    assert reverse_wordle.read("day,player,rows\n１２３４,a,bybbg ggggg\n").shares[0].day == 1234


def test_a_file_of_answers_is_one_change(run, tmp_path):
    reverse_wordle.guess(f"a: {post(900, 'ggggb yyyyy ggggg')}", group="family")
    (tmp_path / "answers.csv").write_text(
        f"day,answer\n898,shire\n899,cabin\n900,fuzzy\n{NYT.today() + 5},crane\n"
    )
    result = run("answer", "answers.csv")
    assert result.stdout == "Recorded 2 new answers.\n" and "Left out the answers of day 900" in result.stderr
    assert "Recorded 2 answers from a file" in run("group", "undo", "family").stdout
    assert reverse_wordle.record_answer(898, None) is None


@pytest.mark.parametrize(
    "rows", ["was away", "bybbg bbbbb", "bybb ggggg", "ggggg bybbg", "crane moist shire share shore spire"]
)
def test_a_tables_rows_that_are_no_game_give_no_score(rows):
    table = f"player,day,rows\na,900,{rows}\na,901,bybbg ggggg\n"
    found = reverse_wordle.standings(table.encode(), period="all", luck=False)
    assert (found[0].games, found[0].mean) == (1, 2) and "Left out: 1" in " ".join(found.notes)
