"""HTTP with a deadline, a size limit and bounded retries, for every client including tweepy.

Messages name the service and the status only. URLs, headers and replies may hold secrets.
"""

import time
from collections.abc import Mapping
from datetime import datetime
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urlsplit

import requests
import urllib3
from requests.adapters import HTTPAdapter

from harvest.errors import ServiceError
from harvest.files.records import json_or_none

ATTEMPTS = 3
_LONGEST_WAIT = 60.0  # seconds; for a longer rate limit it is better to come back
_MAX_REPLY = 20_000_000


class Refused(ServiceError):
    """A reply with a status that trying again will not change."""

    def __init__(self, service: str, status: int, body: Any) -> None:
        advice = " It redirects: set the address that it leads to." if 300 <= status < 400 else ""
        super().__init__(f"{service} refused the request (HTTP {status}).{advice}")
        self.status = status
        self.body: dict[str, Any] = body if isinstance(body, dict) else {}


class Unanswered(ServiceError):
    """A request that must not be repeated timed out, and may or may not have taken effect."""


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


def back_off(attempt: int, timeout: float) -> None:
    time.sleep(min(timeout / 10, 1) * 2**attempt)


def _reset_wait(headers: Mapping[str, str], body: Any) -> float | None:
    """Seconds until a rate limit lifts. Each service says so in its own way."""
    if isinstance(body, dict) and isinstance(body.get("retry_after"), int | float):
        return float(body["retry_after"])
    for name in ("retry-after", "x-rate-limit-reset", "ratelimit-reset", "x-ratelimit-reset"):
        for parse in (
            float,
            lambda text: datetime.fromisoformat(text).timestamp(),
            lambda text: parsedate_to_datetime(text).timestamp(),
        ):
            try:
                value = float(parse(headers[name]))
            except (KeyError, ValueError):
                continue
            return value - time.time() if value > 1e9 else value
    return None


class PatientAdapter(HTTPAdapter):
    """Returns only successful replies, read whole. `base_url` replaces the host of every request."""

    def __init__(self, service: str, timeout: float, base_url: str = "", *, repeatable: bool = True) -> None:
        super().__init__()
        self._service, self._timeout, self._base_url, self._repeatable = (
            service,
            timeout,
            base_url,
            repeatable,
        )

    def send(self, request: requests.PreparedRequest, *_args: Any, **options: Any) -> requests.Response:
        if self._base_url:
            request.url = self._base_url + request.path_url
        options |= {"timeout": self._timeout, "stream": True}
        if is_local(request.url or ""):
            options["proxies"] = {}
        for attempt in range(1, ATTEMPTS + 1):
            wait = None
            try:
                response = self._read(super().send(request, **options))
            except requests.exceptions.SSLError:
                raise ServiceError(f"{self._service} could not prove who it is (TLS failed).") from None
            except (OSError, urllib3.exceptions.HTTPError) as error:
                slow = isinstance(
                    error, requests.Timeout | TimeoutError | urllib3.exceptions.ReadTimeoutError
                )
                problem = "did not answer in time" if slow else "could not be reached"
                if slow and not self._repeatable:
                    raise Unanswered(f"{self._service} {problem}. Try again later.") from None
            else:
                status = response.status_code
                if status < 300:
                    return response
                body = json_or_none(response.content.decode(errors="replace"))
                if status == 429 and "usage-capped" not in str(body):
                    problem, wait = "is limiting our requests (HTTP 429)", _reset_wait(response.headers, body)
                elif status >= 500:
                    problem = f"is failing (HTTP {status})"
                else:
                    raise Refused(self._service, status, body)
            if wait is not None and wait > _LONGEST_WAIT:
                raise ServiceError(
                    f"{self._service} {problem}. Try again in {min(wait / 60, 9999):.0f} minutes."
                )
            if attempt < ATTEMPTS:
                time.sleep(wait if wait and wait > 0 else 0)
                back_off(attempt - 1, self._timeout)
        raise ServiceError(f"{self._service} {problem}. Try again later.")

    def _read(self, response: requests.Response) -> requests.Response:
        """The socket's timeout alone would let a reply trickle in for ever."""
        deadline, body = time.monotonic() + 2 * self._timeout, bytearray()
        with response:
            while piece := response.raw.read1(1 << 16, decode_content=True):
                body += piece
                if time.monotonic() > deadline:
                    raise TimeoutError
                if len(body) > _MAX_REPLY:
                    raise ServiceError(f"{self._service} sent a reply of over {_MAX_REPLY // 10**6} MB.")
            response._content, response._content_consumed = bytes(body), True  # type: ignore[attr-defined,unused-ignore]
        return response


def harden(session: requests.Session, adapter: PatientAdapter) -> requests.Session:
    session.mount("https://", adapter)
    session.mount("http://", adapter)
    session.headers["User-Agent"] = "reverse-wordle"
    session.auth = lambda request: request  # or requests would put a ~/.netrc login in the token's place
    return session


def new_session(service: str, timeout: float, *, repeatable: bool = True) -> requests.Session:
    return harden(requests.Session(), PatientAdapter(service, timeout, repeatable=repeatable))


def json_of(response: requests.Response, service: str, shape: type) -> Any:
    body = json_or_none(response.content.decode(errors="replace"))
    if not isinstance(body, shape):
        raise ServiceError(f"{service} sent a reply that is not the JSON expected. Check its address.")
    return body
