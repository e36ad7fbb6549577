"""Links, against a server that replays saved pages."""

import csv
import io
import json
import pickle
import subprocess
import sys
import time
from html import escape

import anyio
import httpx
import pytest

import tiebreak
from tests.replaying import answer
from tests.support import corpus, generated_trf, run
from tiebreak.links import is_link, visit
from tiebreak.links.addresses import link_of
from tiebreak.page import in_browser

LINK = "https://s3.chess-results.com/tnr77.aspx?lan=2&art=9&snr=4"
SWISS, TRF = "https://lichess.org/swiss/abcd1234", "lichess.org/swiss/abcd1234.trf"
PGN = "lichess.org/api/broadcast/Tour1234.pgn"
MADE_UP = generated_trf(10, 5).encode()


def table_at(art, host="chess-results.com"):
    return f"{host}/tnr77.aspx?lan=1&art={art}&turdet=YES&zeilen=99999"


def saved(name):
    return corpus(f"chess-results-html/{name}.html")


def printed(*args):
    result = run(*args, "--format", "csv")
    assert result.exit_code == 0, result.stderr
    return result.stdout


def refusal(link):
    with pytest.raises(tiebreak.InputError) as caught:
        tiebreak.read(link)
    return caught.value.messages[0].code, str(caught.value)


@pytest.mark.parametrize(
    ("address", "kind", "id"),
    [
        (LINK, "tournament", "77"),
        ("chess-results.com/Tnr77.aspx", "tournament", "77"),
        (" HTTP://www.Chess-Results.com/tnr77.aspx#top ", "tournament", "77"),
        ("https://chess-results.com/PartieSuche.aspx?lan=1&tnr=77&art=3", "tournament", "77"),
        (SWISS + "/round/2?page=1", "swiss", "abcd1234"),
        (TRF, "swiss", "abcd1234"),
        ("https://lichess.org/broadcast/made-up/Tour1234#players", "broadcast", "Tour1234"),
        (PGN, "broadcast", "Tour1234"),
        ("https://lichess.org/broadcast/made-up/round-2/Roun1234", "round", "Roun1234"),
        ("https://lichess.org/broadcast/made-up/tiebreak/Roun1234/Game1234", "round", "Roun1234"),
        ("https://lichess.org/api/broadcast/round/Roun1234.pgn", "round", "Roun1234"),
    ],
)
def test_any_page_means_its_event(address, kind, id):
    assert is_link(address)
    assert link_of(address) == (kind, id) == link_of(link_of(address).address)


@pytest.mark.parametrize(
    "address",
    [
        "https://chess-results.com.example.invalid/tnr77.aspx",
        "https://chess-results.com@example.invalid/tnr77.aspx",
        "https://lichess.org/tournament/abcd1234",
        "https://chess-results.com/",
    ],
)
def test_nothing_else_is_asked_for(sites, address):
    assert refusal(address)[0] == "link-unknown"
    assert not sites.asked


def test_a_folder_named_like_a_site_is_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / TRF).parent.mkdir(parents=True)
    (tmp_path / TRF).write_bytes(MADE_UP)
    assert len(tiebreak.read(TRF).participants) == 10


def test_chess_results_through_a_mirror(sites):
    page, mirror = saved("british-2026-crosstable-round9-pending"), "s2.chess-results.com"
    sites.pages[table_at(5)] = answer(302, location=f"http://{table_at(5, mirror)}")
    sites.pages[table_at(5, mirror)] = page.read_bytes()
    assert printed("standings", LINK) == printed("standings", page)
    assert [each.headers["user-agent"][:9] for each in sites.asked] == ["tiebreak/"] * 2


def test_missing_ratings_come_from_the_entry_list(sites):
    page, entries = saved("arad-2026-a-crosstable"), saved("arad-2026-a-starting-rank")
    sites.pages |= {table_at(5): page.read_bytes(), table_at(0): entries.read_bytes()}
    expected = printed("standings", page, "--ratings", entries, "-t", "ARO")
    assert printed("standings", LINK, "-t", "ARO") == expected


