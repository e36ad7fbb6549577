import json
from collections import Counter

import pytest

import tiebreak
from tests.support import FAULTS, read_text, run, wild
from tiebreak import InputError, UsageError
from tiebreak.model.results import Result

WEB = (FAULTS / "swisssys-web.json").read_text()
US_LIST = "BH MM PS OPPCUM"


def own(*results, **section):
    """SwissSys's own file, of a made-up section."""
    players = [
        {"Pair number": number, "Name": f"Player {number}", "Results": rounds.split()}
        for number, rounds in enumerate(results, 1)
    ]
    return json.dumps({"Sections": [{"Section name": "Open", "Players": players, **section}]})


def web(change):
    file = json.loads(WEB)
    change(file["sections"][0])
    return json.dumps(file)


def code_of(text, **options):
    with pytest.raises(tiebreak.TiebreakError) as caught:
        read_text(text, **options)
    return caught.value.messages[0].code


def test_the_export_for_the_web():
    event = read_text(WEB)
    table = tiebreak.rank(event, US_LIST)
    assert [(row.name[0], row.points) for row in table] == list(
        zip("ABCEDF", (2.5, 2.5, 2, 1.5, 0.5, 0), strict=True)
    )
    assert list(table.row("Aster").values.values()) == [5, 4.5, 5, 10.5]
    assert (event.name, str(event.start_date)) == ("Orchard Cup", "2025-04-15")
    assert event.planned_rounds is None


def test_numbers_may_be_written_as_text_or_with_a_point():
    text = WEB.replace("1900", "1900.0").replace("1800", '"1800"').replace("10.5", '"10.5"')
    text = text.replace('"ops": [\n      4,', '"ops": [4.0,')
    first, second = read_text(text).published.rows[:2]
    assert (first.rating, second.rating, first.values[3]) == (1900, 1800, 10.5)


def test_every_value_of_nine_real_sections_is_reproduced():
    players = 0
    for section in range(1, 10):
        event = tiebreak.read(wild("swisssys/nine-sections.json"), section=section)
        table = tiebreak.rank(event, US_LIST)
        assert event.rounds == 4
        for row in event.published.rows:
            assert list(table.row(row.number).values.values()) == list(row.values), row
            players += 1
    assert players == 200


def test_a_real_file_of_its_own():
    event = tiebreak.read(wild("swisssys/one-section.sjson"))
    assert (len(event.participants), event.rounds, event.planned_rounds) == (13, 4, 4)
    byes = Counter(e.result for who in event.participants for e in who.entries if not e.opponent)
    assert byes == {Result.HALF_BYE: 5, Result.ZERO_BYE: 2, Result.PAIRING_BYE: 1}
    assert sum(row.points for row in tiebreak.rank(event)) == 22 + 2.5 + 1


def test_forfeits_and_games_in_play():
    event = read_text(own("X;2;W;1 ~;3;B;1", "F;1;B;1 ~;0;-;0", "B;-1;-;0 ~;1;W;1"))
    assert [[e.result.words for e in who.entries] for who in event.participants] == [
        ["forfeit win", "still playing"],
        ["forfeit loss", "not paired"],
        ["pairing bye", "still playing"],
    ]


def test_a_section_is_chosen_by_name_or_position():
    file = json.loads(WEB)
    file["sections"] += [{**file["sections"][0], "section": name} for name in ("Under 1200", "")]
    text = json.dumps(file)
    with pytest.raises(InputError) as caught:
        read_text(text)
    assert caught.value.messages[0].facts["sections"] == ["Open", "Under 1200", "3"]
    for choice in ("under  1200", "2", 2):
        assert read_text(text, section=choice).name == "Orchard Cup, Under 1200"
    assert code_of(text, section="4") == "section-unknown"
    assert "--section Open" in run("standings", "-", input=text).stderr


def test_a_file_without_sections_refuses_a_choice():
    with pytest.raises(UsageError, match="holds one event"):
        tiebreak.read(FAULTS / "national.trf", section="Open")
    assert tiebreak.read(FAULTS / "national.trf", section=1)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (WEB[:900], "json-broken"),
        ('{"sections":' + "[" * 100_000, "json-broken"),
        ('{"sections":[' + "0," * 5_000_000, "too-many-values"),
        ('{"sections": []}', "file-is-json"),
        ('{"sections": [3]}', "json-value-wrong"),
        (WEB.replace('"rating": 1900', '"rating": "19O0"'), "json-value-wrong"),
        (WEB.replace('"rating": 1900', '"rating": 1900, "rating": 1800'), "json-key-twice"),
        (WEB.replace("10.5", "1e999999"), "json-value-wrong"),
        (web(lambda s: s["players"][0]["ops"].pop()), "json-list-length"),
        (web(lambda s: s["standings"].reverse()), "order-differs"),
        (web(lambda s: s["standings"].append(9)), "standings-unreadable"),
        (own("$;2;W;1", "#;1;B;1"), "swisssys-round-unreadable"),
        (own("U;-1 " * 501), "event-too-large"),
        (own(*[""] * 20_001), "event-too-large"),
    ],
    ids=range(14),
)
def test_a_faulty_file_is_refused(text, code):
    assert code_of(text) == code


def test_what_is_missing_gets_a_warning():
    text = own("+;2;W", "-;1;B", "", **{"Rounds paired": 1, "Number of players": 4})
    assert [n.code for n in read_text(text).notes] == ["rounds-missing", "players-missing"]
