import pytest

from harvest.errors import InputError
from harvest.settings import load_settings
from harvest.sources import set_up_names
from harvest.variables import any_is_set


def test_settings(tmp_path, monkeypatch):
    path = tmp_path / "config.toml"
    path.write_text(
        '[x]\r\nbearer_token = "x-secret"\r\ndaily_cap = 20\r\n[mastodon]\r\nservers = ["a.test"]', "utf-16"
    )
    monkeypatch.setenv("REVERSE_WORDLE_X_DAILY_CAP", "30")
    settings = load_settings(path)
    assert (settings.x_daily_cap, set_up_names(settings)) == (30, ["mastodon"])
    assert "secret" not in repr(settings)
    for text, cause in [
        ("[x]\nbearer_token = secret", "line 2"),
        ("sorces = []", "unknown setting"),
        ("timeout = -1", "seconds"),
    ]:
        path.write_text(text)
        with pytest.raises(InputError, match=cause) as error:
            load_settings(path)
        assert "secret" not in str(error.value)


def test_variables(tmp_path, monkeypatch):
    path = tmp_path / "config.toml"
    path.write_text('sources = "x, bluesky"\n[X]\nbearer-token = " file "\n[bluesky]\nhandle = "file"')
    monkeypatch.delenv("REVERSE_WORDLE_NYT_FETCH")
    assert not any_is_set()
    monkeypatch.setenv("X_BEARER_TOKEN", "")
    monkeypatch.setenv("BLUESKY_HANDLE", "bare")
    monkeypatch.setenv("MASTODON_SERVERS", "a.test; b.test a.test")
    monkeypatch.setenv("MASTODON_TOKEN", "bare")
    monkeypatch.setenv("REVERSE_WORDLE_MASTODON_TOKEN", "prefixed\n")
    monkeypatch.setenv("TIMEOUT", "another program's")
    settings = load_settings(path)
    assert any_is_set()
    assert (settings.sources, settings.mastodon_servers) == (("x", "bluesky"), ("a.test", "b.test"))
    assert (settings.x_bearer_token, settings.bluesky_handle, settings.mastodon_token) == (
        "file",
        "bare",
        "prefixed",
    )
    monkeypatch.setenv("X_BEARER_TOKEN", "sécret")
    with pytest.raises(InputError, match=r"^X_BEARER_TOKEN must be plain ASCII text on one line\.$"):
        load_settings(path)
