import io
from datetime import date
from itertools import pairwise

import openpyxl
import pytest

import tiebreak
from tests.formats.club_night import GAMES, ROWS, STORY, notes, points, refusal, story
from tests.formats.crosstables.saving import EVERY_CONTAINER, save
from tests.support import corpus, read_text

HEADINGS = {
    "en": "Round,White,Black,Result",
    "es": "Ronda,Blancas,Negras,Resultado",
    "pt": "Rodada,Brancas,Pretas,Resultado",
    "de": "Runde,Weiß,Schwarz,Ergebnis",
    "fr": "Ronde,Blancs,Noirs,Résultat",
    "nl": "Ronde,Wit,Zwart,Uitslag",
    "ru": "Тур,Белые,Чёрные,Результат",
}
BYES = {"en": "BYE", "es": "descansa", "pt": "folga", "de": "spielfrei"}
BYES |= {"fr": "EXEMPT", "nl": "vrij", "ru": "свободен"}


def test_the_plain_list_is_read_with_no_guess():
    event = read_text(GAMES)
    assert story(event) == STORY
    assert list(points(event).values()) == [2.5, 1, 1, 2, 2]
    assert (event.notes, event.has_start_numbers, event.start_date) == ((), False, None)


@pytest.mark.parametrize("language", HEADINGS)
@pytest.mark.parametrize("container", EVERY_CONTAINER)
def test_every_language_in_every_container(container, language):
    rows = [HEADINGS[language].split(",")]
    rows += [[n, white, black or BYES[language], result] for n, white, black, result in ROWS[1:]]
    event = read_text(save(rows, container, ["Club night"]))
    assert (story(event), event.name) == (STORY, "Club night")


@pytest.mark.parametrize("container", EVERY_CONTAINER)
def test_a_bye_with_an_empty_cell_in_every_container(container):
    assert story(read_text(save(ROWS, container))) == STORY


def by_round(heading, line, title="Round {}"):
    lines = []
    for round in "123":
        lines += [title.format(round), *([heading] if heading else [])]
        games = (row[1:] for row in ROWS if row[0] == round)
        lines += [line(n, *game) for n, game in enumerate(games, 1)]
    return "\n".join(lines)


def each_row(heading, line):
    return "\n".join([heading, *(line(*row) for row in ROWS[1:])])


