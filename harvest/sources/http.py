"""HTTP with a deadline, a size limit and bounded retries, for every client including tweepy.

Messages name the service and the status only. URLs, headers and replies may hold secrets.
"""

import io
import logging
import math
import ssl
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from contextvars import ContextVar
from datetime import datetime
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import Any, Self
from urllib.parse import urlsplit

import requests
import urllib3
from requests.adapters import HTTPAdapter
from urllib3 import exceptions
from urllib3.connection import HTTPSConnection

from harvest.errors import ServiceError
from harvest.files.records import json_or_none

RETRIES = 2
_LONGEST_WAIT = 60.0  # seconds; for a longer rate limit it is better to come back
_MAX_REPLY = 20_000_000
_TURNED_AWAY = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)  # so nothing was done

# urllib3 logs each request's path, and a webhook's path is its secret.
_is_sending = ContextVar("is_sending", default=False)
for _logger in ("urllib3.connectionpool", "urllib3.connection", "urllib3.util.retry"):
    logging.getLogger(_logger).addFilter(lambda _: not _is_sending.get())


class Refused(ServiceError):
    """A reply with a status that trying again will not change."""

    def __init__(self, service: str, status: int, body: Any) -> None:
        advice = " It redirects: set the address that it leads to." if 300 <= status < 400 else ""
        super().__init__(f"{service} refused the request (HTTP {status}).{advice}")
        self.status = status
        self.body: dict[str, Any] = body if isinstance(body, dict) else {}


class Unanswered(ServiceError):
    """The request got no whole reply, and may or may not have taken effect."""


class Failed(Unanswered):
    """The service itself said that it failed (HTTP 500), so it delivered nothing."""


def checked_url(url: str, service: str, *, secret: bool, schemes: tuple[str, str] = ("https", "http")) -> str:
    """The address with its scheme. Secrets travel in the clear only within this machine."""
    url = (url if "://" in url else f"{schemes[0]}://{url}").rstrip("/")
    try:
        parts = urlsplit(url)
        valid = parts.scheme in schemes and parts.hostname and parts.port != 0 and parts.username is None
    except ValueError:
        valid = False
    if not valid:
        raise ServiceError(f"The address for {service} is not valid. It should be like {schemes[0]}://host.")
    if secret and parts.scheme != schemes[0] and not is_local(url):
        raise ServiceError(f"The address for {service} must use {schemes[0]}, since a secret is sent to it.")
    return url


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")


def _reset_wait(headers: Mapping[str, str], body: Any) -> float:
    """Seconds until a rate limit lifts. Each service says so in its own way."""
    if isinstance(body, dict) and isinstance(body.get("retry_after"), int | float):
        return float(body["retry_after"])
    for name in ("retry-after", "x-rate-limit-reset", "ratelimit-reset", "x-ratelimit-reset"):
        with suppress(KeyError, ValueError):
            value = _seconds(headers[name])
            return value - time.time() if value > 1e9 else value
    return 0


def _seconds(text: str) -> float:
    """A number as it is, and a date as a Unix time."""
    with suppress(ValueError):
        return float(text)
    with suppress(ValueError):
        return datetime.fromisoformat(text).timestamp()
    return parsedate_to_datetime(text).timestamp()


def _body(reply: urllib3.BaseHTTPResponse, service: str, timeout: float) -> bytes:
    """The whole body, within a deadline: the socket's timeout alone would let a reply trickle in for ever."""
    deadline = time.monotonic() + 2 * timeout
    body = bytearray()
    with closing(reply):
        while piece := reply.read1(1 << 16, decode_content=True):
            body += piece
            if time.monotonic() > deadline:
                raise TimeoutError
            if len(body) > _MAX_REPLY:
                raise Unanswered(f"{service} sent a reply of over {_MAX_REPLY // 10**6} MB.")
    return bytes(body)


def first_pause(timeout: float) -> float:
    """Seconds before a retry. Each further one waits twice as long."""
    return min(timeout / 10, 1)