def test_hidden_details_are_asked_of_the_same_mirror(sites):
    hidden, mirror = saved("frome-2026-open-crosstable").read_bytes(), "s1.chess-results.com"
    shown = saved("british-2026-crosstable-round9-pending")

    def page(handler):
        form, cookie = handler.asked.form, handler.headers["cookie"]
        pressed = "cb_alleDetails" in form and "__VIEWSTATE" in form and cookie == "session=1"
        answer(200, shown.read_bytes() if pressed else hidden, set_cookie="session=1")(handler)

    sites.pages[table_at(5)] = answer(302, location=f"https://{table_at(5, mirror)}")
    sites.pages[table_at(5, mirror)] = page
    assert printed("standings", LINK) == printed("standings", shown)


def test_a_team_event_is_found_by_its_menu(sites):
    teams = corpus("chess-results-csv/olympiad-2018-open-teams.csv")

    rows = csv.reader(teams.read_text("utf-8").splitlines(), delimiter=_delimiter(teams))
    cells = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in rows)
    page = f'<html><table class="CRs1"><tr>{"</tr><tr>".join(cells)}</tr></table></html>'
    sites.pages[table_at(5)] = saved("porto-teams-2026-composition").read_bytes()
    sites.pages[table_at(63)] = page.encode()
    assert printed("standings", LINK) == printed("standings", teams)


def _delimiter(path):
    return max(",;\t", key=path.read_text("utf-8").count)


def test_a_lichess_swiss(sites):
    file = corpus("trf/lichess-2020-05.trf")
    sites.pages[TRF] = answer(200, file.read_bytes())
    assert printed("standings", SWISS) == printed("standings", file)


@pytest.mark.parametrize("page", ["made-up/Tour1234", "made-up/round-2/Roun1234"])
def test_a_lichess_broadcast(sites, page):
    file = corpus("pgn/womens-world-rapid-2024.pgn")
    sites.pages[PGN] = file.read_bytes()
    sites.pages["lichess.org/api/broadcast/-/-/Roun1234"] = b'{"tour": {"id": "Tour1234"}}'
    link = f"https://lichess.org/broadcast/{page}"
    assert printed("standings", link) == printed("standings", file)


@pytest.mark.parametrize(
    "command",
    [
        "explain 1",
        "compare",
        "outlook --reopen",
        "prizes --fund 300 --method equal",
        "convert",
        "audit",
    ],
)
def test_every_command_fetches_once(sites, tmp_path, command):
    name, *rest = command.split()
    sites.pages[TRF] = MADE_UP
    (tmp_path / "open.trf").write_bytes(MADE_UP)
    linked, filed = (run(name, it, *rest, "--format=csv") for it in (SWISS, tmp_path / "open.trf"))
    assert (linked.exit_code, linked.stdout) == (filed.exit_code, filed.stdout)
    assert linked.stdout
    assert len(sites.asked) == 1


def test_an_event_file_keeps_the_link(sites, tmp_path):
    sites.pages[TRF] = MADE_UP
    assert run("init", SWISS, "-o", tmp_path / "event.toml").exit_code == 0
    assert f'results = "{SWISS}"' in (tmp_path / "event.toml").read_text()
    assert printed("standings", tmp_path / "event.toml") == printed("standings", SWISS)
    assert len(tiebreak.EventFile(tmp_path / "event.toml").rank()) == 10


def test_an_uploaded_event_file_fetches_nothing(sites):
    with pytest.raises(tiebreak.UsageError):
        tiebreak.EventFile(io.BytesIO(f'results = "{SWISS}"'.encode()))
    assert not sites.asked


def _drip(handler):
    answer(200, content_length=1000)(handler)
    for _ in range(1000):
        handler.wfile.write(b" ")
        time.sleep(0.02)


