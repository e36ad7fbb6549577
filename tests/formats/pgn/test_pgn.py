import csv
import io
import tracemalloc
from datetime import date
from fractions import Fraction

import pytest

import tiebreak
from tests.formats.club_night import notes, points, refusal, scores, story
from tests.support import corpus, generated, read_text
from tiebreak.formats.pgn import records, tags
from tools.make_pgn import pgn
from tools.make_team_trf import Format, make_team_trf


def game(round, white, black, result, moves="1. e4 e5", **more):
    pairs = {"Event": "Club night", "Round": round, "White": white, "Black": black}
    lines = "".join(
        f'[{tag} "{value}"]\n' for tag, value in (pairs | {"Result": result} | more).items()
    )
    return f"{lines}\n{moves} {result}\n\n"


def games(text):
    """From `1 Ann Bob 1-0; ...`."""
    return "".join(game(*each.split()) for each in text.split(";"))


TEXT = games("1 Ann Björn 1-0; 1 Cid Dee 1/2-1/2; 2 Dee Ann 0-1; 2 Björn Cid *")
STORY = {
    "Ann": ["win w Björn", "win b Dee"],
    "Björn": ["loss b Ann", "playing w Cid"],
    "Cid": ["draw w Dee", "playing b Björn"],
    "Dee": ["draw b Cid", "loss w Ann"],
}
QUOTED = '[White "Tal"]\n[Black "Fischer"]\n[Result "1-0"]'
TAGS_ONLY = "".join(line for line in TEXT.splitlines(True) if not line.startswith("1."))
SAME = {
    "crlf": TEXT.replace("\n", "\r\n"),
    "cr": TEXT.replace("\n", "\r"),
    "cr cr lf": TEXT.replace("\n", "\r\r\n"),
    "bom": TEXT.encode("utf-8-sig"),
    "bom before each game": TEXT.replace("[Event", "\ufeff[Event"),
    "latin-1": TEXT.encode("latin-1"),
    "two encodings": TEXT.encode().replace("ö".encode(), b"\xf6", 1),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16 unmarked": TEXT.encode("utf-16-be"),
    "utf-32": TEXT.encode("utf-32"),
    "tags only": TAGS_ONLY,
    "tags only, no empty line": TAGS_ONLY.replace("\n\n\n", "\n"),
    "tags only, double spaced": TAGS_ONLY.replace("\n", "\n\n"),
    "no Event": TAGS_ONLY.replace('[Event "Club night"]\n', "", 3),
    "one line": TEXT.replace("\n", " "),
    "joined with no line end": TEXT.replace("\n\n[Event", "[Event"),
    "indented": TEXT.replace("[", "  [ ").replace("]", " ]"),
    "lower case": TEXT.replace("[White", "[white").replace("[Result", "[RESULT"),
    "boards": TEXT.replace('Round "1"', 'Round "1.12"').replace('Round "2"', 'Round "02.3.1"'),
    "half sign": TEXT.replace("1/2-1/2", "½-½"),
    "a tag twice": TEXT.replace("[Result", '[Date "?"]\n[Date "?"]\n[Result'),
    "title": "Games of the club night\n\n" + TEXT + "\x1a",
    "variations": TEXT.replace("e5", "e5 $1 (1... c5 (1... e6 {French}) 2. Nf3) 2. f4!?"),
    "clocks": TEXT.replace("e4", "e4 {\n[%clk 1:30:00] [%eval 0.2] }"),
    "a game in a comment": TEXT.replace("e4", f"e4 {{as in\n\n{QUOTED}\n}}"),
    "a game in a first comment": TEXT.replace("1. e4", f"{{{QUOTED}}} 1. e4"),
    "rest-of-line comments": TEXT.replace("e4", 'e4 ; { [White "Tal"]\n').replace("e5", "e5 {ok}"),
    "escape lines": TEXT.replace("[Black", '%[Black "Tal"] {\n[Black').replace(
        "e5", "\n% {\ne5 {ok}"
    ),
    "a comment left open": TEXT.replace("e5", "e5 {and", 1),
    "a comment left open before others": TEXT.replace("e5", "e5 {ok}").replace("ok}", "", 1),
    "braces in a tag": TEXT.replace("Club night", "Club {night; 100%").replace("e5", "e5 {ok}"),
    "another result after the moves": TEXT.replace("e5 1-0", "e5 *"),
    "an empty board": TEXT + game("?", "?", "?", "*", moves=""),
}


