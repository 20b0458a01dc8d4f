"""Bluesky's search, and calling it as the user: finding their host, and keeping the session."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, NamedTuple

from harvest.errors import ServiceError
from harvest.files.records import dig, json_or_none, list_at, moment, text_at
from harvest.games import Game
from harvest.settings import Settings
from harvest.share import Post
from harvest.sources.base import Client, Page, last_segment, search_phrases, stamp
from harvest.sources.http import Refused, checked_url, is_local, json_of, new_session
from harvest.variables import variable

MAIN_HOST = "bsky.social"
PUBLIC_HOST = "public.api.bsky.app"
DIRECTORY = "plc.directory"
_STALE = ("ExpiredToken", "InvalidToken")


class Session(NamedTuple):
    owner: str  # a digest of the settings that it was made with, so that no other's tokens are sent
    host: str
    access: str
    refresh: str


class Login:
    def __init__(self, settings: Settings, base_url: str, file: Path | None) -> None:
        self._handle = settings.bluesky_handle.lstrip("@")
        self._password = settings.bluesky_app_password
        self._base_url, self._file = base_url, file
        self._owner = hashlib.sha256(repr((self._handle, self._password, base_url)).encode()).hexdigest()
        self._http = new_session("Bluesky", settings.timeout)
        self._session = self._stored()

    def get(self, method: str, query: dict[str, Any]) -> Any:
        if not (self._handle and self._password):
            return self._call("GET", self._base_url or PUBLIC_HOST, f"xrpc/{method}", params=query)
        session = self._session or self._logged_in()
        try:
            return self._call("GET", session.host, f"xrpc/{method}", session.access, params=query)
        except Refused as error:
            if error.status != 401 and error.body.get("error") not in _STALE:
                raise
        session = self._renewed(session)
        return self._call("GET", session.host, f"xrpc/{method}", session.access, params=query)

    def _renewed(self, session: Session) -> Session:
        path = "xrpc/com.atproto.server.refreshSession"
        try:
            reply = self._call("POST", session.host, path, session.refresh)
        except Refused:
            return self._logged_in()
        return self._kept(reply, session.host)

    def _logged_in(self) -> Session:
        host = self._base_url or self._home()
        login = {"identifier": self._handle, "password": self._password}
        return self._kept(self._call("POST", host, "xrpc/com.atproto.server.createSession", json=login), host)

    def _home(self) -> str:
        """The host that the account's public record names. The password goes to no other."""
        if self._handle.lower().endswith(f".{MAIN_HOST}") or "@" in self._handle or "." not in self._handle:
            return MAIN_HOST
        host = ""
        with suppress(Refused):
            path = "xrpc/com.atproto.identity.resolveHandle"
            found = self._call("GET", PUBLIC_HOST, path, params={"handle": self._handle})
            if did := re.fullmatch(r"did:(plc|web):([\w.-]+)", text_at(found, "did"), re.ASCII):
                place = (DIRECTORY, did[0]) if did[1] == "plc" else (did[2], ".well-known/did.json")
                host = _host_in(self._call("GET", *place))
        if not host:
            advice = "Check it, or set base_url under [bluesky]."
            raise ServiceError(f"Bluesky knows no host for this handle. {advice}")
        return MAIN_HOST if host.endswith(".host.bsky.network") else host  # Bluesky's own share one login

    def _kept(self, reply: Any, host: str) -> Session:
        named = _host_in(dig(reply, "didDoc"))
        if named and is_local(named) == is_local(checked_url(host, "Bluesky", secret=True)):
            host = named
        self._session = Session(self._owner, host, text_at(reply, "accessJwt"), text_at(reply, "refreshJwt"))
        if self._file:
            with NamedTemporaryFile("w", dir=self._file.parent, delete=False) as draft:  # for its owner alone
                json.dump(self._session._asdict(), draft)
            Path(draft.name).replace(self._file)
        return self._session

    def _stored(self) -> Session | None:
        """The saved session, if it is whole and ours. A damaged file costs only a login."""
        if not (self._file and self._file.is_file()):
            return None
        fields = json_or_none(self._file.read_text(errors="replace"))
        session = Session._make(text_at(fields, name) for name in Session._fields)
        return session if session.owner == self._owner and all(session) else None

    def _call(self, verb: str, host: str, path: str, token: str = "", **options: Any) -> Any:
        if not (token.isascii() and token.isprintable()):
            raise ServiceError("Bluesky sent a token that cannot be used. Check its address.")
        url = f"{checked_url(host, 'Bluesky', secret=bool(token) or verb == 'POST')}/{path}"
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if token and path.startswith("xrpc/app.bsky."):  # the account's host passes these on
            headers["atproto-proxy"] = "did:web:api.bsky.app#bsky_appview"
        return json_of(self._http.request(verb, url, headers=headers, **options), "Bluesky", dict)