@pytest.mark.parametrize(
    ("page", "code"),
    [
        (answer(302, location="https://example.invalid/"), "link-elsewhere"),
        (answer(302, location="https://lichess.org.example.invalid/"), "link-elsewhere"),
        (answer(302, location="https://lichess.org:8443/"), "link-elsewhere"),
        (answer(302, location=f"https://{TRF}"), "link-redirects"),
        (answer(429), "link-too-often"),
        (answer(404), "link-not-found"),
        (answer(503, b"<html>Down</html>"), "link-error"),
        (b"<html>Down for maintenance</html>", "link-no-results"),
        (b"", "link-no-results"),
        (lambda handler: time.sleep(1.5), "link-timed-out"),
        (_drip, "link-timed-out"),
        (MADE_UP * 100, "link-too-large"),
        (answer(200, MADE_UP * 100, content_length=None), "link-too-large"),
        (answer(200, MADE_UP[:900], content_length=len(MADE_UP)), "link-cut-off"),
        (answer(200, MADE_UP[:900], content_length=None), "link-cut-off"),
        (lambda handler: None, "link-cut-off"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failure_says_what_to_save(sites, monkeypatch, page, code):
    monkeypatch.setattr(visit, "MAX_REPLY_BYTES", 50_000)
    if code == "link-timed-out":
        monkeypatch.setattr(visit, "SILENCE", 0.3)
        monkeypatch.setattr(visit, "PATIENCE", 0.3)
    sites.pages[TRF] = page
    found, words = refusal(SWISS)
    assert found == code
    assert f"Save https://{TRF} from a browser" in words
    assert {each.address for each in sites.asked} == {TRF}


def test_an_error_page_of_chess_results(sites):
    sites.pages[table_at(5)] = b"<html><h2>Record not found</h2></html>"
    result = run("standings", LINK)
    assert result.exit_code == 2
    assert f"Open https://{table_at(5)}, save that crosstable" in result.stderr


def test_after_a_429_the_site_is_left_alone(sites):
    sites.pages[TRF] = answer(429, retry_after=90)
    assert "Wait 90 seconds" in refusal(SWISS)[1]
    assert refusal(PGN)[0] == "link-too-often"
    assert len(sites.asked) == 1


def test_requests_are_spaced(sites, monkeypatch):
    pauses = []
    monkeypatch.setattr(visit, "PAUSE", 100)
    monkeypatch.setattr(visit, "sleep", pauses.append)
    refusal(SWISS), refusal(PGN)
    assert pauses[0] == 0
    assert 50 < pauses[1] <= 100


def _post(monkeypatch, host, route, fetch=False, content=b"", **params):
    """The application answers in this process, where the replaying server stands in."""
    from tiebreak.server import workers
    from tiebreak.server.app import create_app
    from tiebreak.server.limits import Limits

    async def here(work, *args, **_):
        return work(*pickle.loads(pickle.dumps(args)))

    async def post():
        app = httpx.ASGITransport(create_app(host, Limits(fetch=fetch), lambda: None))
        async with httpx.AsyncClient(transport=app, base_url="http://127.0.0.1") as client:
            return await client.post(route, params=params, content=content)

    monkeypatch.setattr(workers.to_process, "run_sync", here)
    return anyio.run(post)


@pytest.mark.parametrize("route", ["/api/v1/standings", "/page/standings"])
@pytest.mark.parametrize(
    ("host", "told", "fetches"),
    [("127.0.0.1", False, True), ("0.0.0.0", False, False), ("0.0.0.0", True, True)],
)
def test_which_server_fetches(sites, monkeypatch, route, host, told, fetches):
    sites.pages[TRF] = MADE_UP
    text = _post(monkeypatch, host, route, told, link=SWISS).text
    assert bool(sites.asked) == fetches
    assert (tiebreak.read(io.BytesIO(MADE_UP)).participants[0].name in text) == fetches
    assert (f"https://{TRF}" in text) != fetches


def test_a_link_is_never_a_path_of_the_server(monkeypatch):
    reply = _post(monkeypatch, "127.0.0.1", "/api/v1/standings", link=__file__)
    assert reply.json()["problems"][0]["code"] == "link-unknown"


def test_a_link_supplies_the_results_of_an_uploaded_event_file(sites, monkeypatch):
    sites.pages[TRF] = MADE_UP
    route, event = "/api/v1/standings", b'version = 1\nname = "Made-up Cup"'
    assert "Made-up Cup" in _post(monkeypatch, "::1", route, content=event, link=SWISS).text
    both = _post(monkeypatch, "::1", route, content=MADE_UP, link=SWISS)
    assert both.json()["problems"][0]["code"] == "file-and-link"


def test_the_static_site_says_what_to_save(sites):
    text, _ = in_browser.answer(f"standings?link={SWISS}", [])
    assert {"label": f"https://{TRF}", "href": f"https://{TRF}"} in json.loads(text)["errors"][0]
    assert not sites.asked


def test_a_file_loads_no_http_library():
    code = (
        "import sys; from tiebreak.cli.app import app; import tiebreak.page.in_browser\n"
        "app(['standings', 'example:open'], standalone_mode=False)\n"
        "sys.exit('tiebreak.links.visit' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