@pytest.mark.parametrize("kind", SAME)
def test_other_ways_to_write_the_same_games(kind):
    event = read_text(SAME[kind])
    assert story(event) == STORY
    assert [note.code for note in event.notes if note.warning] == []


@pytest.mark.parametrize("window", [90, 101, 127])
def test_where_the_window_ends_changes_nothing(monkeypatch, window):
    monkeypatch.setattr(tags, "WINDOW", window)
    for shift in range(0, 4 * window, 7):
        for kind in ("a game in a comment", "rest-of-line comments", "escape lines", "tags only"):
            assert story(read_text(" " * shift + SAME[kind])) == STORY, (kind, shift)


def test_escapes_and_unescaped_quotes():
    event = read_text(game(1, r"Ann \"Ace\" \\ Lee", 'Bob "Rook" Roy', "1-0"))
    assert list(story(event)) == ['Ann "Ace" \\ Lee', 'Bob "Rook" Roy']


def test_encodings_guessed_and_told():
    text = game(1, "Иванов Сергей", "Петрова Анна", "1-0")
    guessed = read_text(text.encode("cp1251"))
    assert list(story(guessed)) == ["Иванов Сергей", "Петрова Анна"]
    assert "cp1251" in notes(guessed)["encoding-guessed"].text
    # The second byte of 能 is a backslash in Shift JIS.
    assert "能" in story(read_text(game(1, "能", "Bob", "1-0").encode("sjis"), encoding="sjis"))
    assert "not utf-8" in refusal(text.encode("cp1251"), encoding="utf-8")[0]
    with pytest.raises(tiebreak.UsageError, match="not a known encoding"):
        read_text(text, encoding="hex")


def test_moves_cost_no_memory():
    moves = b"1. Nf3 {[%clk 1:29:07]} Nf6 {[%clk 1:28:41]}\n"
    head, tail = TEXT.encode().split(b"1. e4", 1)
    data = io.BytesIO(head + moves * 550_000 + tail)  # 25 MB
    read_text(TEXT)
    tracemalloc.start()
    try:
        event = tiebreak.read(data)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert story(event) == STORY
    assert peak < 12_000_000


def test_limits(monkeypatch):
    many = "".join(f'[Tag{n} "x"]\n' for n in range(tags.MOST_TAGS))
    assert "limit of 500 tags" in refusal(many + TEXT)[0]
    monkeypatch.setattr(records, "MAX_GAMES", 3)
    assert "limit of 3 games" in refusal(TEXT)[0]


def test_faults_are_reported_together_with_their_lines():
    text = (
        TEXT + games("2 Ann Eve 1-0; 3 Ann Ann 1-0; 3 Cid Dee 2-0; 3 Eve ? 1-0") + '[White "Fay"]'
    )
    expected = [
        "line 33: Ann appears twice in round 2, here and on line 17",
        "line 41: Ann is paired with themselves in round 3",
        "line 49: '2-0' is not a result, for Cid against Dee in round 3",
        "line 57: the game does not name the opponent of Eve in round 3",
        "line 65: the game has no Black tag",
    ]
    assert [p[: len(e)] for p, e in zip(refusal(text), expected, strict=True)] == expected


def test_a_file_cut_inside_the_last_tags_is_never_read_in_silence():
    start = TEXT.rindex("[Event")
    for end in range(start, TEXT.rindex('"*"]') + 4):
        try:
            event = read_text(TEXT[:end])
        except tiebreak.InputError as error:
            assert "cut short" in str(error)
        else:
            assert notes(event)["absences-inferred"].warning