def _host_in(document: Any) -> str:
    services = (each for each in list_at(document, "service") if text_at(each, "id").endswith("#atproto_pds"))
    host = text_at(next(services, None), "serviceEndpoint")
    return host and checked_url(host, "Bluesky", secret=False)


_PAGE = 25
_LOGIN = f"{variable('bluesky_handle')} and {variable('bluesky_app_password')}"


class Bluesky(Client):
    name = platform = "bluesky"

    def __init__(self, settings: Settings, game: Game, base_url: str, login_file: Path | None) -> None:
        self._game = game
        self._logs_in = bool(settings.bluesky_handle and settings.bluesky_app_password)
        self._login = Login(settings, base_url, login_file)

    def pages(self, day: int, cursor: str | None, deadline: float) -> Iterator[Page]:
        """Its search has no OR, so each spelling of the day has a turn. Our cursor starts with its number."""
        phrases = search_phrases(self._game, day)
        saved = re.fullmatch(r"(\d\d?) (.*)", cursor or "")
        first, cursor = (int(saved[1]), saved[2] or None) if saved else (0, cursor)
        for number, phrase in list(enumerate(phrases))[first:]:
            following = f"{number + 1} " if number + 1 < len(phrases) else None
            for page in self._pages_of(phrase, day, cursor if number == first else None):
                yield page._replace(cursor=f"{number} {page.cursor}" if page.cursor else following)

    def _pages_of(self, phrase: str, day: int, cursor: str | None) -> Iterator[Page]:
        opens, closes = self._game.calendar.window(day)
        query = {"q": phrase, "since": stamp(opens), "until": stamp(closes), "sort": "latest", "limit": _PAGE}
        seen = {cursor}
        while True:
            try:
                body = self._login.get("app.bsky.feed.searchPosts", query | {"cursor": cursor})
            except Refused as error:
                if error.status not in (401, 403):
                    raise
                if self._logs_in:
                    raise ServiceError(f"{error} Check {_LOGIN}.") from None
                raise ServiceError(f"{error} Set {_LOGIN} to log in with an app password.") from None
            found = list_at(body, "posts")
            kept = [post for post in found if not _is_by_bot(post)]
            cursor = text_at(body, "cursor") or None
            cursor = None if cursor in seen else cursor
            yield Page(list(map(_post, kept)), cursor, len(found) - len(kept))
            if cursor is None:
                return
            seen.add(cursor)


def _is_by_bot(post: Any) -> bool:
    return any(dig(label, "val") == "bot" for label in list_at(post, "author", "labels"))


def _post(post: Any) -> Post:
    # The server's time, since createdAt is whatever the poster's app claimed.
    time = moment(dig(post, "indexedAt")) or moment(dig(post, "record", "createdAt"))
    author = text_at(post, "author", "did") or None
    return Post(text_at(post, "record", "text"), author, last_segment(text_at(post, "uri")), time)
