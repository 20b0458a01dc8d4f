import json
from itertools import compress

import pytest
from helpers import json_lines, post, refusal, share
from servers import bluesky_search, http_server, mastodon_timeline, x_search

import reverse_wordle as rw
from harvest.games import CODES, game_named
from harvest.share import render
from reverse_wordle.engine.game.words import load_words

GRID = "\n\n⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩\n"
HEADERS = [
    ("en", "Wordle 119 2/6"),
    ("es", "Wordle (ES)  #119 2/6"),
    ("es", "La palabra del dia #119 2/6"),
    ("es", "¡Uf! la palabra del di\u0301a #119 2/6 🤪"),
    ("fr", "Le Mot (@WordleFR) #119 2/6"),
    ("fr", "@name Le Mot (@name) #119 2/6"),
    ("de", "Wördl 119 2/6 🔥3"),
    ("it", "Par🇮🇹le n°119 2/6"),
    ("pt", "joguei term.ooo #119 2/6 🔥 1"),
    ("pt", "joguei https://t.co/link #119 2/6 🔥 1"),
]
DUTCH = {"headers": ["Woordle {day} {score}/6"], "alphabet": "abcdefghijklmnopqrstuvwxyz", "words": "nl.txt"}


def simulated(answer, game, day=119):
    return rw.simulate(answer, game=game, day=day, count=30, fakes=0, foreign=0).replace("[simulated]", "")


def described(folder, **changes):
    (folder / "nl.txt").write_text("kaart 50\ntaart 20\nstoel 90\nappel 70\nideën 0\n", encoding="utf-8")
    values = {
        key: value for key, value in (DUTCH | {"drop_accents": True} | changes).items() if value is not None
    }
    (folder / "nl.toml").write_text(
        "".join(f"{key} = {json.dumps(value)}\n" for key, value in values.items())
    )
    return folder / "nl.toml"


@pytest.mark.parametrize(("code", "header"), HEADERS)
def test_a_share_is_of_one_game_only(code, header):
    for game in CODES:
        reading = rw.read(f"[08:00] Ann: {header}{GRID}", game=game)
        assert reading.shares == [share(119, player="Ann")] * (game == code)
    with pytest.raises(rw.InputError, match=f"Some are of {game_named(code).title}"):
        rw.guess(header + GRID, game="es" if code == "en" else None)


@pytest.mark.parametrize(
    "header", ["Wordle (ES) 319 2/6", "Wordle (ES) Unlimited 2/6", "Wordle (ES) #5 3/6\nWördl 9 2/6"]
)
def test_other_spanish_games_stay_out(header):
    assert not rw.read(header + GRID, game="es").shares


@pytest.mark.parametrize("code", CODES)
def test_each_game_reads_what_it_writes(code):
    for each in (share(None), share(1234, hard=True), share(99, "bbbbb " * 6)):
        assert rw.read(render(each, game=game_named(code)), game=code).shares == [each]


def test_calendars(run):
    for code, day, date in [
        ("es", 114, "2022-04-30"),
        ("fr", 114, "2022-05-03"),
        ("de", 318, "2022-05-03"),
        ("it", 119, "2022-05-03"),
    ]:
        assert game_named(code).day(date) == day
    assert "calendar is unknown" in refusal(run("grids", "--game", "pt", "--day", "today"))


def test_a_spanish_morning_from_end_to_end(run):
    text = "\n".join(
        f"p{n}: La palabra{each}" for n, each in enumerate(simulated("Útero", "es").split("La palabra")[1:])
    )
    assert "--game es" in refusal(run("guess", stdin=text))
    (verdict,) = json_lines(run("guess", "--game", "es", "--group", "familia", "--json", stdin=text))
    assert (verdict["candidates"][0]["word"], verdict["game"], verdict["history"]) == ("utero", "es", False)
    assert "día 119 (2022-05-05)" in run("guess", "--group", "familia").stdout
    assert (
        rw.guess(group="familia").agrees("ÚTERO") and rw.replay(group="familia", limit=1)[0].answer == "utero"
    )
    assert "plays es, not en" in refusal(run("guess", "--group", "familia", "--game", "en", stdin=post(119)))
    assert run("answer", 119, "útero", "--game", "es").returncode == 0
    assert rw.history("familia").right == 1
    exported = rw.find_group("familia").export()
    assert run("group", "import", "-", "--name", "copy", stdin=exported).returncode == 0
    assert (rw.find_group("copy").game, rw.find_group("copy").shares) == ("es", 30)