def test_players_are_known_by_fide_id_and_then_by_name():
    event = read_text(
        game(1, "Lee, Ann", "Li, Bo", "1-0", WhiteFideId=11, BlackFideId=22, WhiteElo=2100)
        + game(1, "Li, Bo", "Roy, Bob", "1-0", WhiteFideId=33, BlackFideId=0, BlackElo="?")
        + game(2, "Li, Bo", "Ann Lee-Day", "0-1", WhiteFideId=33, BlackFideId=11)
        + game(2, "ROY,BOB", "Li, Bo", "1-0", BlackFideId=22)
    )
    assert [
        (p.fide_id, p.rating, sum(e.points for e in p.entries)) for p in event.participants
    ] == [
        (11, 2100, 2),
        (22, None, 0),
        (33, None, 1),
        (None, None, 1),
    ]
    assert "'Lee, Ann' = 'Ann Lee-Day'" in notes(event)["spellings-joined"].text


@pytest.mark.parametrize("other", ["Mueller, Anna", "Muller, Anna", "Anna Müller", "Müller, A."])
def test_similar_names_are_reported_and_not_merged(other):
    event = read_text(game(1, "Müller, Anna", "Bob", "1-0") + game(2, "Bob", other, "0-1"))
    assert len(event.participants) == 3
    note = notes(event)["names-alike"]
    assert note.warning and other in note.text and "Müller, Anna (line 1)" in note.text


def test_similar_names_in_the_same_round_are_two_people():
    event = read_text(games("1 Anna Bob 1-0; 1 Anne Cid 1-0; 2 Anna Cid 1-0; 2 Bob Anne 0-1"))
    assert "names-alike" not in notes(event)


SWISS = "1 A B 1-0; 1 C D 1-0; 2 A C 1-0; 2 E B 1-0; 3 E A 0-1; 3 D C 0-1"


def test_whoever_alone_is_left_over_gets_the_pairing_bye():
    event = read_text(games(SWISS))
    assert points(event) == {"A": 3, "B": 1, "C": 2, "D": 1, "E": 2}
    note = notes(event)["byes-guessed"]
    assert note.warning
    assert "E (no. 5, round 1); D (no. 4, round 2) and B (no. 2, round 3)" in note.text
    assert points(event.with_result(1, 5, 0, "zero"))["E"] == 1


def test_two_who_are_left_over_get_nothing_and_are_listed():
    event = read_text(games("1 A B 1-0; 1 C D 1-0; 1 E F 1-0; 2 A C 1-0; 2 B D 1-0"))
    assert (points(event)["E"], points(event)["F"]) == (1, 0)
    assert "E (no. 5, round 2) and F (no. 6, round 2)" in notes(event)["absences-inferred"].text


@pytest.mark.parametrize("rounds", [4, 7])
def test_the_rest_round_of_a_round_robin_is_no_bye(rounds):
    whole = generated(7, 7, system="rr", unplayed=0)
    later = tuple(f'[Round "{n}"]' for n in range(rounds + 1, 8))
    kept = [each for each in pgn(whole).split("[Event") if not any(tag in each for tag in later)]
    assert points(read_text("[Event".join(kept))) == {
        own.name: sum(e.points for e in own.entries[:rounds]) for own in whole.participants
    }


