"""The requests for one link: to its own site only, politely, and within limits."""

import re
from collections.abc import Mapping
from contextlib import closing
from http.client import HTTPException, HTTPResponse, IncompleteRead
from importlib.metadata import version
from math import ceil
from string import punctuation
from time import monotonic, sleep
from typing import NamedTuple
from urllib import request
from urllib.error import URLError
from urllib.parse import quote, urlencode, urljoin, urlsplit

from tiebreak.links.addresses import HOSTS, Link
from tiebreak.model.limits import MAX_FILE_BYTES

PAUSE = 1.0  # seconds between two requests to a site
SILENCE = 15.0  # seconds without a byte
PATIENCE = 120.0  # seconds for the whole visit
BACK_OFF = 60  # seconds after a 429, as Lichess asks
LONGEST_BACK_OFF = 3600
MAX_REDIRECTS = 5
_REDIRECTS = (301, 302, 303, 307, 308)
MAX_REPLY_BYTES = MAX_FILE_BYTES


class Reply(NamedTuple):
    """`address` is where it came from in the end."""

    address: str
    content: bytes


class Pace:
    """When a site may next be asked, and until when it has told us to stay away."""

    next_request = barred_until = 0.0


class Visit:
    """It keeps cookies, since a form goes back with its page's session."""

    def __init__(self, link: Link, pace: Pace) -> None:
        self.link, self.pace = link, pace
        self._deadline = monotonic() + PATIENCE
        agent = f"tiebreak/{version('tiebreak')} (chess tie-break calculator)"
        # With no handler for redirects or for plain HTTP, it goes only where `_allowed` says.
        self._opener = request.OpenerDirector()
        self._opener.addheaders = [("User-Agent", agent)]
        for handler in (request.ProxyHandler, request.HTTPSHandler, request.HTTPCookieProcessor):
            self._opener.add_handler(handler())

    def ask(self, address: str, form: Mapping[str, str] | None = None) -> Reply:
        """A page, or with `form`, the answer to that."""
        if (left := self.pace.barred_until - monotonic()) > 0:
            raise self._too_often(ceil(left))
        sleep(max(0, self.pace.next_request - monotonic()))
        try:
            return self._follow(address, urlencode(form).encode() if form else None)
        except (OSError, HTTPException, ValueError) as error:
            cause = error.reason if isinstance(error, URLError) else error
            if isinstance(cause, TimeoutError):
                sentence = "{site} took too long to answer. Try again. {instead}"
                raise self.link.failure("link-timed-out", sentence) from None
            if isinstance(error, HTTPException | ConnectionError):
                sentence = "the reply of {site} was cut off or damaged. Try again. {instead}"
                raise self.link.failure("link-cut-off", sentence) from None
            sentence = "{site} cannot be reached ({cause}). Check the connection. {instead}"
            words = str(getattr(cause, "strerror", None) or cause)[:200]  # with no error number
            raise self.link.failure("link-unreachable", sentence, cause=words) from None
        finally:
            self.pace.next_request = monotonic() + PAUSE

    def _follow(self, address: str, form: bytes | None) -> Reply:
        for _ in range(MAX_REDIRECTS + 1):
            address = self._allowed(address)
            with closing(self._opener.open(address, form, SILENCE)) as response:
                if response.status not in _REDIRECTS or "location" not in response.headers:
                    self._check_status(response)
                    return Reply(address, self._body(response))
                location = quote(response.headers["location"], punctuation, "latin-1")
                address, form = urljoin(address, location), form if response.status > 303 else None
        sentence = "{site} keeps redirecting. {instead}"
        raise self.link.failure("link-redirects", sentence)

    def _allowed(self, address: str) -> str:
        """The address, always encrypted, if it is the site's own or that of one of its mirrors."""
        url = urlsplit(address)
        # The whole of `netloc` must match, so it can hold no port and no user's name.
        own = re.fullmatch(HOSTS[self.link.site], url.netloc.lower())
        if not (own and url.scheme in ("http", "https")):
            sentence = "{site} redirects to {other}, which is never contacted. {instead}"
            other = url.netloc.rpartition("@")[2][:100] or url.scheme
            raise self.link.failure("link-elsewhere", sentence, other=other)
        return url._replace(scheme="https", netloc=own[0]).geturl()

    def _check_status(self, response: HTTPResponse) -> None:
        status = response.status
        if status == 429:
            asked = re.fullmatch(r"[0-9]{1,9}", response.headers.get("retry-after", ""))
            seconds = min(max(int(asked[0]) if asked else 0, BACK_OFF), LONGEST_BACK_OFF)
            self.pace.barred_until = monotonic() + seconds
            raise self._too_often(seconds)
        if status == 404:
            sentence = "{site} has no such event, or it is private. Check the link. {instead}"
            raise self.link.failure("link-not-found", sentence)
        if status != 200:
            sentence = "{site} answered with error {status}. Try again later. {instead}"
            raise self.link.failure("link-error", sentence, status=status)

    def _too_often(self, seconds: int) -> Exception:
        sentence = "{site} has had too many requests. Wait {seconds:# second|# seconds}. {instead}"
        return self.link.failure("link-too-often", sentence, seconds=seconds)

    def _body(self, response: HTTPResponse) -> bytes:
        body = bytearray()
        while part := response.read1(2**16):
            body += part
            if len(body) > MAX_REPLY_BYTES:
                sentence = "the reply of {site} is past the limit of {megabytes:g} MB. {instead}"
                raise self.link.failure("link-too-large", sentence, megabytes=MAX_REPLY_BYTES / 1e6)
            if monotonic() > self._deadline:
                raise TimeoutError
        # With no stated end, half of a PGN would pass for the whole.
        has_end = "content-length" in response.headers or "transfer-encoding" in response.headers
        if response.length or (not has_end and b"</html>" not in body[-1000:].lower()):
            raise IncompleteRead(b"")
        return bytes(body)
