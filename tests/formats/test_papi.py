import sys
from collections import Counter
from datetime import date

import pytest
from access_parser import AccessParser

import tiebreak
from tests.formats.club_night import notes, points, refusal, story
from tests.support import corpus
from tiebreak.formats.papi.reader import event_from_tables

HEAD = b"\0\1\0\0Standard Jet DB\0\1"
PAGE = 4096


@pytest.mark.parametrize(
    ("name", "players", "rounds", "day"),
    [
        ("champignol-2025", 294, 9, date(2025, 5, 18)),
        ("bretagne-2024-open-a", 15, 7, date(2024, 3, 7)),
    ],
)
def test_real_files_rank_under_their_own_rules(name, players, rounds, day):
    path = corpus(f"papi/{name}.papi")
    event = tiebreak.read(path)
    assert (len(event.participants), event.rounds, event.start_date) == (players, rounds, day)
    table = tiebreak.rank(event)
    assert (event.rules, list(table[0].values)) == ("papi", ["BRAZIL", "BH", "TPR"])
    columns = AccessParser(str(path)).parse_table("JOUEUR")
    pay = Counter({2: 0.5, 3: 1, 6: 1})
    stored = [
        (columns["Nom"][row], sum(pay[columns[f"Rd{n:02}Res"][row]] for n in range(1, rounds + 1)))
        for row, ref in enumerate(columns["Ref"])
        if ref != 1
    ]
    assert sorted((row.name.partition(",")[0], row.points) for row in table) == sorted(stored)


def test_brittany_has_a_bye_in_every_round():
    told = story(tiebreak.read(corpus("papi/bretagne-2024-open-a.papi"))).values()
    assert [each.count("pairing_bye") for each in zip(*told, strict=True)] == [1] * 7


def test_without_the_library_the_message_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "access_parser", None)
    monkeypatch.delitem(sys.modules, "tiebreak.formats.papi.database", raising=False)
    (problem,) = refusal(HEAD.ljust(PAGE, b"\0"))
    assert "pip install access-parser" in problem and "export a TRF" in problem


def test_a_damaged_file_is_refused_quietly(capfd):
    data = corpus("papi/bretagne-2024-open-a.papi").read_bytes()
    rows = (
        data.rindex(b"MORBIEU")
        if b"MORBIEU" in data
        else data.rindex("MORBIEU".encode("utf-16-le"))
    )
    page = rows - rows % PAGE
    for damaged in (
        HEAD.ljust(3 * PAGE, b"\0"),
        data[:-100],
        data[:page] + bytes(PAGE) + data[page + PAGE :],
    ):
        assert "not a whole Papi file" in refusal(damaged)[0]
    assert capfd.readouterr().err == ""


def test_pages_that_run_in_a_ring_are_refused():
    data = bytearray(corpus("papi/bretagne-2024-open-a.papi").read_bytes())
    data[2 * PAGE + 4 : 2 * PAGE + 8] = (2).to_bytes(4, "little")  # the catalogue follows itself
    assert "run in a ring" in refusal(bytes(data))[0]


def player(ref, name, rapid, *rounds):
    row = {"Ref": ref, "Nom": name, "Elo": 1000, "Rapide": rapid}
    for n, cells in enumerate(rounds, 1):
        row |= dict(zip((f"Rd{n:02}Adv", f"Rd{n:02}Cl", f"Rd{n:02}Res"), cells, strict=True))
    return row


PLAYERS = [
    player(1, "EXEMPT", 0, (9, "N", 0)),
    player(7, "A", 1500, (4, "B", 3), (None, "F", 2), (9, "N", 0)),
    player(4, "B", 1900, (7, "N", 1), (9, "B", 4), (None, "F", 6)),
    player(9, "C", 1700, (1, "B", 6), (4, "N", 6), (7, "B", 0)),
]
SETTINGS = {"NbrRondes": "3", "Genre": "Suisse", "ClassElo": "Rapide", "Dep1": "Cumulatif"}


def test_each_result_code_and_the_rating_in_use():
    event = event_from_tables(SETTINGS, PLAYERS, "")
    assert story(event) == {
        "B": ["loss b A", "forfeit_loss w C", "full_bye"],
        "C": ["pairing_bye", "forfeit_win b B", "playing w A"],
        "A": ["win w B", "half_bye", "playing b C"],
    }
    assert [own.rating for own in event.participants] == [1900, 1700, 1500]
    assert (event.tiebreaks, event.has_start_numbers) == (("PS",), False)


def test_settings_that_change_the_table():
    other = {"DecomptePoints": "OUI", "Genre": "ToutesRondes", "Dep2": "Manuel"}
    event = event_from_tables(SETTINGS | other, PLAYERS, "")
    assert (points(event), event.system) == ({"A": 4, "B": 3, "C": 3}, "round-robin")
    assert "'Manuel'" in notes(event)["label-left-out"].text


def test_unknown_codes_and_opponents_are_refused_together():
    with pytest.raises(tiebreak.InputError) as caught:
        event_from_tables(SETTINGS, [player(2, "A", 0, (5, "B", 3), (None, "F", 12))], "")
    first, second = caught.value.problems
    assert first.startswith("A has an opponent who is not listed in round 1")
    assert second.startswith("A has the unknown result code 12 in round 2")