def test_byes_and_forfeits_that_the_tags_show():
    event = read_text(
        game(1, "Ann", "BYE", "*", moves="")
        + game(1, "bye", "Bob", "1/2-1/2", moves="")
        + game(1, "Cid", "Dee", "-/+", moves="")
        + game(1, "Eve", "Fay", "1-0", moves="", Termination="forfeit")
        + game(1, "Gil", "Hal", "1-0", Termination="Time forfeit")
        + game(1, "Ian", "Joy", "1-0", moves="")
    )
    assert [story(event)[name][0].split()[0] for name in "Ann Bob Dee Eve Gil Ian".split()] == [
        *("pairing_bye", "half_bye", "forfeit_win", "forfeit_win", "win", "win")
    ]
    assert "Ann in round 1 (line 1)" in notes(event)["byes-inferred"].text
    assert "Eve against Fay in round 1" in notes(event)["forfeits-inferred"].text
    assert "Ian against Joy in round 1" in notes(event)["games-without-moves"].text


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        ("? A B 1-0; ? B C 1-0; ? C A 0-1", False),
        ("1 A B 1-0; - B C 1-0; 3 C A 0-1", True),
        ("1 A B 1-0; 1 B C 1-0; 1 C A 0-1", True),
    ],
)
def test_rounds_that_are_missing_are_an_absent_fact(text, warned):
    event = read_text(games(text))
    assert (event.has_rounds, "rounds-unused" in notes(event)) == (False, warned)
    assert tiebreak.rank(event, "SB")[0].values["SB"] == 1
    with pytest.raises(tiebreak.MissingFactError, match="PS"):
        tiebreak.rank(event, "PS")


def test_a_game_that_is_there_twice_counts_once():
    event = read_text(TEXT + game(1, "Ann", "Björn", "1-0"))
    assert story(event) == STORY
    assert "line 33" in notes(event)["games-repeated"].text


def test_the_name_and_the_first_day():
    event = read_text(
        game(2, "Bob", "Ann", "1-0", Date="2024.08.02")
        + game(1, "Ann", "Bob", "1-0", Date="????.??.??", UTCDate="2024.07.30")
    )
    assert (event.name, event.start_date) == ("Club night", date(2024, 7, 30))


@pytest.mark.parametrize("seed", range(10))
def test_a_generated_swiss_is_read_back(seed):
    event = generated(20 + seed, 6, seed, unplayed=0)
    back = read_text(pgn(event, moves=2))
    assert story(back) == story(event)


@pytest.mark.parametrize("seed", range(6))
def test_team_tags_give_a_team_event(seed):
    event = read_text(make_team_trf(8, 4, seed, "swiss", 0, date(2026, 6, 1), Format()))
    text = pgn(event, moves=1)
    back = read_text(text)
    assert scores(back) == scores(event)
    assert {t.name: [e.boards for e in t.entries] for t in back.participants} == {
        t.name: [e.boards for e in t.entries] for t in event.participants
    }
    assert points(back.teams.players) == points(event.teams.players)
    assert not any(note.warning for note in back.notes)
    unnumbered = read_text(text.replace("[Board", "[Table"))
    assert scores(unnumbered) == scores(event)
    assert notes(unnumbered)["board-order-guessed"].warning


def test_the_womens_world_rapid_has_the_published_values():
    event = tiebreak.read(corpus("pgn/womens-world-rapid-2024.pgn"))
    codes = "BH/C1 BH ARO/C1 AOB SB".split()
    ours = {row.name: row for row in tiebreak.rank(event, " ".join(codes))}
    with corpus("pgn/womens-world-rapid-2024.published.csv").open(encoding="utf-8") as file:
        published = list(csv.DictReader(file))
    assert (len(published), len(ours), event.rounds, event.notes) == (110, 110, 11, ())
    for row in published:
        assert ours[row["name"]].points == Fraction(row["points"])
        values = {code: float(ours[row["name"]].values[code]) for code in codes}
        assert values == pytest.approx({code: float(row[code]) for code in codes}, abs=0.01)


def test_the_moscow_cup_ranks_without_rounds():
    event = tiebreak.read(corpus("pgn/moscow-club-cup-2025-no-rounds.pgn"))
    table = tiebreak.rank(event)
    assert (len(table), sum(row.points for row in table), event.has_rounds) == (33, 122, False)
    assert notes(event)["games-unequal"].warning
