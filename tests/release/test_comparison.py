"""Which differences from the release count, and how a correction is listed."""

import pytest

from tools.against_release.comparison import Difference, differences
from tools.against_release.corrections import read_corrections
from tools.against_release.surfaces import from_help


def note(code, warning=False, text="Said."):
    return {"code": code, "text": text, "warning": warning}


def harmful(released, today):
    found = differences({"exit": 0} | released, {"exit": 0} | today)
    return [f"{each.path} {each.kind}" for each in found if each.kind != "reworded"]


@pytest.mark.parametrize(
    ("released", "today", "expected"),
    [
        ({"rows": [{"rank": 1}]}, {"rows": [{"rank": 1, "new": 2}], "new": 3}, []),
        ({"notes": [note("a")]}, {"notes": [note("b", True), note("a", text="Other.")]}, []),
        ({"answer": "Ann is ahead."}, {"answer": "Ann leads."}, []),
        ({"points": 1}, {"points": 1.0}, []),
        ({"answer": "Ann is ahead."}, {"answer": ""}, ["answer changed"]),
        ({"name": "Ann Lee"}, {"name": "Ann Lea"}, ["name changed"]),
        ({"passed": True}, {"passed": 1}, ["passed changed"]),
        ({"value": None}, {}, ["value lost"]),
        ({"rows": [1, 2]}, {"rows": [2, 1]}, ["rows[0] changed", "rows[1] changed"]),
        ({"rows": [1, 2]}, {"rows": [1, 2, 3]}, ["rows.length changed"]),
        ({"notes": [note("a"), note("a")]}, {"notes": [note("a")]}, ["notes[a] lost"]),
        ({"notes": [note("a", True)]}, {"notes": [note("a")]}, ["notes[a].warning changed"]),
        ({"rows": [1]}, {"exit": 2}, ["exit changed"]),
        ({"passed": True}, {"exit": 1, "passed": False}, ["exit changed", "passed changed"]),
    ],
)
def test_what_counts(released, today, expected):
    assert harmful(released, today) == expected


def test_options_are_read_from_the_help():
    def usage(*options):
        return from_help("\n  ".join(("Usage: x [OPTIONS] FILE\n\nOptions:", *options)))

    released = usage("-o, --output FILE  Where.", "--odds [a|b]  How.", "--strict  Fail.")
    wider = usage("-o, --output PATH  To.", "--new", "--odds [a|b|c]", "-s, --strict  Stop.")
    narrower = usage("--output FILE  Where.", "--odds [a]  How.", "--strict N  Fail.")
    assert harmful(released, wider) == []
    assert harmful(released, narrower) == [
        "options.--output.short lost",
        "options.--odds.choices.b lost",
        "options.--strict.takes a value changed",
    ]


def test_a_correction_covers_its_cases_and_paths_only(tmp_path):
    file = tmp_path / "corrections.toml"
    file.write_text('["A bye was counted twice."]\n"standings a.trf*" = ["rows[].values", "exit"]')
    values, _ = read_corrections(file)
    assert values.why == "A bye was counted twice."
    assert values.covers("standings a.trf -t BH", Difference("rows[3].values.BH", "changed", 1, 2))
    assert not values.covers("standings b.trf", Difference("rows[3].values.BH", "changed", 1, 2))
    assert not values.covers("standings a.trf", Difference("rows[3].values_too", "changed", 1, 2))


def test_a_correction_needs_its_reason(tmp_path):
    file = tmp_path / "corrections.toml"
    file.write_text('"standings a.trf" = "exit"')
    with pytest.raises(ValueError, match="sentence"):
        read_corrections(file)