HALVES = {"1-0": "1,0", "0-1": "0,1", "1/2-1/2": "0.5,0.5", "+/-": "+,-"}
HALVES |= {"bye": "1,", "half": "0.5,"}
WINNERS = {"1-0": "{w}", "0-1": "{b}", "1/2-1/2": "draw"}
SAME = {
    "crlf": GAMES.replace("\n", "\r\n"),
    "cr": GAMES.replace("\n", "\r"),
    "bom": GAMES.encode("utf-8-sig"),
    "cp1252": GAMES.encode("cp1252"),
    "utf-16": GAMES.encode("utf-16"),
    "sep line": "sep=;\n" + GAMES.replace(",", ";"),
    "bars": GAMES.replace(",", "|"),
    "padded": GAMES.replace(",", " , "),
    "quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in GAMES.splitlines()),
    "upper heading": GAMES.replace("round,white,black,result", "ROUND,WHITE,BLACK,RESULT"),
    "empty rows": GAMES.replace("\n", "\n,,,\n\n"),
    "empty columns": GAMES.replace("\n", ",,\n"),
    "empty first column": "".join(f",{line}\n" for line in GAMES.splitlines()),
    "title": "Club night,,,\nSpring 2026,,,\n\n" + GAMES,
    "comments": "# kept by the club\n" + GAMES + "# end\n",
    "heading again": GAMES.replace("2,Eve", "round,white,black,result\n2,Eve"),
    "rows reversed": "\n".join([GAMES.splitlines()[0], *GAMES.splitlines()[:0:-1]]),
    "no heading": GAMES.partition("\n")[2],
    "columns moved": each_row("Result,White,Round,Black", lambda n, w, b, r: f"{r},{w},{n},{b}"),
    "more columns": each_row(
        "#,Rd,White,Black,Result,Opening", lambda n, w, b, r: f"7,{n},{w},{b},{r},Sicilian"
    ),
    "round as 1.0": each_row("round,white,black,result", lambda n, *r: f"{n}.0,{','.join(r)}"),
    "round as R1": each_row("round,white,black,result", lambda n, *r: f"R{n},{','.join(r)}"),
    "exponents": GAMES.replace("3,", "3E+00,").replace("1/2-1/2", "5E-01"),
    "half sign": GAMES.replace("1/2-1/2", "½ - ½"),
    "decimal draws": GAMES.replace(",", ";").replace("1/2-1/2", "0,5-0,5"),
    "colons": GAMES.replace("1-0", "1:0").replace("0-1", "0:1").replace("1/2-1/2", "½:½"),
    "dashes": GAMES.replace("1-0", "1–0").replace("0-1", "0—1"),
    "guarded": GAMES.replace("1-0", "'1-0").replace("0-1", '="0-1"'),
    "full width, full stop": GAMES.replace("1-0", "１－０").replace("half", "Half."),
    "letters": GAMES.replace("1-0", "W").replace("0-1", "B").replace("1/2-1/2", "D"),
    "ratings in the names": GAMES.replace("Ann Lee", "Ann Lee (1850)", 2),
    "forfeit as 1F-0F": GAMES.replace("+/-", "1F-0F"),
    "bye as opponent": GAMES.replace(",,bye", ",Bye,1-0").replace(",,half", ",bye,½-½"),
    "kind of bye as opponent": GAMES.replace(",,half", ",Half-point bye,"),
    "bye with its points": GAMES.replace(",,half", ",BYE (½),½").replace(",,bye", ",Bye 1,1"),
    "opponent not available": GAMES.replace(",,", ",N/A,"),
    "forfeit column": GAMES.replace("result", "result,forfeit").replace("+/-", "1-0,yes"),
    "forfeit as a remark": GAMES.replace("result", "result,notes")
    .replace("1-0", "1-0,time forfeit")
    .replace("+/-", "1-0,No show"),
    "result in three cells": GAMES.replace("1-0", "1,-,0").replace("+/-", "+,-,-"),
    "standings below": GAMES + "\nRank,Name,Points\n1,Ann Lee,2.5\n2,Dee Fox,2",
    "bye as white": GAMES.replace("Eve Day,,bye", "BYE,Eve Day,0-1"),
    "two scores": each_row(
        "round,white,black,white score,black score", lambda n, w, b, r: f"{n},{w},{b},{HALVES[r]}"
    ),
    "winner": each_row(
        "round,white,black,winner",
        lambda n, w, b, r: f"{n},{w},{b},{WINNERS.get(r, r).format(w=w, b=b)}",
    ),
    "one cell": each_row("round,game,result", lambda n, w, b, r: f"{n},{w} - {b or 'bye'},{r}"),
    "round titles": by_round("Board,White,Result,Black", lambda n, w, b, r: f"{n},{w},{r},{b}"),
    "german titles": by_round(
        "Tisch;Weiß;Schwarz;Ergebnis", lambda n, w, b, r: f"{n};{w};{b};{r}", "{}. Runde"
    ),
    "typed lines": by_round("", lambda n, w, b, r: f"{w} - {b} {r}" if b else f"{w} {r}"),
}


@pytest.mark.parametrize("kind", SAME)
def test_other_ways_to_save_or_type_it(kind):
    event = read_text(SAME[kind])
    assert story(event) == STORY
    assert [note.code for note in event.notes if note.warning] == []


def test_a_round_written_once_holds_for_the_rows_below():
    rows = [[n if n != above[0] else "", *rest] for above, (n, *rest) in pairwise(ROWS)]
    event = read_text(save([ROWS[0], *rows], "csv"))
    assert story(event) == STORY
    assert "rounds-filled-down" in notes(event)


def test_a_later_round_may_have_other_columns():
    text = (
        "Round 1\nWhite,Black,Result\nAnn,Bob,1-0\nRound 2\nBlack,Pts,Result,White\nAnn,1,1-0,Bob"
    )
    assert story(read_text(text))["Ann"] == ["win w Bob", "loss b Bob"]


def test_a_player_may_be_called_bye():
    assert len(read_text('white,black,result\nAnn,"Bye, Jan",1-0').participants) == 2


def test_a_bye_with_a_number_and_a_rating_is_no_player():
    event = read_text(
        "round,no,white,elo,no,black,elo,result\n1,1,Ann,1500,2,Bob,,1-0\n1,3,Cid,,4,BYE,1000,1-0"
    )
    assert story(event)["Cid"] == ["pairing_bye"]


def test_a_column_that_names_who_has_the_bye():
    event = read_text("round,white,black,result,bye\n1,Ann,Bob,0-1,Cid\n2,Cid,Bob,0-1,no\n2,,,,Ann")
    assert points(event) == {"Ann": 1, "Bob": 2, "Cid": 1}


def test_black_before_white_is_a_warning():
    event = read_text("round,black,white,result\n1,Ann,Bob,1-0")
    assert (points(event)["Bob"], notes(event)["black-first"].warning) == (1, True)


