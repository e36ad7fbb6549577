"""`--watch`, on a clock that the tests move."""

import json

import pytest

from tests.replaying import answer
from tests.support import generated_trf, run
from tiebreak.cli import watching
from tiebreak.links import fetching

GAMES = "Round,White,Black,Result\n1,Ann,Bob,1-0\n1,Cy,Di,1-0\n"
MORE = GAMES + "2,Cy,Ann,1-0\n2,Bob,Di,1-0\n"
BROKEN = GAMES + "2,Cy,Ann,banana\n2,Bob,Di,1-0\n"


@pytest.fixture
def watch(monkeypatch):
    """Runs the command beside a script, which yields the seconds to let pass."""
    now = [1e9]

    def go(script, *args):
        until = now[0]

        def sleep(seconds):
            nonlocal until
            if now[0] >= until:
                if (wait := next(script, None)) is None:
                    raise KeyboardInterrupt
                until = now[0] + wait
            now[0] += seconds

        monkeypatch.setattr(watching, "sleep", sleep)
        result = run(*args, "--watch")
        assert result.exit_code == 0, result.stderr
        return result

    for module, name in ((watching, "time"), (watching, "monotonic"), (fetching, "monotonic")):
        monkeypatch.setattr(module, name, lambda: now[0])
    return go


@pytest.fixture
def games(tmp_path):
    (tmp_path / "games.csv").write_text(GAMES)
    return tmp_path / "games.csv"


def points(out):
    return {row["name"]: row["points"] for row in json.loads(out.read_text())["standings"]}


def test_a_bad_file_keeps_the_last_good_table(watch, games, tmp_path):
    out = tmp_path / "out.json"

    def script():
        assert points(out)["Cy"] == 1
        games.write_text(BROKEN)
        yield 130
        assert points(out)["Cy"] == 1
        assert json.loads(out.read_text())["out_of_date"]["minutes"] == 2
        games.unlink()
        yield 15
        games.write_text(MORE)
        yield 2
        assert points(out)["Cy"] == 2
        assert "out_of_date" not in out.read_text()

    assert watch(script(), "standings", games, "-o", out).stderr.count("banana") == 1


def test_half_a_file_that_can_be_read_is_waited_out(watch, games, tmp_path):
    out = tmp_path / "out.json"
    games.write_text(MORE)

    def script():
        games.write_text(GAMES)
        yield 8
        assert points(out)["Cy"] == 2
        yield 4
        assert points(out)["Cy"] == 1

    watch(script(), "standings", games, "-o", out)


def test_it_prints_only_what_is_new(watch, games):
    def script():
        games.write_text(GAMES + "\n")
        yield 5
        games.write_text(MORE)
        yield 5

    first = run("standings", games).stdout
    assert watch(script(), "standings", games).stdout == first + run("standings", games).stdout


@pytest.mark.parametrize("command", [["standings"], ["outlook", "--reopen"]])
def test_a_page_follows_a_link(watch, sites, tmp_path, command):
    out, address = tmp_path / "hall.html", "lichess.org/swiss/abcd1234.trf"
    sites.pages[address] = generated_trf(8, 3).encode()

    def script():
        assert '<meta http-equiv="refresh"' in out.read_text()
        sites.pages[address] = answer(503)
        yield 125
        assert "2 minutes ago" in out.read_text()
        assert "round 3" in out.read_text()
        sites.pages[address] = generated_trf(8, 4).encode()
        yield 60
        assert "minutes ago" not in out.read_text()
        assert "round 4" in out.read_text()

    assert watch(script(), *command, address, "-o", out).stderr.count("error 503") == 1
    assert len(sites.asked) == 4


def test_an_event_file_and_what_it_names(watch, games, tmp_path):
    event, out = tmp_path / "event.toml", tmp_path / "out.json"
    event.write_text('results = "games.csv"')

    def script():
        games.write_text(MORE)
        yield 2
        assert points(out)["Cy"] == 2
        event.write_text('results = "other-games.csv"')
        yield 2
        assert "out_of_date" in out.read_text()
        (tmp_path / "other-games.csv").write_text(GAMES)
        yield 2
        assert points(out)["Cy"] == 1

    watch(script(), "standings", event, "-o", out)


def test_an_output_that_cannot_be_written_is_tried_again(watch, games, tmp_path):
    out = tmp_path / "site" / "out.json"
    out.parent.mkdir()

    def script():
        out.parent.rename(tmp_path / "away")
        games.write_text(MORE)
        yield 20
        out.parent.mkdir()
        yield 6
        assert points(out)["Cy"] == 2

    assert watch(script(), "standings", games, "-o", out).stderr.count("cannot be written") == 1


@pytest.mark.parametrize(("file", "words"), [("-", "read only once"), ("no.trf", "no such file")])
def test_with_nothing_to_watch_it_ends(file, words):
    result = run("standings", file, "--watch")
    assert result.exit_code == 2
    assert words in result.stderr
