"""What the server refuses, and what it keeps to itself."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from select import select
from subprocess import DEVNULL
from urllib.parse import unquote

import httpx
import psutil
import pytest

from tests.browsing import HOSTILE
from tests.support import corpus, generated_trf, read_text
from tiebreak import rank
from tiebreak.examples import example
from tiebreak.server.guard import is_ours
from tools.serving import served

OPEN = example("open").path
# A server with small limits, in which no process can write a byte to any file.
STRICT = """
import sys
from tiebreak.server import limits, listening as server
if sys.platform != "win32":
    import resource
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
listener = server.listen("127.0.0.1", 0)
ready = lambda: print(server.address(listener), flush=True)
server.serve(listener, "127.0.0.1", ready, limits.Limits({}))
"""
# Far more work than any test waits for.
ENDLESS = {
    "url": "outlook?reopen=true&top=300&scenarios=2000000&tiebreaks=APPO,APRO,AOB&unrated=1400",
    "content": generated_trf(600, 9),
}


def strict(limits):
    script = STRICT.format(limits)
    return served([sys.executable, "-B", "-c", script], stderr=DEVNULL)


def client(server):
    return httpx.Client(base_url=server.url + "api/v1", timeout=90, trust_env=False)


def workers(server):
    return psutil.Process(server.process.pid).children(recursive=True)


def wait_until(condition):
    """The limit is only there to end a test that has failed."""
    for _ in range(2400):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


def test_it_listens_on_loopback(server):
    assert server.url.startswith("http://127.0.0.1:")


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.example"},
        {"host": "localhost.other.example"},
        {"origin": "https://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(api, server, headers):
    assert api.post("standings?example=open", headers=headers).status_code == 403
    assert api.get(server.url, headers=headers).status_code == 403
    assert api.post("standings?example=open", headers={"origin": server.url[:-1]}).is_success


@pytest.mark.parametrize(
    ("header", "listening_on", "ours"),
    [
        ("LOCALHOST:8064", "127.0.0.1", True),
        ("[::1]:8064", "::1", True),
        ("192.0.2.7:8064", "127.0.0.1", False),
        ("192.0.2.7:8064", "0.0.0.0", True),
        ("hall.example", "hall.example", True),
        ("other.example", "0.0.0.0", False),
        ("localhost:1@other.example", "127.0.0.1", False),
        ("", "127.0.0.1", False),
    ],
)
def test_which_names_are_ours(header, listening_on, ours):
    assert is_ours(header, listening_on) == ours


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("", 200),
        ("static/page.js", 200),
        ("static/..%2Fapp.py", 404),
        ("docs", 404),
        ("redoc", 404),
    ],
)
def test_every_answer_has_the_strict_policy(api, server, path, status):
    answer = api.get(server.url + path)
    policy = answer.headers["content-security-policy"]
    assert {word for part in policy.split(";") for word in part.split()[1:]} == {"'none'", "'self'"}
    assert (answer.status_code, answer.headers["x-content-type-options"]) == (status, "nosniff")


def test_no_text_is_taken_for_a_path(api, tmp_path):
    fund = tmp_path / "fund.toml"
    fund.write_text("places = [300]")
    for answer in (
        api.post("standings", params={"example": str(OPEN)}),
        api.post("standings", params={"name": str(OPEN)}),
        api.post("standings", params={"example": "open", "ratings": str(OPEN)}),
        api.post("standings", content=str(OPEN)),
        api.post("standings", content="example:open"),
        api.post("standings", files={"file": (str(OPEN), b"")}),
        api.post("prizes", params={"example": "open", "method": "equal", "fund": str(fund)}),
    ):
        assert answer.status_code == 422 and "Heron" not in answer.text


@pytest.mark.parametrize(
    ("name", "saved_as"),
    [
        (HOSTILE[1], "img-src-x-onerror-alert-1-standings.csv"),
        ("..\\..\\a\r\nSet-Cookie: b.trf", "a-Set-Cookie-b-standings.csv"),
        ("Первенство 2026.trf", "Первенство-2026-standings.csv"),
        ("\u202e.", "standings.csv"),
    ],
)
def test_a_download_has_a_harmless_name(api, name, saved_as):
    answer = api.post("standings", params={"example": "open", "name": name, "format": "csv"})
    header = answer.headers["content-disposition"]
    assert header.isascii() and header.count('"') == 2
    assert unquote(header.partition("UTF-8''")[2]) == saved_as


def test_uploads_are_limited_and_never_touch_the_disk():
    # Past the size at which forms are spooled.
    large = OPEN.read_bytes() + (b" " * 999 + b"\n") * 2_000
    with strict("upload_bytes=3_000_000") as server, client(server) as api:
        assert api.post("standings?format=xlsx", files={"file": large}).is_success
        papi = min(corpus("").rglob("*.papi"), key=lambda path: path.stat().st_size)
        assert api.post("standings", files={"file": papi.read_bytes()}).json().get("errors") is None
        for body in (large * 2, iter([large, large])):  # with its length stated, and without
            answer = api.post("standings", content=body)
            assert answer.status_code == 413 and "limit of 3 MB" in answer.text


def test_work_or_an_upload_past_the_time_limit_is_stopped():
    with strict("seconds=1, requests=1") as server, client(server) as api:
        stalled = api.build_request("POST", "standings", content="never sent")
        with left_waiting(stalled, False) as waiting:
            assert waiting.getresponse().status == 408
        answer = api.post(**ENDLESS)
        assert answer.status_code == 422 and "stopped after 1 second" in answer.text
        wait_until(lambda: workers(server) == [])


def test_a_long_outlook_holds_up_nobody_and_ends_when_its_client_leaves():
    with strict("long_jobs=1") as server, client(server) as api:
        (worker,) = workers(server)
        idle = worker.cpu_times().user
        with left_waiting(api.build_request("POST", **ENDLESS)):
            wait_until(lambda: worker.cpu_times().user > idle + 0.2)
            assert api.post("standings?example=open").is_success
            refused = api.post("outlook?example=open")
            assert refused.status_code == 429 and "long searches" in refused.text
        wait_until(lambda: worker not in workers(server))
        wait_until(lambda: api.post("outlook?example=open").is_success)


def test_too_many_requests_are_refused_until_one_leaves():
    with strict("requests=1") as server, client(server) as api:
        stalled = api.build_request("POST", "standings", content="never sent")
        with left_waiting(stalled, False) as first, left_waiting(stalled, False) as second:
            (answered, *_), _, _ = select([first.sock, second.sock], [], [], 120)
            refused = first if answered is first.sock else second
            assert refused.getresponse().status == 429
        wait_until(lambda: "There is no file" in api.post("standings").text)


def left_waiting(request, with_body=True):
    """Send a request and read no answer. Closing what this returns hangs up."""
    connection = HTTPConnection(request.url.host, request.url.port)
    body = request.read() if with_body else None
    connection.request("POST", request.url.raw_path.decode(), body, dict(request.headers))
    return closing(connection)


def test_twenty_clients_each_get_their_own_answer_and_memory_levels_off():
    texts = [generated_trf(60 + seed, 7, seed) for seed in range(20)]
    expected = [[(row.rank, row.name) for row in rank(read_text(text))] for text in texts]
    padding = (" " * 999 + "\n") * 200  # so that uploads, if they were kept, would show

    with served() as server, client(server) as api, ThreadPoolExecutor(20) as clients:

        def ranked(text):
            rows = api.post("standings", content=text + padding).json()["standings"]
            return [(row["rank"], row["name"]) for row in rows]

        def memory_after(waves):
            for _ in range(waves):
                assert list(clients.map(ranked, texts)) == expected
            everybody = [psutil.Process(server.process.pid), *workers(server)]
            return sum(each.memory_info().rss for each in everybody)

        warm = memory_after(3)
        assert memory_after(7) - warm < 12_000_000  # of 30 MB sent
