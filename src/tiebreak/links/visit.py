"""The requests for one link: to its own site only, politely, and within limits."""

import re
from collections.abc import Mapping
from contextlib import closing
from importlib.metadata import version
from math import ceil
from time import monotonic, sleep
from typing import NamedTuple

import httpx

from tiebreak.links.addresses import HOSTS, Link
from tiebreak.model.limits import MAX_FILE_BYTES

PAUSE = 1.0  # seconds between two requests to a site
SILENCE = 15.0  # seconds without a byte
PATIENCE = 120.0  # seconds for the whole visit
BACK_OFF = 60  # seconds after a 429, as Lichess asks
LONGEST_BACK_OFF = 3600
MAX_REDIRECTS = 5
MAX_REPLY_BYTES = MAX_FILE_BYTES


class Reply(NamedTuple):
    """`address` is where it came from in the end."""

    address: str
    content: bytes


class Pace:
    """When a site may next be asked, and until when it has told us to stay away."""

    next_request = barred_until = 0.0


class Visit:
    """It keeps cookies until it is closed, since a form goes back with its page's session."""

    def __init__(self, link: Link, pace: Pace) -> None:
        self.link, self.pace = link, pace
        self._deadline = monotonic() + PATIENCE
        agent = f"tiebreak/{version('tiebreak')} (chess tie-break calculator)"
        try:
            self._client = httpx.Client(headers={"user-agent": agent}, timeout=SILENCE)
        except (ImportError, OSError, ValueError, httpx.InvalidURL) as error:
            sentence = "this computer's proxy or certificates cannot be used ({cause}). {instead}"
            raise link.failure("link-unreachable", sentence, cause=str(error)[:200]) from None

    def close(self) -> None:
        """Drop its connections."""
        self._client.close()

    def ask(self, address: str, form: Mapping[str, str] | None = None) -> Reply:
        """A page, or with `form`, the answer to that."""
        if (left := self.pace.barred_until - monotonic()) > 0:
            raise self._too_often(ceil(left))
        sleep(max(0, self.pace.next_request - monotonic()))
        try:
            return self._follow(
                self._client.build_request("POST" if form else "GET", address, data=form)
            )
        except httpx.TimeoutException:
            sentence = "{site} took too long to answer. Try again. {instead}"
            raise self.link.failure("link-timed-out", sentence) from None
        except (httpx.RemoteProtocolError, httpx.ReadError, httpx.DecodingError):
            sentence = "the reply of {site} was cut off or damaged. Try again. {instead}"
            raise self.link.failure("link-cut-off", sentence) from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            sentence = "{site} cannot be reached ({cause}). Check the connection. {instead}"
            raise self.link.failure("link-unreachable", sentence, cause=str(error)[:200]) from None
        finally:
            self.pace.next_request = monotonic() + PAUSE

    def _follow(self, request: httpx.Request) -> Reply:
        for _ in range(MAX_REDIRECTS + 1):
            request.url = self._allowed(request.url)
            with closing(self._client.send(request, stream=True)) as response:
                if not response.next_request:
                    self._check_status(response)
                    return Reply(str(request.url), self._body(response))
                request = response.next_request
        sentence = "{site} keeps redirecting. {instead}"
        raise self.link.failure("link-redirects", sentence)

    def _allowed(self, url: httpx.URL) -> httpx.URL:
        """The address, always encrypted, if it is the site's own or that of one of its mirrors."""
        plain = url.scheme in ("http", "https") and url.port is None and not url.userinfo
        if not (plain and re.fullmatch(HOSTS[self.link.site], url.host)):
            sentence = "{site} redirects to {other}, which is never contacted. {instead}"
            other = url.netloc.decode()[:100] or url.scheme
            raise self.link.failure("link-elsewhere", sentence, other=other)
        return url.copy_with(scheme="https")

    def _check_status(self, response: httpx.Response) -> None:
        status = response.status_code
        if status == httpx.codes.TOO_MANY_REQUESTS:
            asked = re.fullmatch(r"[0-9]{1,9}", response.headers.get("retry-after", ""))
            seconds = min(max(int(asked[0]) if asked else 0, BACK_OFF), LONGEST_BACK_OFF)
            self.pace.barred_until = monotonic() + seconds
            raise self._too_often(seconds)
        if status == httpx.codes.NOT_FOUND:
            sentence = "{site} has no such event, or it is private. Check the link. {instead}"
            raise self.link.failure("link-not-found", sentence)
        if status != httpx.codes.OK:
            sentence = "{site} answered with error {status}. Try again later. {instead}"
            raise self.link.failure("link-error", sentence, status=status)

    def _too_often(self, seconds: int) -> Exception:
        sentence = "{site} has had too many requests. Wait {seconds:# second|# seconds}. {instead}"
        return self.link.failure("link-too-often", sentence, seconds=seconds)

    def _body(self, response: httpx.Response) -> bytes:
        body = bytearray()
        for part in response.iter_bytes():
            body += part
            if len(body) > MAX_REPLY_BYTES:
                sentence = "the reply of {site} is past the limit of {megabytes:g} MB. {instead}"
                raise self.link.failure("link-too-large", sentence, megabytes=MAX_REPLY_BYTES / 1e6)
            if monotonic() > self._deadline:
                raise httpx.ReadTimeout("too slow")
        # With no stated end, half of a PGN would pass for the whole.
        has_end = "content-length" in response.headers or "transfer-encoding" in response.headers
        if not has_end and b"</html>" not in body[-1000:].lower():
            raise httpx.ReadError("no end")
        return bytes(body)