def retry_policy(service: str, timeout: float, *, repeatable: bool = True) -> urllib3.Retry:
    class ServiceRetry(urllib3.Retry):
        """Knows how each service states its rate limit, and when waiting is of no use."""

        def get_backoff_time(self) -> float:
            return max(super().get_backoff_time(), self.backoff_factor)  # urllib3's first retry has none

        def increment(self, *arguments: Any, **named: Any) -> Self:
            if (reply := named.get("response")) is not None:
                body = json_or_none(_body(reply, service, timeout).decode(errors="replace"))
                if "usage-capped" in str(body):
                    raise Refused(service, reply.status, body)
                is_limit = reply.status == HTTPStatus.TOO_MANY_REQUESTS
                trouble = "limiting our requests" if is_limit else "failing"
                problem = f"{service} is {trouble} (HTTP {reply.status})."
                if not repeatable and reply.status not in _TURNED_AWAY:
                    kind = Failed if reply.status == HTTPStatus.INTERNAL_SERVER_ERROR else Unanswered
                    raise kind(f"{problem} Try again later.")
                wait = _reset_wait(reply.headers, body) if is_limit else 0
                if wait > _LONGEST_WAIT:
                    raise ServiceError(f"{problem} Try again in {min(wait / 60, 9999):.0f} minutes.")
                if not self.total:
                    raise ServiceError(f"{problem} Try again later.")
                reply.headers["Retry-After"] = str(math.ceil(wait) if wait > 0 else 0)
            return super().increment(*arguments, **named)

    return ServiceRetry(
        total=RETRIES,
        read=None if repeatable else 0,
        other=0,
        allowed_methods=None,
        status_forcelist=[HTTPStatus.TOO_MANY_REQUESTS, *range(500, 600)],
        backoff_factor=first_pause(timeout),
    )


class _Handshaking(HTTPSConnection):
    """urllib3 reports a handshake that failed as it does a lost reply, though nothing was sent."""

    def connect(self) -> None:
        try:
            super().connect()
        except ssl.SSLError:
            raise _Untrusted from None
        except (TimeoutError, ConnectionError):
            raise exceptions.NewConnectionError(self, "no handshake") from None


class _Untrusted(Exception):
    pass


class _Pool(urllib3.HTTPSConnectionPool):
    ConnectionCls = _Handshaking


class BoundedAdapter(HTTPAdapter):
    """Returns only successful replies, read whole. `base_url` replaces the host of every request."""

    def __init__(self, service: str, timeout: float, base_url: str = "", *, repeatable: bool = True) -> None:
        super().__init__(max_retries=retry_policy(service, timeout, repeatable=repeatable))
        self.poolmanager.pool_classes_by_scheme = {"http": urllib3.HTTPConnectionPool, "https": _Pool}
        self._service, self._timeout = service, timeout
        self._base_url, self._repeatable = base_url, repeatable

    def send(self, request: requests.PreparedRequest, *_args: Any, **options: Any) -> requests.Response:
        if self._base_url:
            request.url = self._base_url + request.path_url
        options |= {"timeout": self._timeout, "stream": True}
        if is_local(request.url or ""):
            options["proxies"] = {}
        token = _is_sending.set(True)
        try:
            if self._repeatable:  # Retry has let go by the time that a body breaks off
                with suppress(exceptions.ProtocolError):
                    return self._whole(super().send(request, **options))
            return self._whole(super().send(request, **options))
        except _Untrusted:
            raise ServiceError(f"{self._service} could not prove who it is (TLS failed).") from None
        except (OSError, exceptions.HTTPError) as error:
            raise self._failure(error) from None
        finally:
            _is_sending.reset(token)

    def _whole(self, response: requests.Response) -> requests.Response:
        body = _body(response.raw, self._service, self._timeout)
        if response.status_code >= HTTPStatus.MULTIPLE_CHOICES:
            raise Refused(self._service, response.status_code, json_or_none(body.decode(errors="replace")))
        response.raw = io.BytesIO(body)
        return response

    def _failure(self, error: Exception) -> ServiceError:
        cause = getattr(next(iter(error.args), None), "reason", error)
        is_slow = isinstance(cause, TimeoutError | exceptions.ReadTimeoutError)
        may_have_arrived = not isinstance(cause, exceptions.ConnectTimeoutError | exceptions.ProxyError)
        problem = "did not answer in time" if is_slow else "could not be reached"
        kind = Unanswered if may_have_arrived else ServiceError
        return kind(f"{self._service} {problem}. Try again later.")


def harden(session: requests.Session, adapter: BoundedAdapter) -> requests.Session:
    session.mount("https://", adapter)
    session.mount("http://", adapter)
    session.headers["User-Agent"] = "reverse-wordle"
    session.auth = lambda request: request  # or requests would put a ~/.netrc login in the token's place
    return session


def new_session(service: str, timeout: float, *, repeatable: bool = True) -> requests.Session:
    return harden(requests.Session(), BoundedAdapter(service, timeout, repeatable=repeatable))


def json_of(response: requests.Response, service: str, shape: type) -> Any:
    body = json_or_none(response.content.decode(errors="replace"))
    if not isinstance(body, shape):
        raise Unanswered(f"{service} sent a reply that is not the JSON expected. Check its address.")
    return body