def test_ids_in_place_of_names():
    event = read_text("round,white_id,black_id,result\n1,7,2,1-0")
    assert story(event)["Player 7"] == ["win w Player 2"]


def test_a_row_for_each_player_counts_each_game_once():
    text = """round,player,opponent,colour,result
    1,Ann,Bob,W,1
    1,Bob,Ann,B,0
    2,Ann,Bob,B,0.5
    2,Bob,Ann,W,0.5"""
    assert story(read_text(text))["Ann"] == ["win w Bob", "draw b Bob"]
    assert "appears twice in round 1" in refusal(text.replace("B,0\n", "B,1\n"))[0]


def test_colours_and_rounds_are_not_invented():
    event = read_text("Player 1,Player 2,Result\nAnn,Bob,1-0\nBob,Cid,draw\nCid,Ann,0-1")
    assert story(event)["Ann"] == ["win Bob", "win Cid"]
    assert tiebreak.rank(event, "SB")[0].values["SB"] == 1
    for code in ("PS", "BPG", "TPN"):
        with pytest.raises(tiebreak.MissingFactError, match=code):
            tiebreak.rank(event, code)


def test_ratings_numbers_dates_and_scoring():
    event = read_text(
        "Date;Round;White No;White;White Elo;Black No;Black;Black Elo;Result;Scoring\n"
        "13.05.2024;1;2;Ann;1.850;1;Bob;unrated;1-0;3 1 0\n"
        "06.06.2024;2;1;Bob;;2;Ann;1850;½-½"
    )
    assert [(p.number, p.name, p.rating) for p in event.participants] == [
        (1, "Bob", None),
        (2, "Ann", 1850),
    ]
    assert (event.start_date, points(event)) == (date(2024, 5, 13), {"Ann": 4, "Bob": 1})


def test_start_numbers_in_place_of_names():
    event = read_text("round,white,black,result\n1,1,2,1-0\n1,3,0,1-0\n2,3,1,0-1\n2,2,0,bye")
    assert points(event) == {"Player 1": 2, "Player 2": 1, "Player 3": 1}