def test_the_archive_keeps_games_apart(run):
    both = "\n".join(header + GRID for _, header in HEADERS[:2])
    for game in ("en", "es"):
        assert "Added 1 new" in run("archive", "import", "-", "--game", game, stdin=both).stdout
    exported = run("archive", "export", "--game", "es").stdout
    assert "--game es" in refusal(run("archive", "import", "-", stdin=exported))
    run("archive", "delete", "--day", 119)
    assert [json_lines(run("archive", "--json", "--game", game)) for game in ("en", "es")] == [
        [],
        [{"day": 119, "shares": 1}],
    ]


@pytest.mark.parametrize(
    ("source", "service", "asked"),
    [
        ("mastodon", mastodon_timeline, "wördl"),
        ("bluesky", bluesky_search, "Wördl 317"),
        ("x", x_search, '"Wördl 317"'),
    ],
)
def test_harvesting_asks_for_the_game(run, source, service, asked):
    with http_server(service(317, [f"Wördl 317 2/6{GRID}", post(317)])) as server:
        flags = ["--day", 317, "--source", source, "--base-url", server.url, "--until", 1, "--json"]
        (done,) = json_lines(run("harvest", "--game", "de", *flags, X_BEARER_TOKEN="x-secret"))
    assert done["shares"] == 1 and any(asked in value for value in server.requests[0].query.values())


def test_a_row_that_no_listed_word_gives_rules_nothing_out():
    words = load_words(game=game_named("es")).words
    row = next(
        row for row in ("ggyyy", "yyygg", "gyyyg") if row not in {rw.score(word, "regla") for word in words}
    )
    assert "regla" in rw.eliminate([row, "bbbbg"], game="es")
    text = simulated("regla", "es") + f"\nWordle (ES) #119 2/6 {row} ggggg"
    assert rw.guess(text, game="es").candidates[0].word == "regla"


def test_typed_words_need_neither_accents_nor_the_list():
    assert (
        rw.score("señor", "SEÑAL", game="es") == "gggbb" and rw.score("ÉLÈVE", "eleve", game="fr") == "ggggg"
    )
    assert "aireo" not in load_words(game=game_named("es")).index
    played = [(word, rw.score(word, "regla", game="es")) for word in ("airéo", "lunes")]
    assert "regla" in rw.assist(played, game="es", hard=True).probabilities()


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("code", CODES[1:])
def test_probes_come_from_the_spelling_list(code, hard):
    words = load_words(game=game_named(code))
    listed = list(compress(words.words, words.is_original_answer))
    opening, probes = rw.assist([], game=code, hard=hard), set()
    for answer in listed[:: len(listed) // 12]:
        advice = opening
        while word := advice.suggestion:
            probes |= {word} if advice.probe else set()
            advice = advice.after(word, rw.score(word, answer, game=code))
    assert probes <= set(listed) and (probes or hard)


def test_an_answer_outside_the_spelling_list_is_still_found(run):
    words = load_words(game=game_named("es"))
    assert not words.is_original_answer[words.find("lleve")]
    assert "→ lleve" in run("play", "--game", "es", "--word", "lleve").stdout


def test_a_game_of_ones_own(run, tmp_path):
    file = described(tmp_path)
    assert rw.guess(simulated("stoel", file, 7), game=file, group="g").candidates[0].word == "stoel"
    assert rw.guess(group="g").title == "Woordle 7"
    assert "Woordle 1/6" in run("play", "--game", file, "--word", "ideen", "--opener", "ideën").stdout


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"headers": None}, "headers is missing"),
        ({"headers": "Woordle {day} {score}/6"}, "must be a list"),
        ({"headers": ["Woordle {day} {day.real} {score}"]}, "needs one {day}"),
        ({"headers": ["{day} {score}/6"]}, "needs a name"),
        ({"colour": 1}, "unknown key"),
        ({"day": 3}, "go together"),
        ({"code": "es"}, "bundled game"),
        ({"words": "gone.txt"}, "no such file"),
        ({"alphabet": "abc"}, "alphabet lacks"),
    ],
)
def test_a_bad_description_gets_one_line(run, tmp_path, changes, cause):
    assert cause in refusal(run("play", "--game", described(tmp_path, **changes)))


def test_real_tweets_of_each_game(real_data):
    """Grids without a header are of any game, and are left out among several days."""
    for code, least in [("es", 4000), ("fr", 240)]:
        days = [each.day for each in rw.read(real_data / "tweets-raw.jsonl.gz", game=code).shares if each.day]
        assert len(days) > least and 105 < min(days) < max(days) < 122