def test_every_contradiction_is_reported_in_one_run():
    text = (
        GAMES + "3,Eve Day,Fay,1-0\n4,Fay,Fay,1-0\n4,Ann Lee,Bob Roy,1-1\n4,Dee Fox,,\nx,Al,Bo,1-0"
    )
    problems = refusal(text, name="club.csv")
    expected = [
        "line 11: Eve Day appears twice in round 3, here and on line 9",
        "line 12: Fay is paired with themselves in round 4",
        "line 13: '1-1' gives out more than one game, for Ann Lee against Bob Roy in round 4",
        "line 14: Dee Fox has no opponent",
        "line 15: 'x' is not a round, for Al against Bo",
    ]
    assert len(problems) == len(expected)
    for problem, start in zip(problems, expected, strict=True):
        assert problem.startswith(f"club.csv, {start}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GAMES.replace("1-0", "Jan-00"), "turned it into a date"),
        (GAMES.replace("1/2-1/2", "2026-01-02"), "turned it into a date"),
        (GAMES.replace("+/-", "#NAME?"), "taken it for a formula"),
        (GAMES.replace("1/2-1/2", "0,5-0,5"), "more cells than there are headings"),
        (GAMES.replace("Ann Lee", "Lee, Ann"), "is not a result"),
        (GAMES.replace("1-0", "2-0"), "'2-0' is not a result"),
        (GAMES.replace("3,Ann", ",Ann"), "needs a round number"),
        (GAMES.replace("3,Ann", "900,Ann"), "the limit is 500"),
        ("round,white,black,result\n", "no games"),
        ("round,white,black,result\n1,,Ann,1-0\n1,,Bob,0-1", "Nobody has an opponent"),
        (GAMES.replace("Bob Roy,1-0", "?,1-0"), "down as '?'"),
        ("round,white,black\n1,Ann,Bob", "no results"),
        ("round,white,black,result\n5,Ann,Bob,1-0", "Only round 5 is here"),
        ("White,Black,Result,White,Black,Result\nAnn,Bob,1,Bob,Ann,0", "side by side"),
        ("round,white,white elo,black,black elo,result\n1,Ann,high,Bob,,1-0", "not a rating"),
        ("round,white,white elo,black,black elo,result\n1,Ann,∞,Bob,,1-0", "not a rating"),
        ("round,white,white elo,black,black elo,result\n1,Ann,−∞,Bob,,1-0", "not a rating"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, cause):
    assert cause in refusal(text)[0]


def test_a_round_left_out_scores_nothing_and_says_so():
    event = read_text(GAMES.replace("1,Eve Day,,bye\n", ""))
    assert points(event)["Eve Day"] == 1
    assert "Eve Day (no. 5, round 1)" in notes(event)["absences-inferred"].text
    assert notes(event)["absences-inferred"].warning


def test_a_result_with_no_opponent_is_a_bye_and_says_so():
    event = read_text(GAMES.replace("Eve Day,,bye", "Eve Day,,1-0"))
    assert story(event) == STORY
    assert "Eve Day in round 1 (line 4)" in notes(event)["opponents-missing"].text


@pytest.mark.parametrize("day", ["2024-07-30", "30.07.2024", "7/30/24", "30 Jul 2024", "45503"])
def test_the_date_however_it_is_spelled(day):
    event = read_text(f"date,round,white,black,result,white born\n{day},1,Ann,Bob,1-0,{day}")
    assert event.start_date == date(2024, 7, 30)
    assert f"{event.participant('Ann').born:%y-%m-%d}" == "24-07-30"


def test_a_list_that_stops_in_the_middle_of_a_row_is_never_final():
    whole = GAMES.removesuffix("3,Bob Roy,,bye\n")
    for cut in range(len("3,Cid Müller,Eve Day,0-1\n"), 3, -1):
        try:
            event = read_text(whole[:-cut])
        except tiebreak.InputError:
            continue
        assert any(note.warning for note in event.notes)


def workbook(sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def test_a_sheet_for_each_round():
    sheets = {
        f"Round {n}": [row[1:] for row in ROWS if row[0] in (n, "round")] for n in ("1", "2", "3")
    }
    assert story(read_text(workbook({"Notes": [["Bring clocks"]], **sheets}))) == STORY


def test_a_sheet_that_is_another_event_is_named():
    event = read_text(workbook({"Open": ROWS, "Juniors": [ROWS[0], [1, "Al", "Bo", "1-0"]]}))
    assert story(event) == STORY
    assert "'Juniors'" in notes(event)["several-tables"].text


@pytest.mark.parametrize("container", ["html", "xlsx", "tsv", "markdown"])
@pytest.mark.parametrize(
    "heading",
    [
        "Bo.;No.;;White;Rtg;Pts.;Result;Pts.;;Black;Rtg;No.",
        "Bo.;No.;;Name;Rtg;Pts.;Result;Pts.;;Name;Rtg;No.",
        "Br.;Nr.;;Name;Elo;Pkt.;Ergebnis;Pkt.;;Name;Elo;Nr.",
        "M.;No.;;Blancas;Elo;Pts.;Resultado;Pts.;;Negras;Elo;No.",
    ],
)
def test_the_pairings_of_chess_results(container, heading):
    rows = f"""Round 1 on 2026/05/02 at 10:00
{heading}
1;1;FM;Lee, Ann;2300;0;1 - 0;0;;Roy, Bob;1900;3
2;4;;Fox, Dee;0;0;- - +;0;;Day, Eve;2000;2
3;5;;Poe, Gil;0;0;1;;;bye;;
Round 2 on 2026/05/03 at 10:00
{heading}
1;2;;Day, Eve;2000;1;½ - ½;1;FM;Lee, Ann;2300;1
2;3;;Roy, Bob;1900;0;;1;;Poe, Gil;0;5
3;4;;Fox, Dee;0;0;½;;;not paired;;"""
    event = read_text(save([line.split(";") for line in rows.splitlines()], container))
    assert story(event) == {
        "Lee, Ann": ["win w Roy, Bob", "draw b Day, Eve"],
        "Day, Eve": ["forfeit_win b Fox, Dee", "draw w Lee, Ann"],
        "Roy, Bob": ["loss b Lee, Ann", "playing w Poe, Gil"],
        "Fox, Dee": ["forfeit_loss w Day, Eve", "half_bye"],
        "Poe, Gil": ["pairing_bye", "playing b Roy, Bob"],
    }
    first = event.participant(1)
    assert (first.name, first.title, first.rating) == ("Lee, Ann", "FM", 2300)
    assert event.start_date == date(2026, 5, 2)


def test_the_ussa_pairings_give_the_table_of_its_grid():
    grid, pairings = (
        tiebreak.read(corpus(f"chess-results-html/ussa-2026-round-robin-{page}.html"))
        for page in ("grid", "pairings")
    )

    def table(event):
        rows = tiebreak.rank(event, "DE WIN SB KS", rules="fide-2026")
        return [(row.rank, row.name.replace(",", ""), row.points, dict(row.values)) for row in rows]

    assert table(pairings) == table(grid)
    assert {row[1]: row[2] for row in table(pairings)} == {
        row.name.replace(",", ""): row.points for row in grid.published.rows
    }
